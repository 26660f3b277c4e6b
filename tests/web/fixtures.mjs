// A small world and the native program, for the other tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createWorld } from "inkfield";

export const UP = { x: 0, y: 1, z: 0 };
export const at = (x, y, z) => ({ x, y, z });

export const CONFIG = {
    layers: [
        { name: "red", color: "#ff0000", blend: "cover" },
        { name: "blue", color: "#0000ff", blend: "cover" },
        {
            name: "grass",
            color: "#00ff00",
            blend: "add",
            filter: { deny_tags: ["water"] },
            tiers: [{ min_intensity: 0.2, density: 20, meshes: [{ mesh: "builtin:grass" }] }],
        },
    ],
};

export const FOREST = {
    name: "forest",
    tile_size: 1.5,
    range: 3,
    meshes: [{ mesh: "builtin:pine" }],
};

export function square(half) {
    return {
        positions: [-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half],
        indices: [0, 1, 2, 0, 2, 3],
    };
}

/** With a floor of 20 x 20 m. */
export async function yard(config = CONFIG, options = {}) {
    const world = await createWorld(config, options);
    return { world, floor: world.addMesh({ ...square(10), key: 1 }) };
}

export const hit = (layer, x, z, radius = 1) => ({
    layer,
    position: at(x, 0, z),
    normal: UP,
    radius,
});
export const ownerAt = (world, x, z) => world.sample({ position: at(x, 0, z), normal: UP }).owner;
export const idsOf = (world) =>
    world.scatter
        .instances()
        .map(({ id }) => id)
        .sort();

export function assertNear(found, wanted, tolerance) {
    assert.ok(
        Math.abs(found - wanted) <= tolerance,
        `${found} is not within ${tolerance} of ${wanted}`,
    );
}

export function seeded(seed) {
    return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** An answer for each command. */
export function runNative(commands) {
    const output = execFileSync(process.env.INK_PROGRAM, ["run", "-"], {
        input: commands.join("\n"),
        encoding: "utf8",
        maxBuffer: 1 << 28,
    });
    return output
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
}
