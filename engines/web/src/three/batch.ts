// The instances of one variety, at one level of detail, in one block of the world: an InstancedMesh
// for each part of their model.
import {
    Box3,
    DynamicDrawUsage,
    type Group,
    InstancedBufferAttribute,
    InstancedMesh,
    Sphere,
    Vector3,
} from "three";
import type { Appearance } from "./models.js";

/** A cluster's instances as they were last read. */
export interface Cluster {
    version: bigint;
    rows: Float32Array;
    seeds: Uint32Array;
    /** When each began to grow, and when all will have finished. */
    births: Float64Array;
    grownAt: number;
    origin: Vector3;
    /** Names its variety and its block. */
    block: string;
}

const MATRIX_LENGTH = 16;
const ROWS_LENGTH = 12;
const root = new Vector3();

/** From 0 to 1, a little beyond, and back. */
function spring(part: number): number {
    const left = 1 - Math.min(part, 1);
    return Math.max(1 - left * left * (2.2 * left - 1.2), 1e-3);
}

export class Batch {
    #members: [Cluster, number][] = [];
    #drawn: [Cluster, number][] = [];
    #drawnAt = -Infinity;
    #meshes: InstancedMesh[] = [];
    #matrices = new InstancedBufferAttribute(new Float32Array(), MATRIX_LENGTH);
    readonly #bounds = new Sphere();

    constructor(
        readonly group: Group,
        readonly appearance: Appearance,
        readonly origin: Vector3,
    ) {}

    /** For the next `commit`. */
    include(cluster: Cluster, count: number): void {
        this.#members.push([cluster, Math.min(count, cluster.seeds.length)]);
    }

    /** Draws what has been included, and returns false if that is nothing. */
    commit(now: number, growSeconds: number): boolean {
        const members = this.#members;
        const same =
            members.length === this.#drawn.length &&
            members.every(
                ([cluster, count], index) =>
                    cluster === this.#drawn[index][0] &&
                    count === this.#drawn[index][1] &&
                    cluster.grownAt <= this.#drawnAt,
            );
        this.#drawn = members;
        this.#members = [];
        if (!same) {
            this.#drawnAt = now;
            this.#fill(now, growSeconds);
        }
        return members.length > 0;
    }

    #fill(now: number, growSeconds: number): void {
        const total = this.#drawn.reduce((sum, [, count]) => sum + count, 0);
        if (total > this.#matrices.count) {
            this.#enlarge(2 * total);
        }
        const matrices = this.#matrices.array;
        const roots = new Box3();
        let largest = 0;
        let to = 0;
        for (const [{ rows, births }, count] of this.#drawn) {
            for (
                let index = 0, from = 0;
                index < count;
                index++, from += ROWS_LENGTH, to += MATRIX_LENGTH
            ) {
                const size = growSeconds > 0 ? spring((now - births[index]) / growSeconds) : 1;
                for (let row = 0; row < 3; row++) {
                    matrices[to + row] = size * rows[from + 4 * row];
                    matrices[to + row + 4] = size * rows[from + 4 * row + 1];
                    matrices[to + row + 8] = size * rows[from + 4 * row + 2];
                    matrices[to + row + 12] = rows[from + 4 * row + 3];
                }
                matrices[to + 15] = 1;
                largest = Math.max(largest, root.fromArray(matrices, to).lengthSq());
                roots.expandByPoint(root.fromArray(matrices, to + 12));
            }
        }
        roots.getBoundingSphere(this.#bounds).radius += Math.sqrt(largest) * this.appearance.reach;
        this.#matrices.clearUpdateRanges();
        this.#matrices.addUpdateRange(0, to);
        this.#matrices.needsUpdate = true;
        this.#meshes.forEach((mesh) => (mesh.count = total));
    }

    #enlarge(capacity: number): void {
        this.dispose();
        this.#matrices = new InstancedBufferAttribute(
            new Float32Array(MATRIX_LENGTH * capacity),
            MATRIX_LENGTH,
        ).setUsage(DynamicDrawUsage);
        this.#meshes = this.appearance.parts.map(({ geometry, material }) => {
            const mesh = new InstancedMesh(geometry, material, 0);
            mesh.instanceMatrix = this.#matrices;
            mesh.boundingSphere = this.#bounds;
            mesh.castShadow = this.appearance.shadow;
            mesh.receiveShadow = true;
            mesh.position.copy(this.origin);
            // A ray at the scene is meant for the ground, and testing every blade would be slow.
            mesh.raycast = () => {};
            this.group.add(mesh);
            return mesh;
        });
    }

    dispose(): void {
        this.#meshes.forEach((mesh) => mesh.removeFromParent().dispose());
    }
}
