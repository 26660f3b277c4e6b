// What the parts of a world share.
import type * as abi from "./abi.js";
import type { Files } from "./config.js";
import { InkfieldError } from "./error.js";
import { Names } from "./names.js";
import type { Native } from "./native.js";
import type { Surface } from "./surface.js";
import type { Listener } from "./zone.js";

export class Context {
    readonly names = new Names();
    readonly surfaces = new Map<bigint, Surface>();
    readonly listeners = new Map<bigint, Listener>();
    /** How many configurations it has had, and what the last one names. */
    revision = 0;
    configuredLayers: string[] = [];
    files: Files = { textures: [], meshes: [], decals: [] };
    materials = new Map<string, abi.Look>();
    /** A paint scene's: runs the action while its movables are unloaded. */
    withoutMovables?: (action: () => void) => void;

    constructor(readonly native: Native) {}

    surfaceOf(handle: bigint): Surface | null {
        return this.surfaces.get(handle) ?? null;
    }

    /** Zero for none. Worlds number their surfaces alike, so only this can tell whose one is. */
    handleOf(surface: Surface | null | undefined): bigint {
        if (surface && surface.context !== this) {
            throw new InkfieldError("argument", "the surface is not of this world");
        }
        return surface?.handle ?? 0n;
    }
}
