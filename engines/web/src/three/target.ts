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
import type { CanvasOptions, Surface, SurfaceOptions } from "../surface.js";
import type { World } from "../world.js";
import type { Atlas } from "./atlas.js";
import { materialsOf, readIndices, readJoints, readPositions, readSkin } from "./geometry.js";
import { bindings, showPaint } from "./material.js";
import { CANVASES_PER_ROW } from "./shader.js";

export type MeshSettings = Omit<SurfaceOptions & CanvasOptions, "key" | "origin" | "ownCanvas">;

export interface TargetOptions extends MeshSettings {
    /** Of an instance, or of the mesh as instance 0. */
    keyOf(instance: number): bigint;
}

const IDENTITY = new Matrix4();
const ZERO = new Vector3();
/** The library refuses a transform that is flatter. Hiding something with a scale of 0 is common. */
const LEAST_FLATNESS = 2e-4;
const placed = new Matrix4();
const lengths = new Vector3();

function isFlat(matrix: Matrix4): boolean {
    const { x, y, z } = lengths.setFromMatrixScale(matrix);
    return !(Math.min(x, y, z) > LEAST_FLATNESS * Math.max(x, y, z));
}

export class Target {
    /** By instance. One that is flat, and static, has none. */
    readonly surfaces: (Surface | null)[] = [];
    readonly #world: World;
    readonly #atlas: Atlas | null;
    readonly #instanced: InstancedMesh | null;
    readonly #skinned: SkinnedMesh | null;
    readonly #movable: boolean;
    readonly #joints: Float64Array;
    /** As the library last heard them. */
    readonly #matrices: Matrix4[] = [];
    #canvases?: DataTexture;

    constructor(
        readonly mesh: Mesh,
        world: World,
        atlas: Atlas | null,
        options: TargetOptions,
    ) {
        this.#world = world;
        this.#atlas = atlas;
        this.#instanced = "isInstancedMesh" in mesh ? (mesh as InstancedMesh) : null;
        this.#skinned = "isSkinnedMesh" in mesh ? (mesh as SkinnedMesh) : null;
        this.#movable = Boolean(options.movable || this.#skinned);
        this.#joints = new Float64Array(
            IDENTITY.elements.length * (this.#skinned?.skeleton.bones.length ?? 0),
        );
        try {
            for (let instance = 0; instance < (this.#instanced?.count ?? 1); instance++) {
                this.surfaces.push(this.#register(instance, options));
            }
            this.follow();
        } catch (error) {
            this.remove(true);
            throw error;
        }
        this.bind();
    }

    /** From the mesh's own space to the world's. It lasts until the next call. */
    matrixOf(instance: number): Matrix4 {
        placed.identity();
        this.#instanced?.getMatrixAt(instance, placed);
        return placed.premultiply(this.mesh.matrixWorld);
    }

    #register(instance: number, { keyOf, group, ...options }: TargetOptions): Surface | null {
        const { geometry } = this.mesh;
        const matrix = this.matrixOf(instance);
        const sides = materialsOf(this.mesh).map(({ side }) => side);
        const common = { twoSided: sides.includes(DoubleSide), ...options, key: keyOf(instance) };
        const backward = sides.every((side) => side === BackSide);
        if (!this.#movable) {
            const indices = readIndices(geometry, backward !== matrix.determinant() < 0);
            return matrix.getMaxScaleOnAxis() > 0
                ? this.#world.addMesh({
                      ...common,
                      indices,
                      positions: readPositions(geometry, matrix),
                  })
                : null;
        }
        if (this.#skinned) {
            matrix.multiply(new Matrix4().fromArray(readJoints(this.#skinned, this.#joints)));
        }
        return this.#world.addMesh({
            ...common,
            movable: true,
            group: this.#instanced ? 0 : group,
            // Rounded, so that machines whose sines differ in the last digit get the same voxels.
            scale: Number(matrix.getMaxScaleOnAxis().toPrecision(3)) || 1,
            indices: readIndices(geometry, backward),
            positions: readPositions(geometry, IDENTITY),
            skin: this.#skinned ? readSkin(this.#skinned) : undefined,
        });
    }

    /** Tells the library where a movable now is. */
    follow(): void {
        if (!this.#movable) {
            return;
        }
        let mirroring = false;
        this.surfaces.forEach((surface, instance) => {
            const matrix = this.matrixOf(instance);
            const last = (this.#matrices[instance] ??= new Matrix4().makeScale(0, 0, 0));
            if (!matrix.equals(last) && !isFlat(matrix)) {
                surface?.move(matrix.elements);
                mirroring ||= matrix.determinant() < 0 !== last.determinant() < 0;
                last.copy(matrix);
            }
        });
        if (this.#skinned && !isFlat(this.mesh.matrixWorld)) {
            this.surfaces[0]?.pose(readJoints(this.#skinned, this.#joints));
        }
        if (mirroring) {
            this.bind();
        }
    }

    /** A mesh may be given another material at any time. */
    patchMaterials(): void {
        if (this.#atlas) {
            materialsOf(this.mesh).forEach(showPaint);
        }
    }

    /** Again whenever its layer mask or its canvases may have changed. */
    bind(): void {
        const first = this.surfaces.find(Boolean);
        if (!this.#atlas || !first) {
            return;
        }
        const canvas = this.#movable ? this.#world.view.canvas(first, ZERO) : undefined;
        this.#canvases?.dispose();
        this.#canvases = canvas && this.#instanced ? this.#listCanvases() : undefined;
        bindings.set(this.mesh, {
            atlas: this.#atlas,
            layerMask: first.info.layerMask,
            canvas,
            canvases: this.#canvases,
        });
        this.patchMaterials();
    }

    #listCanvases(): DataTexture {
        const wordsEach = 8;
        const rows = Math.ceil(this.surfaces.length / CANVASES_PER_ROW);
        const words = new Uint32Array(wordsEach * CANVASES_PER_ROW * rows);
        const floats = new Float32Array(words.buffer);
        this.surfaces.forEach((surface, instance) => {
            const { cell, offset } = this.#world.view.canvas(surface as Surface, ZERO);
            words.set(cell, wordsEach * instance);
            floats.set(offset, wordsEach * instance + cell.length);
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
        for (const surface of this.#world.disposed ? [] : this.surfaces.splice(0)) {
            surface?.[keepPaint ? "unload" : "destroy"]();
        }
    }
}
