// One instance of the WebAssembly module, and the rules for calling it.
import * as abi from "./abi.js";
import { InkfieldError, errorOfStatus } from "./error.js";
import { type Allocator, Heap, type Loose, type Struct } from "./heap.js";

/** With those of ../native. */
export interface Exports extends abi.Functions, Allocator {
    _initialize(): void;
    web_configure(world: number, text: number, length: number, name: number, error: number): number;
    web_ground_function(): number;
    web_request_predicate(): number;
    web_builtin_model(name: number, error: number): number;
    web_builtin_decal(name: number, error: number): number;
    web_builtin_config(name: number): number;
}

const CALLBACKS = [
    "log",
    "ground",
    "allow",
    "stamp",
    "layer",
    "file",
    "material",
    "part",
    "image",
] as const;
type CallbackName = (typeof CALLBACKS)[number];
type Callback = (...values: number[]) => number | void;

/** The C library's start-up asks for files, and is told that there are none. */
const BAD_DESCRIPTOR = 8;

/** All that a call needs. Nothing may keep it, so that disposing frees the memory. */
export class Call {
    world = 0;
    readonly heap: Heap;
    readonly error: number;

    constructor(readonly ink: Exports) {
        ink._initialize();
        this.heap = new Heap(ink);
        this.error = ink.malloc(abi.Error.size);
    }

    check(status: number): void {
        if (status !== abi.OK) {
            throw errorOfStatus(status, abi.Error.read(this.heap, this.error).message);
        }
    }

    /** Scratch structs, with defaults for the fields that are left out. */
    makeAll<Fields>(struct: Struct<Fields>, values: readonly Loose<Fields>[]): number {
        const first = this.heap.allocate(struct.size * values.length);
        values.forEach((value, index) => {
            const at = first + index * struct.size;
            if (struct.init) {
                this.ink[struct.init as "ink_hit_init"](at, struct.size);
            }
            struct.write(this.heap, at, value);
        });
        return first;
    }

    make<Fields>(struct: Struct<Fields>, value: Loose<Fields> = {}): number {
        return this.makeAll(struct, [value]);
    }

    /** Scratch structs that have no defaults. */
    wholes<Fields>(struct: Struct<Fields>, values: readonly Fields[], name: string): number {
        const first = this.heap.allocate(struct.size * values.length);
        values.forEach((value, index) =>
            this.heap.setWhole(struct, first + index * struct.size, value, name),
        );
        return first;
    }

    whole<Fields>(struct: Struct<Fields>, value: Fields, name: string): number {
        return this.wholes(struct, [value], name);
    }

    point(value: abi.Vec3, name: string): number {
        return this.whole(abi.Vec3, value, name);
    }

    /** Has `fill` write one struct, and reads that. */
    fetch<Fields>(
        struct: Struct<Fields>,
        fill: (at: number, size: number) => number | void,
    ): Fields {
        const at = this.make(struct);
        this.check(fill(at, struct.size) ?? abi.OK);
        return struct.read(this.heap, at);
    }

    /** Has `fill` write a handle, a pointer or a count. */
    fetchKey(fill: (at: number) => number): bigint {
        const at = this.heap.allocate(BigUint64Array.BYTES_PER_ELEMENT);
        this.check(fill(at));
        return this.heap.getKey(at);
    }

    /** For a function that copies up to a capacity, and says how many there are. */
    gather(stride: number, guess: number, fill: (at: number, capacity: number) => number | bigint) {
        let at = this.heap.allocate(stride * guess);
        const count = Number(fill(at, guess));
        if (count > guess) {
            at = this.heap.allocate(stride * count);
            fill(at, count);
        }
        return { at, count };
    }

    list<Fields>(
        struct: Struct<Fields>,
        fill: (at: number, capacity: number) => number | bigint,
    ): Fields[] {
        const { at, count } = this.gather(struct.size, 64, fill);
        return this.heap.readAll(struct, at, count);
    }

    /** An ink_bytes with a copy of these. */
    bytes(bytes: ArrayBuffer | ArrayBufferView): number {
        if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) {
            throw new InkfieldError("argument", "bytes must be an ArrayBuffer, or a view of one");
        }
        const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
        return this.make(abi.Bytes, { data: this.heap.put(view), size: view.byteLength });
    }
}

export class Native {
    readonly callbacks: Partial<Record<CallbackName, Callback>> = {};
    #call: Call | undefined;
    #within: string | undefined;
    #thrown: unknown[] = [];

    static async start(module: WebAssembly.Module): Promise<Native> {
        const native = new Native();
        const system = WebAssembly.Module.imports(module).map(({ name }) => [
            name,
            () => BAD_DESCRIPTOR,
        ]);
        const host = CALLBACKS.map((name) => [
            name,
            (...values: number[]) => native.#callBack(name, values),
        ]);
        const instance = await WebAssembly.instantiate(module, {
            wasi_snapshot_preview1: Object.fromEntries(system),
            host: Object.fromEntries(host),
        });
        native.#call = new Call(instance.exports as unknown as Exports);
        return native;
    }

    get disposed(): boolean {
        return !this.#call;
    }

    /** An exception must not unwind the library, so it waits until that has returned. */
    #callBack(name: CallbackName, values: number[]): number {
        try {
            return (
                this.within(name, () =>
                    this.callbacks[name]?.(...values.map((value) => value >>> 0)),
                ) ?? 0
            );
        } catch (error) {
            this.#thrown.push(error);
            return 0;
        }
    }

    /** Runs a function of the user's in the middle of a call. */
    within<Result>(name: string, work: () => Result): Result {
        const outer = this.#within;
        this.#within = name;
        try {
            return work();
        } finally {
            this.#within = outer;
        }
    }

    /** For work that leaves the world as it is. */
    ask<Result>(work: (call: Call) => Result): Result {
        const call = this.#call;
        if (!call) {
            throw new InkfieldError("disposed", "the world has been disposed");
        }
        if (this.#within && this.#within !== "allow") {
            throw new InkfieldError(
                "unsupported",
                `the ${this.#within} function may not use the world`,
            );
        }
        try {
            return call.heap.scope(() => work(call));
        } finally {
            this.#rethrow();
        }
    }

    #rethrow(): void {
        if (!this.#within && this.#thrown.length > 0) {
            throw this.#thrown.splice(0)[0];
        }
    }

    change<Result>(work: (call: Call) => Result): Result {
        if (this.#within) {
            throw new InkfieldError(
                "unsupported",
                `the ${this.#within} function may not change the world`,
            );
        }
        return this.ask(work);
    }

    /** The world, and its servers and clients, own nothing but the instance's memory. */
    dispose(): void {
        if (this.#call) {
            this.change(() => (this.#call = undefined));
            CALLBACKS.forEach((name) => delete this.callbacks[name]);
        }
    }
}
