// Draws decals as flat squares, in an InstancedMesh for each image.
import {
    Color,
    DataTexture,
    type Group,
    InstancedMesh,
    LinearFilter,
    LinearMipmapLinearFilter,
    MathUtils,
    MeshStandardMaterial,
    Object3D,
    PlaneGeometry,
    SRGBColorSpace,
    Texture,
    Vector3,
} from "three";
import type { Look } from "../abi.js";
import type { Decal } from "../scatter.js";
import type { World } from "../world.js";
import { isBuiltin, lookUp } from "./models.js";

const UP = new Vector3(0, 1, 0);
const PULL_TOWARD_CAMERA = -2;
const PALENESS = 0.45;
const stand = new Object3D();
const normal = new Vector3();

/** A built-in decal is grey, and takes a tint that shows on its own layer's paint. */
function pale({ r, g, b }: Look["color"]): Color {
    return new Color(r, g, b)
        .multiplyScalar((1 - PALENESS) / Math.max(r, g, b, 0.01))
        .addScalar(PALENESS);
}

export class Decals {
    readonly #square = new PlaneGeometry().rotateX(-Math.PI / 2);
    readonly #materials = new Map<string, MeshStandardMaterial | null>();
    readonly #unsubscribe: (() => void)[];
    #meshes: InstancedMesh[] = [];
    #stale = true;

    constructor(
        readonly world: World,
        readonly group: Group,
        readonly images: Readonly<Record<string, TexImageSource>> | undefined,
    ) {
        const changes = ["decalAdded", "decalRemoved", "overflow"] as const;
        this.#unsubscribe = changes.map((type) => world.on(type, () => (this.#stale = true)));
    }

    update(): void {
        if (!this.#stale) {
            return;
        }
        const decals = this.world.scatter.decals();
        this.#stale = decals.some(({ rides }) => rides);
        this.#clear();
        for (const image of new Set(decals.map((decal) => decal.image))) {
            const material = this.#materialOf(image);
            if (material) {
                this.#draw(
                    material,
                    decals.filter((decal) => decal.image === image),
                );
            }
        }
    }

    #draw(material: MeshStandardMaterial, decals: Decal[]): void {
        const mesh = new InstancedMesh(this.#square, material, decals.length);
        mesh.position.copy(decals[0].position);
        decals.forEach((decal, index) => {
            stand.position.copy(decal.position).sub(mesh.position);
            stand.quaternion.setFromUnitVectors(UP, normal.copy(decal.normal));
            stand.rotateY(MathUtils.degToRad(decal.yaw)).scale.setScalar(decal.width);
            stand.updateMatrix();
            mesh.setMatrixAt(index, stand.matrix);
            if (isBuiltin(decal.image) && decal.layer !== null) {
                mesh.setColorAt(index, pale(this.world.look(decal.layer).color));
            }
        });
        mesh.receiveShadow = true;
        mesh.raycast = () => {};
        this.group.add(mesh);
        this.#meshes.push(mesh);
    }

    #textureOf(name: string): Texture | null {
        const image = lookUp(this.images, name);
        if (image || !isBuiltin(name)) {
            return image ? new Texture(image) : null;
        }
        const { pixels, width, height } = this.world.builtin.decal(name);
        return new DataTexture(pixels, width, height);
    }

    #materialOf(name: string): MeshStandardMaterial | null {
        if (!this.#materials.has(name)) {
            const map = this.#textureOf(name);
            map?.setValues({
                colorSpace: SRGBColorSpace,
                magFilter: LinearFilter,
                minFilter: LinearMipmapLinearFilter,
                generateMipmaps: true,
            });
            const offset = {
                polygonOffset: true,
                polygonOffsetFactor: PULL_TOWARD_CAMERA,
                polygonOffsetUnits: PULL_TOWARD_CAMERA,
            };
            this.#materials.set(
                name,
                map &&
                    new MeshStandardMaterial({
                        map,
                        transparent: true,
                        depthWrite: false,
                        ...offset,
                    }),
            );
            if (map) {
                map.needsUpdate = true;
            }
        }
        return this.#materials.get(name) ?? null;
    }

    #clear(): void {
        this.#meshes.splice(0).forEach((mesh) => mesh.removeFromParent().dispose());
    }

    dispose(): void {
        this.#unsubscribe.forEach((stop) => stop());
        this.#clear();
        this.#square.dispose();
        for (const material of this.#materials.values()) {
            material?.map?.dispose();
            material?.dispose();
        }
    }
}
