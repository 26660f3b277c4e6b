// A world holds surfaces, their paint, and what grows from it.
import * as abi from "./abi.js";
import { type Coverage, type Scope, makeScope, nameCoverage } from "./area.js";
import { Builtin } from "./builtin.js";
import { type Config, type ConfigOptions, type Stamp, configure, putStamp } from "./config.js";
import { Context } from "./context.js";
import { InkfieldError } from "./error.js";
import { Dispatcher, type Events } from "./events.js";
import { hexadecimal, integer } from "./heap.js";
import type { Layer } from "./names.js";
import { type Call, Native } from "./native.js";
import { type Hit, type HitResult, paint } from "./paint.js";
import {
    type Contact,
    type Sample,
    type SurfacePoint,
    trace,
    sample,
    sampleBatch,
    sampleUnderfoot,
} from "./sample.js";
import { Scatter } from "./scatter.js";
import { type Settings, setSettings, readSettings } from "./settings.js";
import {
    type HeightfieldOptions,
    type MeshOptions,
    type Surface,
    addHeightfield,
    addMesh,
} from "./surface.js";
import { Tiles } from "./tiles.js";
import { View } from "./view.js";
import { Listener, type ListenerOptions } from "./zone.js";

export interface WorldOptions extends ConfigOptions {
    /** Hears the library's warnings, in place of `console.warn`. */
    warn?: (message: string) => void;
}

export type Stats = Omit<abi.Stats, "simd"> & { simd: string };

/** In the order of the library's numbers, and spelled as in a configuration. */
const AXES = ["x", "y", "z"] as const;
const HANDEDNESSES = ["right", "left"] as const;
const WINDINGS = ["counter_clockwise", "clockwise"] as const;

export interface Frame extends Pick<abi.WorldDesc, "unitsPerMeter" | "voxelSize"> {
    upAxis: (typeof AXES)[number];
    handedness: (typeof HANDEDNESSES)[number];
    /** How a triangle's corners run, seen from its front. */
    winding: (typeof WINDINGS)[number];
}

export interface ReadReport extends Omit<abi.ReadReport, "otherSeed"> {
    /** Instances stand elsewhere than they did, so harvests miss. */
    otherSeed: boolean;
}

/** Make one with `createWorld`. Positions are any objects with x, y and z. */
export class World {
    /** @internal */
    readonly context: Context;
    readonly scatter: Scatter;
    readonly tiles: Tiles;
    readonly view: View;
    readonly builtin: Builtin;
    readonly #events: Dispatcher;

    private constructor(native: Native) {
        this.context = new Context(native);
        this.scatter = new Scatter(this.context);
        this.tiles = new Tiles(this.context);
        this.view = new View(this.context);
        this.builtin = new Builtin(native);
        this.#events = new Dispatcher(this.context);
    }

    /** @internal */
    static async create(
        module: WebAssembly.Module,
        config: Config,
        options: WorldOptions,
    ): Promise<World> {
        const native = await Native.start(module);
        const warn = options.warn ?? ((message) => console.warn(`Inkfield: ${message}`));
        native.ask(({ heap }) => {
            native.callbacks.log = (_, level, message) =>
                level === abi.LOG_WARNING ? warn(heap.getLetters(message)) : 0;
        });
        const world = new World(native);
        world.configure(config, options);
        return world;
    }

    /** Replaces the layers, tiles, filter and settings, and keeps the paint. */
    configure(config: Config, options: ConfigOptions = {}): void {
        const builtin = typeof config === "string" && /^builtin:\w+$/.test(config);
        configure(this.context, builtin ? this.builtin.config(config) : config, options);
    }

    /** Their names. One that a new configuration leaves out keeps its place and its paint. */
    get layers(): string[] {
        return this.#ask(() => [...this.context.names.layers.names]);
    }

    /** Only those of the present configuration, in its order. */
    get configuredLayers(): string[] {
        return this.#ask(() => [...this.context.configuredLayers]);
    }

    teamLayer(team: number): string | null {
        return this.context.names.layers.name(
            this.#ask(({ ink, world }) =>
                ink.ink_team_layer(world, integer(team, 0, 2 ** 31 - 1, "team")),
            ),
        );
    }

    /** Colours are linear. */
    look(layer: Layer): abi.Look {
        const number = this.context.names.layers.number(layer);
        return this.#ask((call) =>
            call.fetch(abi.Look, (at) =>
                call.ink.ink_layer_get_look(call.world, number, at, call.error),
            ),
        );
    }

    /** It changes the picture, and never the state. */
    setLook(layer: Layer, changes: Partial<abi.Look>): void {
        const look = { ...this.look(layer), ...changes };
        this.#edit((call) =>
            call.ink.ink_layer_set_look(
                call.world,
                this.context.names.layers.number(layer),
                call.make(abi.Look, look),
                call.error,
            ),
        );
    }

    /** Returns its number, for a hit's brush. */
    addStamp(stamp: Stamp): number {
        return this.context.native.change((call) =>
            Number(
                call.fetchKey((at) =>
                    call.ink.ink_stamp_add(
                        call.world,
                        putStamp(call, stamp),
                        stamp.width,
                        stamp.height,
                        at,
                        call.error,
                    ),
                ),
            ),
        );
    }

    get settings(): Readonly<Settings> {
        return this.#ask(readSettings);
    }

    setSettings(changes: Partial<Settings>): void {
        this.context.native.change((call) => setSettings(call, changes));
    }

    /** The world's units, axes and voxels. */
    get frame(): Frame {
        const { upAxis, handedness, winding, unitsPerMeter, voxelSize } = this.#ask((call) =>
            call.fetch(abi.WorldDesc, (at) =>
                call.ink.ink_world_get_desc(call.world, at, call.error),
            ),
        );
        return {
            upAxis: AXES[upAxis],
            handedness: HANDEDNESSES[handedness],
            winding: WINDINGS[winding],
            unitsPerMeter,
            voxelSize,
        };
    }

    addMesh(mesh: MeshOptions): Surface {
        return addMesh(this.context, mesh);
    }

    addHeightfield(heightfield: HeightfieldOptions): Surface {
        return addHeightfield(this.context, heightfield);
    }

    /** A hit that a filter refuses is no error: the result says so. */
    paint(hit: Hit): HitResult {
        return paint(this.context, [hit])[0];
    }

    /** Checks them all, and then paints them in order. */
    paintBatch(hits: readonly Hit[]): HitResult[] {
        return paint(this.context, hits);
    }

    fill(layer: Layer, scope: Scope & { style?: string } = {}): void {
        const { names } = this.context;
        const number = names.layers.number(layer);
        this.#edit((call) =>
            call.ink.ink_fill(
                call.world,
                makeScope(this.context, call, scope),
                number,
                names.styleNumber(number, scope.style),
                call.error,
            ),
        );
    }

    /** Subtracts up to 1 from a layer, or from all. */
    fade(amount: number, scope: Scope & { layer?: Layer } = {}): void {
        const layer = this.context.names.layers.numberOrAll(scope.layer);
        this.#edit((call) =>
            call.ink.ink_fade(
                call.world,
                makeScope(this.context, call, scope),
                layer,
                amount,
                call.error,
            ),
        );
    }

    convert(from: Layer, to: Layer, scope: Scope = {}): void {
        const { layers } = this.context.names;
        this.#edit((call) =>
            call.ink.ink_convert(
                call.world,
                makeScope(this.context, call, scope),
                layers.number(from),
                layers.number(to),
                call.error,
            ),
        );
    }

    clear(scope: Scope = {}): void {
        this.#edit((call) =>
            call.ink.ink_clear(call.world, makeScope(this.context, call, scope), call.error),
        );
    }

    /** Starts a new round, with no paint, harvests or bans. */
    reset(): void {
        this.#edit((call) => call.ink.ink_world_reset(call.world, call.error));
    }

    /** The score. */
    coverage(scope: Scope = {}): Coverage {
        const coverage = this.#ask((call) =>
            call.fetch(abi.Coverage, (at, size) =>
                call.ink.ink_coverage_get(
                    call.world,
                    makeScope(this.context, call, scope),
                    at,
                    size,
                    call.error,
                ),
            ),
        );
        return nameCoverage(this.context.names, coverage);
    }

    /** A point on a movable needs its `surface`. A contact or a hit's result will do. */
    sample(point: SurfacePoint): Sample {
        return sample(this.context, point);
    }

    /** Null if there is no ground from a little above the feet to `maxDrop` below. */
    sampleUnderfoot(feet: abi.Vec3, maxDrop = 0.5 * this.frame.unitsPerMeter): Sample | null {
        return sampleUnderfoot(this.context, feet, maxDrop);
    }

    /** For each point, a value for each of `layers`, and its owner's place among them or -1. */
    sampleBatch(points: readonly SurfacePoint[]): { paint: Float32Array; owners: Int32Array } {
        return sampleBatch(this.context, points);
    }

    /** The first front face along a ray. */
    trace(origin: abi.Vec3, direction: abi.Vec3, maxDistance = Infinity): Contact | null {
        return trace(this.context, origin, direction, maxDistance);
    }

    /** For zone events. */
    addListener(options: ListenerOptions): Listener {
        return new Listener(this.context, options);
    }

    /** Handlers run at the end of `update`. The function that is returned takes one off again. */
    on<Type extends keyof Events>(type: Type, handler: (event: Events[Type]) => void): () => void {
        return this.#ask(() => this.#events.on(type, handler));
    }

    /**
     * Once a frame: grows instances, lets `seconds` pass for zones, and raises events. It stops after
     * about `budget` cells, unless that is 0, and returns whether it has caught up.
     */
    update(seconds = 0, budget = 0): boolean {
        const caughtUp = this.context.native.change((call) => {
            const cells = integer(budget, 0, 2 ** 32 - 1, "budget");
            call.check(call.ink.ink_zones_advance(call.world, seconds, call.error));
            return call.fetchKey((at) =>
                call.ink.ink_world_update(call.world, cells, at, call.error),
            );
        });
        this.#events.dispatch();
        return caughtUp !== 0n;
    }

    /** The whole state, as a snapshot that every build of Inkfield reads. */
    save(): Uint8Array<ArrayBuffer> {
        return this.context.native.change((call) => {
            const { data, size } = call.fetch(abi.Bytes, (at) =>
                call.ink.ink_snapshot_write(call.world, 0, 0, at, call.error),
            );
            return call.heap.take(data, size);
        });
    }

    /** Replaces the state. The report's `message` says what no longer fits, if anything. */
    load(snapshot: ArrayBuffer | ArrayBufferView): ReadReport {
        try {
            return this.#read(snapshot);
        } catch (error) {
            const { withoutMovables } = this.context;
            if (
                !withoutMovables ||
                !(error instanceof InkfieldError && error.code === "argument")
            ) {
                throw error;
            }
            // They return with the voxels of the saved paint. The report is of a world that has them.
            withoutMovables(() => this.#read(snapshot));
            return this.#read(snapshot);
        }
    }

    #read(snapshot: ArrayBuffer | ArrayBufferView): ReadReport {
        const report = this.context.native.change((call) =>
            call.fetch(abi.ReadReport, (at, size) =>
                call.ink.ink_snapshot_read(
                    call.world,
                    call.bytes(snapshot),
                    1,
                    0,
                    at,
                    size,
                    call.error,
                ),
            ),
        );
        return { ...report, otherSeed: report.otherSeed !== 0 };
    }

    /** Equal states give equal hashes, on every machine. */
    hash(): string {
        return this.#ask(({ ink, world }) => hexadecimal(ink.ink_world_hash(world)));
    }

    stats(): Stats {
        return this.#ask((call) => {
            const stats = call.fetch(abi.Stats, (at, size) =>
                call.ink.ink_world_stats_get(call.world, at, size),
            );
            return { ...stats, simd: call.heap.getLetters(call.ink.ink_simd_name(stats.simd)) };
        });
    }

    get disposed(): boolean {
        return this.context.native.disposed;
    }

    /** Lets go of its memory. From then on it throws, as does all that belongs to it. */
    dispose(): void {
        this.context.native.dispose();
    }

    #ask<Result>(work: (call: Call) => Result): Result {
        return this.context.native.ask(work);
    }

    #edit(work: (call: Call) => number): void {
        this.context.native.change((call) => call.check(work(call)));
    }
}
