// Turns the library's numbers for layers, styles, meshes and assets into names, and back.
import * as abi from "./abi.js";
import { InkfieldError } from "./error.js";
import type { Call } from "./native.js";

/** A layer's name, or its place in `world.layers`. */
export type Layer = string | number;

/** A value for each layer, by name. */
export type ByLayer = Record<string, number>;

/** A list that only ever grows, and ends with a null pointer. */
class NameList {
    readonly names: string[] = [];

    constructor(
        readonly kind: string,
        readonly nameAt: (call: Call, number: number) => number,
    ) {}

    refresh(call: Call): void {
        for (let at; (at = this.nameAt(call, this.names.length));) {
            this.names.push(call.heap.getLetters(at));
        }
    }

    name(number: number): string | null {
        return this.names[number] ?? null;
    }

    number(name: string | number): number {
        const number = typeof name === "number" ? name : this.names.indexOf(name);
        if (this.names[number] === undefined) {
            const known =
                this.names.length > 0 ? `there are ${this.names.join(", ")}` : "there are none";
            throw new InkfieldError("unknown", `there is no ${this.kind} "${name}"; ${known}`);
        }
        return number;
    }

    /** With none, all of them. */
    numberOrAll(name: string | number | undefined): number {
        return name === undefined ? abi.ALL_LAYERS : this.number(name);
    }

    bits(names: readonly (string | number)[]): bigint {
        return names.reduce((bits: bigint, name) => bits | (1n << BigInt(this.number(name))), 0n);
    }
}

export class Names {
    readonly layers = new NameList("layer", ({ ink, world }, number) =>
        ink.ink_layer_name(world, number),
    );
    readonly tileLayers = new NameList("tile layer", ({ ink, world }, number) =>
        ink.ink_tile_layer_name(world, number),
    );
    readonly meshes = new NameList("mesh", ({ ink, world }, number) =>
        ink.ink_mesh_name(world, number),
    );
    readonly assets = new NameList("asset", ({ ink, world }, number) =>
        ink.ink_asset_name(world, number),
    );
    #styles: NameList[] = [];

    /** After each configuration. */
    refresh(call: Call): void {
        [this.layers, this.tileLayers, this.meshes, this.assets].forEach((list) =>
            list.refresh(call),
        );
        this.#styles = this.layers.names.map(
            (_, layer) =>
                new NameList("style", ({ ink, world }, number) =>
                    ink.ink_style_name(world, layer, number),
                ),
        );
        this.#styles.forEach((list) => list.refresh(call));
    }

    styleName(layer: number, style: number): string | null {
        return this.#styles[layer]?.name(style) ?? null;
    }

    styleNumber(layer: number, style: string | undefined): number {
        return style === undefined || layer < 0 ? abi.NONE : this.#styles[layer].number(style);
    }

    layerMask(layers: readonly Layer[] | undefined): number | undefined {
        return layers && Number(this.layers.bits(layers));
    }

    byLayer(values: ArrayLike<number>): ByLayer {
        return Object.fromEntries(this.layers.names.map((name, layer) => [name, values[layer]]));
    }
}
