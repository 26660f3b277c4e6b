// The package in Node.
import { readFile } from "node:fs/promises";
import type { Config } from "./config.js";
import { World, type WorldOptions } from "./world.js";

export * from "./api.js";

let module: WebAssembly.Module | undefined;

/** `config` may also be "builtin:demo". */
export async function createWorld(config: Config, options: WorldOptions = {}): Promise<World> {
    module ??= await WebAssembly.compile(
        new Uint8Array(await readFile(new URL("./inkfield.wasm", import.meta.url))),
    );
    return World.create(module, config, options);
}
