// The models, decals and configurations that come with the library.
import * as abi from "./abi.js";
import { InkfieldError } from "./error.js";
import type { Native } from "./native.js";

/** In metres with Y up, and counter-clockwise from the front. */
export interface ModelPart {
    tag: string;
    positions: Float64Array;
    indices: Uint32Array;
    normals: Float32Array | null;
    /** Linear red, green, blue and alpha. */
    colors: Float32Array | null;
    look: abi.Look;
    doubleSided: boolean;
}

/** sRGB and alpha, top row first. */
export interface Picture {
    pixels: Uint8Array;
    width: number;
    height: number;
}

export class Builtin {
    readonly #native: Native;

    /** @internal */
    constructor(native: Native) {
        this.#native = native;
    }

    /** Such as "builtin:arena" or "builtin:grass". */
    model(name: string): ModelPart[] {
        return this.#native.ask((call) => {
            const { heap } = call;
            const parts: ModelPart[] = [];
            this.#native.callbacks.part = (tag, mesh, normals, colors, look, doubleSided) => {
                const { positions, vertexCount, indices, triangleCount } = abi.Mesh.read(
                    heap,
                    mesh,
                );
                const floats = (at: number, each: number) =>
                    at ? new Float32Array(heap.bytes.buffer, at, each * vertexCount).slice() : null;
                parts.push({
                    tag: heap.getLetters(tag),
                    positions: new Float64Array(
                        heap.bytes.buffer,
                        positions,
                        3 * vertexCount,
                    ).slice(),
                    indices: new Uint32Array(heap.bytes.buffer, indices, 3 * triangleCount).slice(),
                    normals: floats(normals, 3),
                    colors: floats(colors, 4),
                    look: abi.Look.read(heap, look),
                    doubleSided: doubleSided !== 0,
                });
            };
            call.check(call.ink.web_builtin_model(heap.putText(name, "name"), call.error));
            return parts;
        });
    }

    /** Such as "builtin:ring". */
    decal(name: string): Picture {
        return this.#native.ask((call) => {
            const pictures: Picture[] = [];
            this.#native.callbacks.image = (pixels, width, height) => {
                pictures.push({
                    pixels: call.heap.take(pixels, 4 * width * height),
                    width,
                    height,
                });
            };
            call.check(call.ink.web_builtin_decal(call.heap.putText(name, "name"), call.error));
            return pictures[0];
        });
    }

    /** The YAML of "builtin:demo", "builtin:wilds" or "builtin:meadow". */
    config(name: string): string {
        const text = this.#native.ask(({ ink, heap }) =>
            heap.getLetters(ink.web_builtin_config(heap.putText(name, "name"))),
        );
        if (!text) {
            throw new InkfieldError("unknown", `there is no built-in configuration "${name}"`);
        }
        return text;
    }
}
