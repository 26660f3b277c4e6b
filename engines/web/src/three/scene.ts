// Joins a world to a three.js scene.
import {
    BackSide,
    type Camera,
    DoubleSide,
    type Face,
    Group,
    type Intersection,
    Matrix3,
    type Mesh,
    type Object3D,
    Vector3,
    type WebGLRenderer,
} from "three";
import type { Vec3 } from "../abi.js";
import { InkfieldError } from "../error.js";
import type { HitResult, Paint } from "../paint.js";
import type { Sample, SurfacePoint } from "../sample.js";
import type { Surface } from "../surface.js";
import type { World } from "../world.js";
import { Atlas } from "./atlas.js";
import { Decals } from "./decals.js";
import { Garden } from "./garden.js";
import { type ModelSources, Models, lookUp } from "./models.js";
import { Survey } from "./survey.js";
import { type MeshSettings, Target, type TargetOptions } from "./target.js";

/** What the configuration names. */
export interface Assets extends ModelSources {
    /** For looks' textures, and for decals. */
    images?: Readonly<Record<string, TexImageSource & CanvasImageSource>>;
}

export interface PaintSceneOptions extends Assets {
    /** With none, as on a server, nothing is drawn. */
    renderer?: WebGLRenderer;
    /** Of paint on the graphics card; 64 MiB by default. Beyond it, what is far turns coarse. */
    atlasBytes?: number;
    /** Cells that an update may work on, or 0 for all; 400 by default. */
    budget?: number;
    /** For a new instance to spring up; 0.45 by default. */
    growSeconds?: number;
    /** Multiplies the distances at which instances simplify, thin out and vanish. */
    distanceScale?: number;
    /** False keeps tiles from following the camera. */
    cameraIsViewer?: boolean;
}

export interface AddOptions extends MeshSettings {
    /** Names it in saves and on the network. By default it is the object's name, and a count. */
    key?: string;
}

/** The camera's key among the world's viewers. */
export const CAMERA_VIEWER = 2n ** 64n - 1n;

const DEFAULTS = { atlasBytes: 64 << 20, budget: 400, growSeconds: 0.45, distanceScale: 1 };
const eye = new Vector3();

/** Two would each take a share of the atlas's uploads. */
const joined = new WeakSet<World>();

function spell(options: TargetOptions | undefined): string | undefined {
    return JSON.stringify(options, (_, value) => (typeof value === "bigint" ? `${value}` : value));
}

/** `front` is the face's normal in the world, which Raycaster never turns. */
function isFromBehind(
    { object, normal: smooth }: Intersection,
    face: Face,
    front: Vector3,
    direction: Vec3 | undefined,
): boolean {
    const along = direction ? front.dot(direction) : undefined;
    if (Number.isNaN(along)) {
        throw new InkfieldError("argument", "direction must have an x, a y and a z");
    }
    const { material } = object as Mesh;
    const side = (Array.isArray(material) ? material[face.materialIndex] : material)?.side;
    if (side !== DoubleSide) {
        return side === BackSide;
    }
    if (along !== undefined) {
        return along > 0;
    }
    // A guess: Raycaster turns the smooth normal toward the ray. A skin's is not posed.
    return smooth && !("isSkinnedMesh" in object) ? smooth.dot(face.normal) < 0 : false;
}

export class PaintScene {
    /** Holds the instances and decals. It has been added to the scene, and must stay at the origin. */
    readonly grown = new Group();
    readonly #options: PaintSceneOptions;
    readonly #atlas: Atlas | null;
    readonly #targets = new Map<Object3D, Target>();
    readonly #survey = new Survey();
    #drawing?: { revision: number; models: Models; garden: Garden; decals: Decals };
    #seconds = 0;
    #hasViewer = false;
    #disposed = false;

    constructor(
        readonly world: World,
        readonly scene: Object3D,
        options: PaintSceneOptions = {},
    ) {
        const { upAxis, handedness, winding } = world.frame;
        if (upAxis !== "y" || handedness !== "right" || winding !== "counter_clockwise") {
            throw new InkfieldError(
                "unsupported",
                "three.js needs a world that is Y up, right-handed and counter-clockwise",
            );
        }
        if (joined.has(world)) {
            throw new InkfieldError(
                "limit",
                "the world has a paint scene already: dispose that first",
            );
        }
        this.#options = { ...options };
        this.#atlas = options.renderer
            ? new Atlas(world, options.renderer, options.atlasBytes ?? DEFAULTS.atlasBytes)
            : null;
        this.grown.name = "inkfield";
        this.grown.userData.inkfield = false;
        scene.add(this.grown);
        joined.add(world);
        world.context.withoutMovables = (action) => this.#withoutMovables(action);
    }

    #withoutMovables(action: () => void): void {
        this.#targets.forEach((target) => target.setAside());
        try {
            action();
        } finally {
            this.#targets.forEach((target) => target.follow());
        }
    }

    /** Every mesh at or below the object takes paint from now on. Put a static one in its place first. */
    add(object: Object3D, { key, ...settings }: AddOptions = {}): void {
        this.#requireAlive();
        object.updateWorldMatrix(true, false);
        object.updateMatrixWorld(true);
        const changed = [...this.#survey.find(object, key, settings)].filter(([mesh, options]) => {
            const target = this.#targets.get(mesh);
            return spell(options) !== spell(target?.options) || target?.lacksSurfaces;
        });
        const before = changed.map(([mesh]) => [mesh, this.#targets.get(mesh)?.options] as const);
        try {
            changed.forEach(([mesh, options]) => this.#replace(mesh, options));
        } catch (error) {
            before.forEach(([mesh, options]) => this.#replace(mesh, options));
            throw error;
        }
    }

    #replace(mesh: Mesh, options: TargetOptions | undefined): void {
        this.#targets.get(mesh)?.remove(true);
        this.#targets.delete(mesh);
        if (options) {
            this.#targets.set(mesh, new Target(mesh, this.world, this.#atlas, options));
        }
    }

    /** Its paint goes too, unless that is kept for when it is added again. */
    remove(object: Object3D, { keepPaint = false } = {}): void {
        this.#requireAlive();
        object.traverse((each) => {
            this.#targets.get(each)?.remove(keepPaint);
            this.#targets.delete(each);
        });
    }

    /**
     * Those at or below the object, as for a scope. A movable's go stale once it has had a scale of 0,
     * so ask afresh each time.
     */
    surfacesOf(object: Object3D): Surface[] {
        this.#requireAlive();
        const surfaces: (Surface | null)[][] = [];
        object.traverse((each) => surfaces.push(this.#targets.get(each)?.surfaces ?? []));
        return surfaces.flat().filter((surface) => surface !== null);
    }

    /**
     * A Raycaster's hit as the world takes it. One on an object that was not added has no surface.
     * The ray's `direction` says which side of a `DoubleSide` material was hit.
     */
    pointOf(intersection: Intersection, direction?: Vec3): SurfacePoint {
        const { object, point, face, instanceId = 0 } = intersection;
        this.#requireAlive();
        if (!face) {
            throw new InkfieldError("argument", "the intersection is not on a mesh");
        }
        const target = this.#targets.get(object);
        target?.follow();
        const toWorld = new Matrix3().getNormalMatrix(
            target?.matrixOf(instanceId) ?? object.matrixWorld,
        );
        const normal = face.normal.clone().applyNormalMatrix(toWorld);
        return {
            position: point,
            normal: isFromBehind(intersection, face, normal, direction) ? normal.negate() : normal,
            surface: target?.surfaceOf(instanceId),
        };
    }

    paint(intersection: Intersection, paint: Paint, direction?: Vec3): HitResult {
        return this.world.paint({ ...paint, ...this.pointOf(intersection, direction) });
    }

    sample(intersection: Intersection, direction?: Vec3): Sample {
        return this.world.sample(this.pointOf(intersection, direction));
    }

    /** Replaces those kinds that it has. */
    setAssets(assets: Assets): void {
        this.#requireAlive();
        Object.assign(this.#options, assets);
        this.#stopDrawing();
    }

    /**
     * Once a frame, after moving things and before rendering, in place of `world.update`. It returns
     * whether the world has caught up.
     */
    update(seconds: number, camera?: Camera): boolean {
        this.#requireAlive();
        const {
            budget = DEFAULTS.budget,
            distanceScale = DEFAULTS.distanceScale,
            cameraIsViewer = true,
        } = this.#options;
        this.scene.updateMatrixWorld();
        for (const target of this.#targets.values()) {
            target.follow();
            target.patchMaterials();
        }
        if (camera && cameraIsViewer) {
            this.world.tiles.setViewer(CAMERA_VIEWER, camera.getWorldPosition(eye));
            this.#hasViewer = true;
        }
        if (camera && this.#atlas) {
            this.world.view.follow([camera.getWorldPosition(eye)]);
        }
        const caughtUp = this.world.update(seconds, budget);
        // A handler of events may have ended it all.
        if (!this.#disposed && !this.world.disposed) {
            this.#seconds += seconds;
            this.#draw(camera, distanceScale);
        }
        return caughtUp;
    }

    #draw(camera: Camera | undefined, distanceScale: number): void {
        if (this.#drawing?.revision !== this.world.view.revision) {
            this.#stopDrawing();
        }
        const { models, garden, decals } = (this.#drawing ??= this.#startDrawing());
        this.#atlas?.upload();
        if (camera) {
            models.seconds.value = this.#seconds;
            garden.update(camera.getWorldPosition(eye), this.#seconds, distanceScale);
            decals.update();
        }
    }

    #startDrawing() {
        const { world, grown } = this;
        const { images, growSeconds = DEFAULTS.growSeconds } = this.#options;
        this.#targets.forEach((target) => target.bind());
        this.#atlas?.setLookImages(world.view.files.textures.map((name) => lookUp(images, name)));
        if (this.#atlas && this.missing.length > 0) {
            console.warn(`Inkfield: the paint scene has no asset for ${this.missing.join(", ")}`);
        }
        const models = new Models(world, this.#options);
        return {
            revision: world.view.revision,
            models,
            garden: new Garden(world, grown, models, growSeconds),
            decals: new Decals(world, grown, images),
        };
    }

    #stopDrawing(): void {
        this.#drawing?.garden.dispose();
        this.#drawing?.decals.dispose();
        this.#drawing?.models.dispose();
        this.#drawing = undefined;
    }

    /** What the configuration names and the assets lack. It is not drawn until `setAssets` has it. */
    get missing(): string[] {
        this.#requireAlive();
        const { meshes, images } = this.#options;
        const files = this.world.view.files;
        return [
            ...files.meshes.filter((name) => !lookUp(meshes, name)),
            ...[...files.textures, ...files.decals].filter((name) => !lookUp(images, name)),
        ];
    }

    /** Takes its objects and its camera out of the world, which keeps the paint, and frees the rest. */
    dispose(): void {
        if (this.#disposed) {
            return;
        }
        this.#targets.forEach((target) => target.remove(true));
        this.#targets.clear();
        this.#removeViewer();
        this.#stopDrawing();
        this.#atlas?.dispose();
        this.grown.removeFromParent();
        joined.delete(this.world);
        this.world.context.withoutMovables = undefined;
        this.#disposed = true;
    }

    #removeViewer(): void {
        if (!this.#hasViewer || this.world.disposed) {
            return;
        }
        try {
            this.world.tiles.removeViewer(CAMERA_VIEWER);
        } catch (error) {
            // The user may have removed it already.
            if (!(error instanceof InkfieldError && error.code === "unknown")) {
                throw error;
            }
        }
    }

    #requireAlive(): void {
        if (this.#disposed) {
            throw new InkfieldError("disposed", "the paint scene has been disposed");
        }
    }
}
