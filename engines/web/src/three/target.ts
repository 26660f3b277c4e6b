// One mesh that takes paint: its surfaces, where they stand, and what its draws read.
import {
    BackSide,
    DataTexture,
    DoubleSide,
    type InstancedMesh,
    Matrix4,
    type Mesh,
    RGBAIntegerFormat,
    type SkinnedMesh,
    UnsignedIntType,
    Vector3,
} from "three";
import type { CanvasUniforms } from "../abi.js";
import type { CanvasOptions, MeshOptions, Surface, SurfaceOptions } from "../surface.js";
import type { World } from "../world.js";
import type { Atlas } from "./atlas.js";
import { materialsOf, readIndices, readJoints, readPositions, readSkin } from "./geometry.js";
import { bindings, showPaint } from "./material.js";
import { CANVASES_PER_ROW } from "./shader.js";
import { instanceKey } from "./survey.js";

export type MeshSettings = Omit<
    SurfaceOptions & CanvasOptions,
    "key" | "origin" | "ownCanvas" | "matchPaint"
>;
export type TargetOptions = MeshSettings & { key: bigint };

/** What the library last heard of one instance of a movable. */
interface Standing {
    matrix: Matrix4;
    scale: number;
    canvas?: CanvasUniforms;
}

const IDENTITY = new Matrix4();
const ZERO = new Vector3();
/** Of its longest axis. The library refuses a transform that is much flatter. */
const LEAST_THICKNESS = 1e-3;
const placed = new Matrix4();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

/** Gives a flat matrix some thickness. False if it leaves no area, as a scale of 0 that hides. */
function thicken(matrix: Matrix4): boolean {
    const least = LEAST_THICKNESS * matrix.getMaxScaleOnAxis();
    const flat = axes.filter(
        (axis, column) => !(axis.setFromMatrixColumn(matrix, column).length() > least),
    );
    if (flat.length === 1) {
        const column = axes.indexOf(flat[0]);
        flat[0]
            .crossVectors(axes[(column + 1) % 3], axes[(column + 2) % 3])
            .setLength(least)
            .toArray(matrix.elements, 4 * column);
    }
    return flat.length <= 1;
}

export class Target {
    /** By instance. One that is hidden has none. One that the user has unloaded or removed is stale. */
    readonly #surfaces: (Surface | null)[] = [];
    readonly #world: World;
    readonly #atlas: Atlas | null;
    readonly #instanced: InstancedMesh | null;
    readonly #skinned: SkinnedMesh | null;
    readonly #movable: boolean;
    readonly #joints: Float64Array;
    readonly #standings: Standing[] = [];
    #canvases?: DataTexture;

    constructor(
        readonly mesh: Mesh,
        world: World,
        atlas: Atlas | null,
        readonly options: TargetOptions,
    ) {
        this.#world = world;
        this.#atlas = atlas;
        this.#instanced = "isInstancedMesh" in mesh ? (mesh as InstancedMesh) : null;
        this.#skinned = "isSkinnedMesh" in mesh ? (mesh as SkinnedMesh) : null;
        // The shader finds any canvas of its own by the mesh's coordinates, as for a movable.
        this.#movable = Boolean(options.movable || options.voxelSize || this.#skinned);
        this.#joints = new Float64Array(
            IDENTITY.elements.length * (this.#skinned?.skeleton.bones.length ?? 0),
        );
        try {
            for (let instance = 0; !this.#movable && instance < this.#count; instance++) {
                this.#surfaces.push(this.#addStatic(instance));
            }
            this.follow();
        } catch (error) {
            this.remove(true);
            throw error;
        }
        this.bind();
    }

    get #count(): number {
        return this.#instanced?.count ?? 1;
    }

    /** By instance: those that are in the world. */
    get surfaces(): (Surface | null)[] {
        return this.#surfaces.map((_, instance) => this.surfaceOf(instance));
    }

    surfaceOf(instance: number): Surface | null {
        const surface = this.#surfaces[instance];
        return surface && !surface.stale ? surface : null;
    }

    /** Whether the user has taken any of its surfaces out of the world. */
    get lacksSurfaces(): boolean {
        return this.#surfaces.some((surface) => surface?.stale);
    }

    /** From the mesh's own space to the world's, or null if it is hidden. It lasts until the next call. */
    matrixOf(instance: number): Matrix4 | null {
        placed.identity();
        this.#instanced?.getMatrixAt(instance, placed);
        return instance < this.#count && thicken(placed.premultiply(this.mesh.matrixWorld))
            ? placed
            : null;
    }

    #describe(instance: number, matrix: Matrix4): MeshOptions {
        const { geometry } = this.mesh;
        const sides = materialsOf(this.mesh).map(({ side }) => side);
        const backward = sides.every((side) => side === BackSide);
        return {
            twoSided: sides.includes(DoubleSide),
            ...this.options,
            key: instanceKey(this.options.key, instance),
            group: this.#movable && !this.#instanced ? this.options.group : 0,
            // A static mesh may inherit one, which the library would refuse.
            scale: undefined,
            indices: readIndices(geometry, backward !== matrix.determinant() < 0),
            positions: readPositions(geometry, matrix),
        };
    }

    #addStatic(instance: number): Surface | null {
        const matrix = this.matrixOf(instance);
        return matrix && this.#world.addMesh(this.#describe(instance, matrix));
    }

    #addMovable(instance: number, scale: number): Surface {
        const { movable, scatter = !movable && !this.#skinned } = this.options;
        const skin = this.#skinned ? readSkin(this.#skinned) : undefined;
        return this.#world.addMesh({
            ...this.#describe(instance, IDENTITY),
            movable: true,
            matchPaint: true,
            scatter,
            scale,
            skin,
        });
    }

    /** Rounded, so that machines whose sines differ in the last digit get the same voxels. */
    #usualScale(matrix: Matrix4 | null): number {
        const whole = (matrix ?? IDENTITY).clone();
        if (this.#skinned && matrix) {
            whole.multiply(new Matrix4().fromArray(readJoints(this.#skinned, this.#joints)));
        }
        return Number(whole.getMaxScaleOnAxis().toPrecision(3)) || 1;
    }

    /** Tells the library where a movable now is. */
    follow(): void {
        let rebind = false;
        for (
            let instance = 0;
            this.#movable && instance < Math.max(this.#count, this.#surfaces.length);
            instance++
        ) {
            rebind = this.#followInstance(instance) || rebind;
        }
        if (this.#skinned) {
            this.surfaceOf(0)?.pose(readJoints(this.#skinned, this.#joints));
        }
        if (rebind) {
            this.bind();
        }
    }

    /** Unloads a movable until it is next followed, when it takes the voxels of its paint. */
    setAside(): void {
        this.#standings.forEach((standing, instance) => {
            const surface = this.surfaceOf(instance);
            if (surface) {
                surface.unload();
                this.#surfaces[instance] = null;
            }
            standing.canvas = undefined;
        });
    }

    /** Returns whether its canvas has changed. While it is hidden it is unloaded, and keeps its paint. */
    #followInstance(instance: number): boolean {
        const matrix = this.matrixOf(instance);
        const standing = (this.#standings[instance] ??= {
            matrix: new Matrix4(),
            scale: this.options.scale ?? this.#usualScale(matrix),
        });
        const last = this.#surfaces[instance];
        if (last?.stale) {
            return false;
        }
        if (!matrix) {
            last?.unload();
            this.#surfaces[instance] = null;
            return false;
        }
        if (last && matrix.equals(standing.matrix)) {
            return false;
        }
        const surface = (this.#surfaces[instance] =
            last ?? this.#addMovable(instance, standing.scale));
        surface.move(matrix.elements);
        const changed =
            !standing.canvas || matrix.determinant() < 0 !== standing.matrix.determinant() < 0;
        standing.matrix.copy(matrix);
        if (changed && this.#atlas) {
            standing.canvas = this.#world.view.canvas(surface, ZERO);
        }
        return changed;
    }

    /** A mesh may be given another material at any time. */
    patchMaterials(): void {
        if (this.#atlas) {
            materialsOf(this.mesh).forEach(showPaint);
        }
    }

    /** Again whenever its layer mask or its canvases may have changed. */
    bind(): void {
        const first = this.surfaces.findIndex(Boolean);
        if (!this.#atlas || first < 0) {
            return;
        }
        const canvas = this.#standings[first]?.canvas;
        const { layerMask } = (this.#surfaces[first] as Surface).info;
        this.#canvases?.dispose();
        this.#canvases = canvas && this.#instanced ? this.#listCanvases() : undefined;
        bindings.set(this.mesh, {
            atlas: this.#atlas,
            layerMask,
            canvas,
            canvases: this.#canvases,
        });
        this.patchMaterials();
    }

    #listCanvases(): DataTexture {
        const wordsEach = 8;
        const rows = Math.ceil(this.#standings.length / CANVASES_PER_ROW);
        const words = new Uint32Array(wordsEach * CANVASES_PER_ROW * rows);
        const floats = new Float32Array(words.buffer);
        this.#standings.forEach(({ canvas }, instance) => {
            words.set(canvas?.cell ?? [], wordsEach * instance);
            floats.set(canvas?.offset ?? [], wordsEach * instance + wordsEach / 2);
        });
        const texture = new DataTexture(
            words,
            2 * CANVASES_PER_ROW,
            rows,
            RGBAIntegerFormat,
            UnsignedIntType,
        );
        texture.needsUpdate = true;
        return texture;
    }

    remove(keepPaint: boolean): void {
        bindings.delete(this.mesh);
        this.#canvases?.dispose();
        if (this.#world.disposed) {
            return;
        }
        this.#surfaces.splice(0).forEach((surface, instance) => {
            const standing = this.#standings[instance];
            // The user may have unloaded or removed it.
            const present = surface?.stale ? null : surface;
            if (keepPaint) {
                present?.unload();
            } else if (present) {
                present.remove();
            } else if (standing) {
                // Only a surface that is in the world can give up its paint.
                this.#addMovable(instance, standing.scale).remove();
            }
        });
    }
}
