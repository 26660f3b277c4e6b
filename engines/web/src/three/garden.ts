// Keeps InstancedMeshes equal to what has grown. The library's clusters are too small to be a draw
// each in WebGL, so those of one block share a batch.
import { type Group, Vector3 } from "three";
import type { Draw } from "../view.js";
import type { World } from "../world.js";
import { Batch, type Cluster } from "./batch.js";
import type { Models } from "./models.js";

const BLOCK_METERS = 16;
/** Of `growSeconds`: those that appear together start at different times. */
const MOST_DELAY = 0.5;

export class Garden {
    readonly #batches = new Map<string, Batch>();
    readonly #blockSide: number;
    #clusters = new Map<bigint, Cluster>();

    constructor(
        readonly world: World,
        readonly group: Group,
        readonly models: Models,
        readonly growSeconds: number,
    ) {
        this.#blockSide = BLOCK_METERS * world.frame.unitsPerMeter;
    }

    update(eye: Vector3, now: number, distanceScale: number): void {
        const clusters = new Map<bigint, Cluster>();
        for (const draw of this.world.view.cull(eye, distanceScale)) {
            const last = this.#clusters.get(draw.cluster);
            const cluster = last?.version === draw.version ? last : this.#read(draw, last, now);
            clusters.set(draw.cluster, cluster);
            this.#batchOf(draw, cluster).include(cluster, draw.count);
        }
        this.#clusters = clusters;
        for (const [name, batch] of this.#batches) {
            if (!batch.commit(now, this.growSeconds)) {
                batch.dispose();
                this.#batches.delete(name);
            }
        }
    }

    #read(draw: Draw, last: Cluster | undefined, now: number): Cluster {
        const origin = new Vector3()
            .copy(draw.origin)
            .divideScalar(this.#blockSide)
            .floor()
            .multiplyScalar(this.#blockSide);
        const { rows, seeds } = this.world.view.transforms(draw, origin);
        const known = new Map<number, number>();
        last?.seeds.forEach((seed, index) => known.set(seed, last.births[index]));
        const births = Float64Array.from(
            seeds,
            (seed) => known.get(seed) ?? now + (seed / 2 ** 32) * MOST_DELAY * this.growSeconds,
        );
        const grownAt =
            births.reduce((latest, birth) => Math.max(latest, birth), -Infinity) + this.growSeconds;
        return {
            version: draw.version,
            rows,
            seeds,
            births,
            grownAt,
            origin,
            block: `${draw.variety} ${origin.toArray()}`,
        };
    }

    #batchOf({ variety, lod }: Draw, { block, origin }: Cluster): Batch {
        const name = lod > 0 ? `${block} ${lod}` : block;
        let batch = this.#batches.get(name);
        if (!batch) {
            batch = new Batch(this.group, this.models.appearance(variety, lod), origin);
            this.#batches.set(name, batch);
        }
        return batch;
    }

    dispose(): void {
        this.#batches.forEach((batch) => batch.dispose());
    }
}
