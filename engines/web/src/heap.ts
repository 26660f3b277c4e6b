// Reads and writes the module's memory, which may grow in any call, and lends scratch space.
import type { Vec3 } from "./abi.js";
import { InkfieldError } from "./error.js";

export type Loose<Fields> = {
    [Name in keyof Fields]?: Fields[Name] extends bigint ? bigint | number : Fields[Name];
};

export interface Struct<Fields> {
    size: number;
    init?: string;
    fields: (keyof Fields & string)[];
    offsets: Record<keyof Fields, number>;
    read(heap: Heap, at: number): Fields;
    write(heap: Heap, at: number, value: Loose<Fields>): void;
}

export interface Allocator {
    memory: WebAssembly.Memory;
    malloc(size: number): number;
    free(block: number): void;
}

const SCRATCH_BYTES = 1 << 16;
const MOST_BYTES = 2 ** 31;
const ALIGNMENT = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function integer(value: number, least: number, most: number, name: string): number {
    if (!Number.isInteger(value) || value < least || value > most) {
        throw new InkfieldError(
            "argument",
            `${name} must be a whole number from ${least} to ${most}`,
        );
    }
    return value;
}

/** A number of the user's that takes 64 bits. */
export function key(value: bigint | number, name: string): bigint {
    const wide =
        typeof value === "bigint"
            ? value
            : BigInt(integer(value, 0, Number.MAX_SAFE_INTEGER, name));
    if (BigInt.asUintN(64, wide) !== wide) {
        throw new InkfieldError("argument", `${name} must fit in 64 bits, with no sign`);
    }
    return wide;
}

export function hexadecimal(value: bigint): string {
    return BigInt.asUintN(64, value).toString(16).padStart(16, "0");
}

export class Heap {
    readonly #allocator: Allocator;
    readonly #scratch: number;
    readonly #blocks: number[] = [];
    #used = 0;
    #bytes: Uint8Array<ArrayBuffer>;
    #data: DataView;

    constructor(allocator: Allocator) {
        this.#allocator = allocator;
        this.#scratch = allocator.malloc(SCRATCH_BYTES);
        this.#bytes = new Uint8Array(allocator.memory.buffer);
        this.#data = new DataView(allocator.memory.buffer);
    }

    /** Growth empties the old buffer, so never keep this across a call or an allocation. */
    get bytes(): Uint8Array<ArrayBuffer> {
        this.#followGrowth();
        return this.#bytes;
    }

    get data(): DataView {
        this.#followGrowth();
        return this.#data;
    }

    #followGrowth(): void {
        if (this.#bytes.length === 0) {
            this.#bytes = new Uint8Array(this.#allocator.memory.buffer);
            this.#data = new DataView(this.#bytes.buffer);
        }
    }

    /** All that `work` allocates is freed when it ends. */
    scope<Result>(work: () => Result): Result {
        const used = this.#used;
        const blocks = this.#blocks.length;
        try {
            return work();
        } finally {
            this.#used = used;
            while (this.#blocks.length > blocks) {
                this.#allocator.free(this.#blocks.pop() ?? 0);
            }
        }
    }

    /** Zeroed. */
    allocate(size: number): number {
        let block = this.#scratch + this.#used;
        if (this.#used + size <= SCRATCH_BYTES) {
            this.#used += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
        } else {
            block = size < MOST_BYTES ? this.#allocator.malloc(size) >>> 0 : 0;
            if (block === 0) {
                throw new InkfieldError("memory", `there is no room for ${size} bytes`);
            }
            this.#blocks.push(block);
        }
        this.bytes.fill(0, block, block + size);
        return block;
    }

    /** Copies it in, with a zero byte behind it. */
    put(array: ArrayBufferView): number {
        const block = this.allocate(array.byteLength + 1);
        this.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), block);
        return block;
    }

    putText(text: string, name: string): number {
        if (typeof text !== "string" || text.includes("\0")) {
            throw new InkfieldError("argument", `${name} must be text, with no zero character`);
        }
        return this.put(encoder.encode(text));
    }

    /** Copies bytes out. */
    take(at: number, size: number): Uint8Array<ArrayBuffer> {
        return this.bytes.slice(at >>> 0, (at >>> 0) + size);
    }

    readAll<Fields>(struct: Struct<Fields>, at: number, count: number): Fields[] {
        const all: Fields[] = [];
        while (all.length < count) {
            all.push(struct.read(this, at + all.length * struct.size));
        }
        return all;
    }

    // The generated structs use the rest.

    /** Writes a struct within another, where no field has a default. */
    setWhole<Fields>(struct: Struct<Fields>, at: number, value: Fields, name: string): void {
        for (const field of struct.fields) {
            if (value?.[field] === undefined) {
                throw new InkfieldError("argument", `${name} has no ${field}`);
            }
        }
        struct.write(this, at, value as Loose<Fields>);
    }

    getInt8(at: number): number {
        return this.data.getInt8(at);
    }

    setInt8(at: number, value: number, name: string): void {
        this.data.setInt8(at, integer(value, -128, 127, name));
    }

    getInt32(at: number): number {
        return this.data.getInt32(at, true);
    }

    setInt32(at: number, value: number, name: string): void {
        this.data.setInt32(at, integer(value, -(2 ** 31), 2 ** 31 - 1, name), true);
    }

    getUint32(at: number): number {
        return this.data.getUint32(at, true);
    }

    setUint32(at: number, value: number, name: string): void {
        this.data.setUint32(at, integer(value, 0, 2 ** 32 - 1, name), true);
    }

    getCount(at: number): number {
        return this.getUint32(at) + this.getInt32(at + 4) * 2 ** 32;
    }

    setCount(at: number, value: number, name: string): void {
        this.setKey(at, value, name);
    }

    getKey(at: number): bigint {
        return this.data.getBigUint64(at, true);
    }

    setKey(at: number, value: bigint | number, name: string): void {
        this.data.setBigUint64(at, key(value, name), true);
    }

    getFloat32(at: number): number {
        return this.data.getFloat32(at, true);
    }

    setFloat32(at: number, value: number, name: string): void {
        this.data.setFloat32(at, real(value, name), true);
    }

    getFloat64(at: number): number {
        return this.data.getFloat64(at, true);
    }

    setFloat64(at: number, value: number, name: string): void {
        this.data.setFloat64(at, real(value, name), true);
    }

    getDirection(at: number): Vec3 {
        return { x: this.getFloat32(at), y: this.getFloat32(at + 4), z: this.getFloat32(at + 8) };
    }

    setDirection(at: number, { x, y, z }: Vec3, name: string): void {
        [x, y, z].forEach((value, axis) => this.setFloat32(at + 4 * axis, value, name));
    }

    getId(at: number): string {
        return hexadecimal(this.getKey(at)) + hexadecimal(this.getKey(at + 8));
    }

    setId(at: number, id: string, name: string): void {
        if (!/^[0-9a-f]{32}$/i.test(id)) {
            throw new InkfieldError("argument", `${name} must be 32 hexadecimal digits`);
        }
        this.setKey(at, BigInt(`0x${id.slice(0, 16)}`), name);
        this.setKey(at + 8, BigInt(`0x${id.slice(16)}`), name);
    }

    /** Text that ends with a zero byte. A null pointer is empty. */
    getLetters(at: number): string {
        const { bytes } = this;
        return at === 0 ? "" : decoder.decode(bytes.subarray(at >>> 0, bytes.indexOf(0, at >>> 0)));
    }

    getText(at: number): string {
        return this.getLetters(this.getUint32(at));
    }

    setText(at: number, text: string, name: string): void {
        this.setUint32(at, this.putText(text, name), name);
    }

    getNames(at: number): string[] {
        const list = this.getUint32(at);
        return Array.from({ length: this.getUint32(at + 4) }, (_, index) =>
            this.getText(list + 4 * index),
        );
    }

    setNames(at: number, names: readonly string[], name: string): void {
        if (!Array.isArray(names)) {
            throw new InkfieldError("argument", `${name} must be an array`);
        }
        const list = this.allocate(4 * names.length);
        names.forEach((text, index) => this.setText(list + 4 * index, text, name));
        this.setUint32(at, list, name);
        this.setUint32(at + 4, names.length, name);
    }
}

function real(value: number, name: string): number {
    if (typeof value !== "number") {
        throw new InkfieldError("argument", `${name} must be a number`);
    }
    return value;
}
