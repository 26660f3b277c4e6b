// Meshes and heightfields that take paint.
import * as abi from "./abi.js";
import type { Context } from "./context.js";
import { InkfieldError } from "./error.js";
import { type Loose, integer } from "./heap.js";
import type { Layer } from "./names.js";
import type { Call } from "./native.js";

export interface SurfaceOptions {
    /** The same on every machine and every load. By default it comes from the geometry. */
    key?: bigint | number;
    /** Added to every position. */
    origin?: abi.Vec3;
    /** Dotted: a filter's "Floor" finds "Floor.Stone". */
    tags?: readonly string[];
    surfaceClass?: number;
    /** Those that it accepts; all by default. */
    layers?: readonly Layer[];
    twoSided?: boolean;
    /** True by default. */
    scoring?: boolean;
    /** False lets `sampleUnderfoot` and listeners look through it. They always do through a skin. */
    underfoot?: boolean;
}

export interface CanvasOptions {
    /** It carries its paint, wherever `move` and `pose` put it. A skin always does. */
    movable?: boolean;
    /** Instances grow on it although it is movable. */
    scatter?: boolean;
    /** For finer paint on a static mesh than the world's. */
    ownCanvas?: boolean;
    /** Of its own canvas, in metres; by default about 1/64 of its longest side. */
    voxelSize?: number;
    /**
     * At which a movable is usually drawn. Its voxels go by it, so it must be alike on every machine
     * and, unless it matches its paint, every load. By default it is 1, or in a paint scene the mesh's scale in the world when added.
     */
    scale?: number;
    /** If its key has paint, it takes that paint's `voxelSize` and `scale`. Otherwise others throw. */
    matchPaint?: boolean;
    /** The parts of a group take hits as one object. */
    group?: bigint | number;
    /** Of a mark, in its bounding radii; 0.7 by default, or 0 for no limit. */
    maxRadius?: number;
}

export interface MeshOptions extends SurfaceOptions, CanvasOptions {
    /** x, y and z of each vertex. */
    positions: ArrayLike<number>;
    /** Three for each triangle. With none, every three vertices are one. */
    indices?: ArrayLike<number>;
    /** `joints` and `weights` have equally many for each vertex. */
    skin?: { jointCount: number; joints: ArrayLike<number>; weights: ArrayLike<number> };
}

export interface HeightfieldOptions extends SurfaceOptions {
    /** Row after row. Columns run along X and rows along Z, if Y is up. */
    heights: ArrayLike<number>;
    columns: number;
    spacing: number;
}

export interface SurfaceInfo extends Omit<
    abi.SurfaceInfo,
    "flags" | "sampleFormat" | "columns" | "rows"
> {
    twoSided: boolean;
    scoring: boolean;
    underfoot: boolean;
    /** A movable always has one. */
    ownCanvas: boolean;
    movable: boolean;
    scatter: boolean;
    /** These two are a heightfield's, and 0 for a mesh. */
    columns: number;
    rows: number;
}

/** Of a heightfield's samples or squares. */
export type Block = abi.HeightfieldBlock;

const MATRIX_LENGTH = 16;

function groupsOf(values: ArrayLike<number> | undefined, size: number, name: string): number {
    const groups = (values?.length ?? NaN) / size;
    if (!Number.isInteger(groups)) {
        throw new InkfieldError(
            "argument",
            `${name} must be an array with a multiple of ${size} numbers`,
        );
    }
    return groups;
}

function requireLength(values: ArrayLike<unknown>, length: number, name: string): void {
    if (values?.length !== length) {
        throw new InkfieldError("argument", `${name} must have a length of ${length}`);
    }
}

/** A typed array would wrap a number that does not fit, and hide the mistake. */
function putIntegers(
    call: Call,
    type: typeof Uint16Array | typeof Uint32Array,
    values: ArrayLike<number>,
    name: string,
): number {
    const array = new type(values);
    array.forEach((_, index) => integer(values[index], 0, 256 ** type.BYTES_PER_ELEMENT - 1, name));
    return call.heap.put(array);
}

function putTransforms(call: Call, matrices: ArrayLike<number>, count: number): number {
    const at = call.heap.allocate(count * abi.Transform.size);
    const rows = new Float64Array(call.heap.bytes.buffer, at, 12 * count);
    for (let row = 0; row < 3 * count; row++) {
        for (let column = 0; column < 4; column++) {
            rows[4 * row + column] =
                matrices[MATRIX_LENGTH * Math.floor(row / 3) + 4 * column + (row % 3)];
        }
    }
    return at;
}

/** Its methods fail with the code "stale" once it is unloaded or destroyed. */
export class Surface {
    /** @internal */
    readonly context: Context;
    /** @internal */
    readonly handle: bigint;

    /** @internal */
    constructor(
        context: Context,
        call: Call,
        options: SurfaceOptions & CanvasOptions,
        desc: Loose<abi.SurfaceDesc>,
    ) {
        const flags =
            (options.twoSided ? abi.SURFACE_TWO_SIDED : 0) |
            (options.scoring === false ? abi.SURFACE_NOT_SCORING : 0) |
            (options.underfoot === false ? abi.SURFACE_NOT_UNDERFOOT : 0) |
            (options.matchPaint ? abi.SURFACE_MATCH_PAINT : 0) |
            (options.ownCanvas ? abi.SURFACE_OWN_CANVAS : 0) |
            (options.movable || desc.skin ? abi.SURFACE_MOVABLE : 0) |
            (options.scatter ? abi.SURFACE_SCATTER : 0);
        const layers = context.names.layerMask(options.layers);
        const at = call.make(abi.SurfaceDesc, { ...options, ...desc, flags, layers });
        this.context = context;
        this.handle = call.fetchKey((handle) =>
            call.ink.ink_surface_add(call.world, at, handle, call.error),
        );
        context.surfaces.set(this.handle, this);
    }

    /** @internal */
    get stale(): boolean {
        return !this.context.surfaces.has(this.handle);
    }

    get info(): SurfaceInfo {
        const info = this.context.native.ask((call) =>
            call.fetch(abi.SurfaceInfo, (at, size) =>
                call.ink.ink_surface_get(call.world, this.handle, at, size, call.error),
            ),
        );
        const has = (flag: number) => (info.flags & flag) !== 0;
        return {
            key: info.key,
            triangles: info.triangles,
            area: info.area,
            bounds: info.bounds,
            surfaceClass: info.surfaceClass,
            layerMask: info.layerMask,
            columns: info.columns,
            rows: info.rows,
            voxelSize: info.voxelSize,
            group: info.group,
            twoSided: has(abi.SURFACE_TWO_SIDED),
            scoring: !has(abi.SURFACE_NOT_SCORING),
            underfoot: !has(abi.SURFACE_NOT_UNDERFOOT),
            ownCanvas: has(abi.SURFACE_OWN_CANVAS),
            movable: has(abi.SURFACE_MOVABLE),
            scatter: has(abi.SURFACE_SCATTER),
        };
    }

    /** Places a movable by a 4 x 4 matrix, column by column. */
    move(matrix: ArrayLike<number>): void {
        requireLength(matrix, MATRIX_LENGTH, "matrix");
        this.context.native.change((call) => {
            const handle = call.heap.put(BigUint64Array.of(this.handle));
            call.check(
                call.ink.ink_surfaces_move(
                    call.world,
                    handle,
                    putTransforms(call, matrix, 1),
                    1,
                    call.error,
                ),
            );
        });
    }

    /** Gives a skin such a matrix for each joint: its pose times its inverse bind matrix. */
    pose(matrices: ArrayLike<number>): void {
        const count = groupsOf(matrices, MATRIX_LENGTH, "matrices");
        this.context.native.change((call) => {
            const joints = putTransforms(call, matrices, count);
            call.check(
                call.ink.ink_surface_pose(call.world, this.handle, joints, count, call.error),
            );
        });
    }

    setHeights(block: Block, heights: ArrayLike<number>): void {
        this.#patch("ink_heightfield_set_samples", block, new Float32Array(heights));
    }

    /** A square whose value is not 0 is a hole. */
    setHoles(block: Block, holes: ArrayLike<number>): void {
        this.#patch(
            "ink_heightfield_set_holes",
            block,
            Uint8Array.from(holes, (hole) => (hole ? 1 : 0)),
        );
    }

    #patch(
        action: `ink_heightfield_set_${"samples" | "holes"}`,
        block: Block,
        values: Float32Array | Uint8Array,
    ): void {
        this.context.native.change((call) => {
            const patch = call.whole(abi.HeightfieldBlock, block, "block");
            requireLength(values, block.columns * block.rows, "a block's array");
            call.check(
                call.ink[action](call.world, this.handle, patch, call.heap.put(values), call.error),
            );
        });
    }

    /** Takes it out of the world, but keeps its paint for when it is added again. */
    unload(): void {
        this.#end("ink_surface_unload");
    }

    /** Removes it and its paint. */
    remove(): void {
        this.#end("ink_surface_remove");
    }

    #end(action: `ink_surface_${"unload" | "remove"}`): void {
        this.context.native.change((call) =>
            call.check(call.ink[action](call.world, this.handle, call.error)),
        );
        this.context.surfaces.delete(this.handle);
    }
}

function makeSkin(
    call: Call,
    { jointCount, joints, weights }: NonNullable<MeshOptions["skin"]>,
    vertexCount: number,
): number {
    requireLength(weights, joints.length, "weights");
    return call.make(abi.Skin, {
        jointCount,
        influences: groupsOf(joints, vertexCount, "joints"),
        joints: putIntegers(call, Uint16Array, joints, "each joint"),
        weights: call.heap.put(new Float32Array(weights)),
    });
}

/** @internal */
export function addMesh(
    context: Context,
    { positions, indices, skin, ...options }: MeshOptions,
): Surface {
    return context.native.change((call) => {
        const single = positions instanceof Float32Array;
        const vertexCount = groupsOf(positions, 3, "positions");
        const mesh = call.make(abi.Mesh, {
            vertexCount,
            triangleCount: indices
                ? groupsOf(indices, 3, "indices")
                : groupsOf(positions, 9, "positions with no indices"),
            positionFormat: single ? abi.FLOAT32 : abi.FLOAT64,
            positions: call.heap.put(single ? positions : new Float64Array(positions)),
            indices: indices && putIntegers(call, Uint32Array, indices, "each index"),
        });
        return new Surface(context, call, options, {
            mesh,
            skin: skin && makeSkin(call, skin, vertexCount),
        });
    });
}

/** @internal */
export function addHeightfield(
    context: Context,
    { heights, columns, spacing, ...options }: HeightfieldOptions,
): Surface {
    return context.native.change((call) => {
        const rows = groupsOf(heights, integer(columns, 1, 2 ** 32 - 1, "columns"), "heights");
        const samples = call.heap.put(new Float32Array(heights));
        const heightfield = call.make(abi.Heightfield, {
            samples,
            columns,
            rows,
            spacing,
            heightScale: 1,
        });
        return new Surface(context, call, options, { heightfield });
    });
}
