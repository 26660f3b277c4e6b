// The module and the native program agree bit for bit.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "inkfield";
import { CONFIG, at, seeded, runNative } from "./fixtures.mjs";

const QUADS = [
    [-8, 0, -8, -8, 0, 8, 8, 0, 8, 8, 0, -8],
    [-3, 0, 1, 3, 0, 2, 3, 3, 2, -3, 3, 1],
    [0, 0, -6, 0, 0, -2, 5, 2.5, -2, 5, 2.5, -6],
];

/** Each as the API takes it, and as a command. */
function makeHits(count) {
    const random = seeded(9);
    const number = (least, most) => Math.round(64 * (least + (most - least) * random())) / 64;
    const text = ({ x, y, z }) => `${x},${y},${z}`;
    return Array.from({ length: count }, (_, index) => {
        const position = at(number(-7, 7), number(0.5, 4), number(-7, 7));
        const direction = at(number(-1, 1), -1, number(-1, 1));
        const brush = {
            shape: ["sphere", "box", "cone"][index % 3],
            roughness: number(0, 1),
            rotation: number(0, 90),
        };
        const common = {
            layer: CONFIG.layers[Math.floor(3 * random())].name,
            radius: number(0.3, 2),
            intensity: number(0.3, 1),
            brush,
        };
        const options = `${common.radius} intensity=${common.intensity} ${Object.entries(brush)
            .map((pair) => pair.join("="))
            .join(" ")}`;
        const floor = { position: { ...position, y: 0 }, normal: at(0, 1, 0) };
        const end = at(position.x + direction.x, 0, position.z + 1);
        return [
            [
                { ...common, kind: "ray", position, direction },
                `shoot ${common.layer} ${text(position)} ${text(direction)} ${options}`,
            ],
            [
                { ...common, kind: "burst", position },
                `burst ${common.layer} ${text(position)} ${options}`,
            ],
            [
                { ...common, ...floor, kind: "stroke", end },
                `stroke ${common.layer} ${text(floor.position)} ${text(end)} 0,1,0 ${options}`,
            ],
            [
                { ...common, ...floor, layer: undefined, blend: "erase" },
                `erase ${text(floor.position)} 0,1,0 ${options}`,
            ],
            [
                { ...common, ...floor },
                `paint ${common.layer} ${text(floor.position)} 0,1,0 ${options}`,
            ],
        ][index % 5];
    });
}

test("the same hits give the native hash and instances, and the native program reads the save", async () => {
    const world = await createWorld(CONFIG);
    writeFileSync("native.json", JSON.stringify(CONFIG));
    const level = [
        "config native.json",
        ...QUADS.map(
            (corners, index) =>
                `quad q${index} ${[0, 3, 6, 9].map((first) => corners.slice(first, first + 3)).join(" ")}`,
        ),
    ];
    runNative([...level, ...QUADS.map((_, index) => `keys q${index}`)])
        .slice(level.length)
        .forEach(({ keys: [key] }, index) =>
            world.addMesh({
                key: BigInt(key),
                positions: QUADS[index],
                indices: [0, 1, 2, 0, 2, 3],
            }),
        );
    const hits = makeHits(600);
    world.paintBatch(hits.map(([hit]) => hit));
    world.update();
    writeFileSync("native.snapshot", world.save());

    const [{ instances }, { hash }] = runNative([
        ...level,
        ...hits.map(([, command]) => command),
        "instances",
        "hash",
    ]).slice(-2);
    assert.equal(world.hash(), hash);
    assert.ok(instances.length > 200);
    assert.deepEqual(
        world.scatter
            .instances()
            .map(({ id }) => id)
            .sort(),
        instances.map(({ id }) => id).sort(),
    );
    assert.equal(runNative([...level, "page-in native.snapshot", "hash"]).at(-1).hash, hash);
});
