// The TypeScript API, in Node.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "inkfield";
import {
    CONFIG,
    FOREST,
    UP,
    assertNear,
    at,
    hit,
    idsOf,
    ownerAt,
    square,
    yard,
} from "./fixtures.mjs";

test("a hit paints a disc, which a rival takes over", async () => {
    const { world, floor } = await yard();
    assert.equal(world.stats().simd, "wasm");
    const first = world.paint({ ...hit("red", 0, 0), measure: true });
    assert.equal(first.surface, floor);
    assertNear(first.gained.red, Math.PI, 0.1);
    assertNear(world.paint({ ...hit("blue", 0, 0, 2), measure: true }).taken.red, Math.PI, 0.1);
    assert.equal(world.sampleUnderfoot(at(1.5, 0.1, 0)).owner, "blue");
    assert.equal(world.sampleUnderfoot(at(1.5, 3, 0)), null);
    assertNear(world.coverage().area, 400, 1);
    assertNear(world.coverage().owned.blue, 4 * Math.PI, 0.2);
    const { paint, owners } = world.sampleBatch(
        [0, 5].map((x) => ({ position: at(x, 0, 0), normal: UP })),
    );
    assert.deepEqual([...paint, ...owners], [0, 1, 0, 0, 0, 0, 1, -1]);
});

test("a refusal names its filter", async () => {
    const { world } = await yard();
    world.addMesh({ ...square(1), origin: at(30, 0, 0), tags: ["Water.Deep"] });
    const { accepted, reason, refusedBy } = world.paint(hit("grass", 30, 0));
    assert.deepEqual([accepted, reason, refusedBy], [false, "deny_tags", "grass"]);
    assert.equal(
        world.paint({ kind: "ray", layer: "red", radius: 1, position: at(0, 1, 0), direction: UP })
            .reason,
        "missed",
    );
});

test("area edits keep to their scope", async () => {
    const { world, floor } = await yard();
    const shelf = world.addMesh({ ...square(1), origin: at(30, 0, 0), tags: ["Shelf"] });
    world.fill("red", { tag: "shelf" });
    assert.deepEqual([ownerAt(world, 30, 0), ownerAt(world, 0, 0)], ["red", null]);
    world.fill("red", { surfaces: [floor] });
    world.convert("red", "blue", { box: { min: at(0, -1, -10), max: at(10, 1, 10) } });
    assertNear(world.coverage({ surfaces: [floor] }).owned.blue, 200, 3);
    world.fade(0.25, { layer: "blue" });
    assertNear(world.sample({ position: at(5, 0, 0), normal: UP }).paint.blue, 0.75, 0.01);
    world.clear({ surfaces: [shelf] });
    assert.deepEqual([ownerAt(world, 30, 0), ownerAt(world, -5, 0)], [null, "red"]);
    world.reset();
    assert.equal(world.stats().cells, 0);
});

test("paint rides on a movable, and a heightfield takes holes", async () => {
    const world = await createWorld(CONFIG);
    const raft = world.addMesh({ ...square(2), movable: true });
    world.paint(hit("red", 1, 0, 0.5));
    raft.move([0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 7, 0, 0, 1]);
    assert.equal(world.sample(world.trace(at(7, 1, -1), at(0, -1, 0))).owner, "red");
    assert.equal(world.sample(world.trace(at(8, 1, 0), at(0, -1, 0))).owner, null);

    const hill = world.addHeightfield({
        heights: new Array(9).fill(2),
        columns: 3,
        spacing: 1,
        origin: at(-20, 0, 0),
    });
    const down = () => world.trace(at(-19.75, 9, 0.25), at(0, -1, 0));
    assertNear(down().distance, 7, 1e-3);
    hill.setHeights({ column: 0, row: 0, columns: 2, rows: 2 }, [3, 3, 3, 3]);
    assertNear(down().distance, 6, 1e-3);
    hill.setHoles({ column: 0, row: 0, columns: 1, rows: 1 }, [1]);
    assert.equal(down(), null);
});

test("events mirror the instances through growth, harvests and rival paint", async () => {
    const { world } = await yard();
    const mirror = new Set();
    const splats = [];
    world.on("instanceAdded", ({ id }) => mirror.add(id));
    world.on("instanceRemoved", ({ id }) => mirror.delete(id));
    const harvests = [];
    world.on("instanceRemoved", ({ id, harvested }) => harvested && harvests.push(id));
    const stop = world.on("splat", ({ layer, user }) => splats.push([layer, user]));
    world.paint({ ...hit("grass", 0, 0, 3), user: 2n ** 63n });
    world.update();
    stop();
    assert.ok(mirror.size > 200);
    const near = world.scatter.findSphere(at(0, 0, 0), 0.5).map(({ id }) => id);
    world.scatter.harvest(near, 77);
    world.paint(hit("red", 2, 0));
    world.update();
    assert.deepEqual([...mirror].sort(), idsOf(world));
    assert.deepEqual(harvests, near);
    assert.ok(near.length > 5 && near.every((id) => !mirror.has(id)));
    assert.deepEqual(
        world.scatter.harvests().map(({ value }) => value),
        near.map(() => 77n),
    );
    world.scatter.restore(near.slice(0, 2));
    assert.equal(world.scatter.restoreDue(76), 0);
    assert.equal(world.scatter.restoreDue(77), near.length - 2);
    world.update();
    assert.ok(near.every((id) => mirror.has(id)));
    assert.equal(world.scatter.findRay(at(0, 5, 0), at(0, -1, 0)).instance.mesh, "builtin:grass");
    assert.deepEqual(splats, [["grass", 2n ** 63n]]);
});

test("a handler that throws loses no later event", async () => {
    const { world } = await yard();
    const seen = [];
    world.on("splat", ({ layer }) =>
        layer === "red" ? assert.fail("from the handler") : seen.push(layer),
    );
    world.paintBatch([hit("red", 0, 0), hit("blue", 3, 0)]);
    assert.throws(() => world.update(), /from the handler/);
    world.update();
    assert.deepEqual(seen, ["blue"]);
});

test("a listener enters and leaves a zone", async () => {
    const { world } = await yard();
    const listener = world.addListener({ layer: "red", position: at(5, 0, 0) });
    const heard = [];
    ["zoneEnter", "zoneExit"].forEach((type) =>
        world.on(type, (event) => heard.push([type, event.layer, event.listener === listener])),
    );
    world.paint(hit("red", 0, 0));
    for (const x of [5, 0, 0.1, 5]) {
        listener.move(at(x, 0, 0));
        world.update(1);
        assert.equal(listener.info.inside, x < 1);
    }
    assert.deepEqual(heard, [
        ["zoneEnter", "red", true],
        ["zoneExit", "red", true],
    ]);
});

test("tiles follow a viewer, keep out of bans, and stand on the host's ground", async () => {
    const { world } = await yard({
        ...CONFIG,
        tiles: [FOREST, { ...FOREST, name: "floating", ground: "callback" }],
    });
    world.tiles.setGround(({ x, z }) => (x === 0 ? { position: at(x, 40, z) } : null));
    world.tiles.setViewer(1, at(0, 0, 0));
    world.update();
    const standing = (layer) =>
        world.scatter.instances().filter(({ tileLayer }) => tileLayer === layer);
    assert.equal(standing("forest").length, 37);
    assert.deepEqual(
        standing("floating").map(({ position }) => position.y),
        new Array(7).fill(40),
    );
    world.tiles.setBan(5, { corners: [at(0, 0, 0)], radius: 1, tileLayers: ["forest"] });
    world.update();
    assert.equal(standing("forest").length, 36);
    assert.equal(world.tiles.at("forest", at(0, 0, 0)).verdict, "banned");
    world.setSettings({ ghosts: true });
    world.update();
    assert.equal(standing("forest").filter(({ ghost }) => ghost).length, 1);
    world.tiles.removeViewer(1);
    world.update();
    assert.equal(world.stats().instances, 0);
});

test("a save opens in another world, with its layers in another order", async () => {
    const { world } = await yard();
    world.paintBatch([hit("grass", 0, 0, 3), hit("red", 2, 0)]);
    const { world: other } = await yard({ layers: [...CONFIG.layers].reverse() });
    assert.equal(other.load(world.save()).message, "");
    [world, other].forEach((each) => each.update());
    assert.equal(ownerAt(other, 2, 0), "red");
    assert.deepEqual(idsOf(other), idsOf(world));
    assert.equal(other.hash(), world.hash());
});

test("a new configuration keeps the paint, and stamps come by name", async () => {
    const { world } = await yard();
    world.paint(hit("red", 5, 5));
    const halved = {
        pixels: new Uint8Array(64).map((_, index) => (index % 8 < 4 ? 255 : 0)),
        width: 8,
        height: 8,
    };
    world.configure(
        "\uFEFFlayers:\r\n  - {name: grün, blend: cover, brush: {stamp: half.png}}\r\n",
        { stamps: { "half.png": halved } },
    );
    assert.deepEqual(
        [world.layers, world.configuredLayers],
        [["red", "blue", "grass", "grün"], ["grün"]],
    );
    assert.equal(ownerAt(world, 5, 5), "red");
    assertNear(world.paint({ ...hit("grün", 0, 0, 2), measure: true }).gained.grün, 8, 0.8);
});

test("what was handed out earlier survives the memory's growth", async () => {
    const { world } = await yard();
    world.paint(hit("red", 0, 0));
    const save = world.save();
    const hash = world.hash();
    const before = world.stats().bytes;
    world.addHeightfield({
        heights: new Float32Array(3000 * 3000),
        columns: 3000,
        spacing: 1,
        origin: at(100, 0, 0),
    });
    assert.ok(world.stats().bytes - before > 1 << 24);
    world.reset();
    world.load(save);
    assert.equal(world.hash(), hash);
});

test("frames, surfaces, textures and reports are described in words and booleans", async () => {
    const { world, floor } = await yard();
    const other = await createWorld({
        ...CONFIG,
        up_axis: "z",
        handedness: "left",
        winding: "clockwise",
        seed: 77,
    });
    const axesOf = ({ frame }) => [frame.upAxis, frame.handedness, frame.winding];
    assert.deepEqual(axesOf(world), ["y", "right", "counter_clockwise"]);
    assert.deepEqual(axesOf(other), ["z", "left", "clockwise"]);

    const raft = world.addMesh({
        ...square(1),
        twoSided: true,
        scoring: false,
        underfoot: false,
        movable: true,
        scatter: true,
    });
    const traitsOf = ({ info }) =>
        Object.keys(info)
            .filter((name) => info[name] === true)
            .sort();
    assert.deepEqual(traitsOf(floor), ["scoring", "underfoot"]);
    assert.deepEqual(traitsOf(raft), ["movable", "ownCanvas", "scatter", "twoSided"]);
    assert.ok(!("flags" in floor.info || "sampleFormat" in floor.info));

    const { index, tiles, looks } = world.view.enableAtlas(1 << 20);
    assert.deepEqual([index.format, tiles.format, looks.format], ["rgba32ui", "rgba8", "rgba32f"]);

    const { world: reseeded } = await yard({ ...CONFIG, seed: 77 });
    assert.equal(world.load(world.save()).otherSeed, false);
    assert.equal(reseeded.load(world.save()).otherSeed, true);
});

test("the view's tables are copies", async () => {
    const { view } = await createWorld({
        ...CONFIG,
        materials: { bark: { color: "#ff0000" } },
        tiles: [{ ...FOREST, meshes: [{ mesh: "post.glb" }] }],
    });
    view.meshes.length = 0;
    view.files.meshes.length = 0;
    view.materials.get("bark").color.r = 0;
    view.materials.clear();
    assert.ok(view.meshes.includes("post.glb"));
    assert.deepEqual(view.files.meshes, ["post.glb"]);
    assert.equal(view.materials.get("bark").color.r, 1);
});
