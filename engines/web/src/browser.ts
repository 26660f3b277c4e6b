// The package in a browser or a worker.
import type { Config } from "./config.js";
import { InkfieldError } from "./error.js";
import { World, type WorldOptions } from "./world.js";

export * from "./api.js";

const modules = new Map<string, WebAssembly.Module>();

async function compile(url: string): Promise<WebAssembly.Module> {
    const response = await fetch(url);
    const bytes = await response.arrayBuffer();
    if (!response.ok || !WebAssembly.validate(bytes)) {
        const cause = response.ok
            ? "is not a module that this browser can run"
            : `gave the status ${response.status}`;
        throw new InkfieldError(
            "file",
            `${url} ${cause}. The option \`wasm\` says where inkfield.wasm is`,
        );
    }
    return WebAssembly.compile(bytes);
}

/** `config` may also be "builtin:demo". `wasm` says where inkfield.wasm is, if not beside this script. */
export async function createWorld(
    config: Config,
    options: WorldOptions & { wasm?: string | URL } = {},
): Promise<World> {
    const url = String(options.wasm ?? new URL("./inkfield.wasm", import.meta.url));
    const module = modules.get(url) ?? (await compile(url));
    modules.set(url, module);
    return World.create(module, config, options);
}
