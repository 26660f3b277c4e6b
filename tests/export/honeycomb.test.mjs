// Inkfield's hexes, beside those of the honeycomb-grid package.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Grid, Orientation, defineHex, pointToCube, spiral } from "honeycomb-grid";
import { run, scratch } from "./program.mjs";

const RANGE = 7;
const TOLERANCE = 1e-4; // the console's precision, in metres

/**
 * Seeded points, ever farther from the origin and on all sides of it.
 * @param {number} count
 */
function points(count) {
    let state = 1;
    const draw = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
    return Array.from({ length: count }, (_, index) => {
        const reach = 10 ** (1 + (index % 6));
        return { x: draw() * reach, y: draw() * reach };
    });
}

/**
 * @param {number} size
 * @param {string[]} commands
 * @returns {Record<string, any>[]} their answers
 */
function withTiles(size, commands) {
    const layer = { name: "trees", tile_size: size, range: RANGE, ground: "noise" };
    const config = { tiles: [{ ...layer, meshes: ["builtin:pine"] }] };
    writeFileSync(join(scratch, "hexes.yaml"), JSON.stringify(config));
    return run(["config hexes.yaml", ...commands]).slice(1);
}

for (const size of [0.3, 1.5, 40]) {
    const Hex = defineHex({ dimensions: size, orientation: Orientation.FLAT });

    test(`points fall in the same hexes of size ${size}, which have the same centres`, () => {
        const all = points(600);
        const answers = withTiles(
            size,
            all.map(({ x, y }) => `tile trees at=${x},0,${y}`),
        );
        all.forEach((point, index) => {
            const hex = new Hex(pointToCube(Hex.settings, point));
            const { tile, center } = answers[index];
            assert.deepEqual(tile, [hex.q + 0, hex.r + 0]); // adding turns -0 into 0
            assert.ok(Math.hypot(center[0] - hex.x, center[2] - hex.y) < TOLERANCE);
        });
    });

    test(`a viewer gets the hexes of size ${size} in a spiral round its own`, () => {
        for (const point of points(6)) {
            const start = pointToCube(Hex.settings, point);
            const expected = new Grid(Hex, spiral({ start, radius: RANGE }));
            const { instances } = withTiles(size, [
                `viewer me ${point.x},0,${point.y}`,
                "instances",
            ])[1];
            const found = new Set();
            for (const { position } of instances) {
                found.add(
                    expected.pointToHex(
                        { x: position[0], y: position[2] },
                        { allowOutside: false },
                    ),
                );
            }
            assert.equal(instances.length, expected.size);
            assert.equal(found.size, expected.size);
            assert.ok(!found.has(undefined));
        }
    });
}
