// Gives a world its configuration.
import * as abi from "./abi.js";
import type { Context } from "./context.js";
import { InkfieldError } from "./error.js";
import type { Call } from "./native.js";

/** YAML or JSON, as text or as a file's bytes; or an object with the same keys. */
export type Config = string | ArrayBuffer | ArrayBufferView | object;

/** One byte a pixel, top row first, in which 255 is paint. */
export interface Stamp {
    pixels: Uint8Array | Uint8ClampedArray;
    width: number;
    height: number;
}

export interface ConfigOptions {
    /** What messages call it; "config" by default. */
    fileName?: string;
    /** The images that its brushes name. One that has no entry is looked for without its folder. */
    stamps?: Readonly<Record<string, Stamp>>;
}

/** What a configuration names that is not built in. */
export interface Files {
    /** In the order of the slices of `ink_look_textures`. */
    textures: string[];
    meshes: string[];
    decals: string[];
}

/** @internal */
export function putStamp(call: Call, { pixels, width, height }: Stamp): number {
    if (
        !Number.isInteger(width) ||
        !Number.isInteger(height) ||
        pixels.byteLength !== width * height
    ) {
        throw new InkfieldError("argument", "a stamp must have one byte for each pixel");
    }
    return call.heap.put(pixels);
}

function bytesOf(config: Config): Uint8Array {
    if (ArrayBuffer.isView(config)) {
        return new Uint8Array(config.buffer, config.byteOffset, config.byteLength);
    }
    if (config instanceof ArrayBuffer) {
        return new Uint8Array(config);
    }
    // A promise, a response or a file would be spelled as an empty configuration.
    const kind = Object.prototype.toString.call(config);
    if (kind !== "[object String]" && kind !== "[object Object]") {
        throw new InkfieldError(
            "argument",
            `a configuration is text, bytes or a plain object, not ${kind}`,
        );
    }
    return new TextEncoder().encode(
        typeof config === "string" ? config : JSON.stringify(config, null, 1),
    );
}

/** @internal */
export function configure(
    context: Context,
    config: Config,
    { fileName = "config", stamps = {} }: ConfigOptions,
): void {
    const { callbacks } = context.native;
    context.native.change((call) => {
        const { heap } = call;
        const images = new Map(
            Object.entries(stamps).map(([name, stamp]) => [
                name,
                { ...stamp, at: putStamp(call, stamp) },
            ]),
        );
        const files: Files = { textures: [], meshes: [], decals: [] };
        const materials = new Map<string, abi.Look>();
        const layers: string[] = [];
        callbacks.layer = (name) => void layers.push(heap.getLetters(name));
        callbacks.file = (kind, name) =>
            void files[heap.getLetters(kind) as keyof Files].push(heap.getLetters(name));
        callbacks.material = (name, look) =>
            void materials.set(heap.getLetters(name), abi.Look.read(heap, look));
        callbacks.stamp = (name, sides) => {
            const image =
                images.get(heap.getLetters(name)) ??
                images.get(heap.getLetters(name).replace(/.*[/\\]/, ""));
            new Uint32Array(heap.bytes.buffer, sides, 2).set([
                image?.width ?? 0,
                image?.height ?? 0,
            ]);
            return image?.at;
        };
        const text = bytesOf(config);
        const world = heap.put(Uint32Array.of(call.world));
        call.check(
            call.ink.web_configure(
                world,
                heap.put(text),
                text.length,
                heap.putText(fileName, "fileName"),
                call.error,
            ),
        );
        call.world = heap.getUint32(world);
        context.names.refresh(call);
        context.revision++;
        context.configuredLayers = layers;
        context.files = files;
        context.materials = materials;
    });
}
