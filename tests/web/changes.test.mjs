// The three.js adapter in a scene whose objects come, go, hide and move.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "inkfield";
import { CAMERA_VIEWER, PaintScene } from "inkfield/three";
import * as three from "three";
import { CONFIG, FOREST, assertNear, at, yard } from "./fixtures.mjs";
import { makePair, makePanel, makeSkin, shoot } from "./props.mjs";
import { stage } from "./stage.mjs";

const RED = { layer: "red", radius: 0.3 };
const material = new three.MeshStandardMaterial();

function panelAt(x) {
    const panel = makePanel(material);
    panel.position.x = x;
    return panel;
}

test("a part that is added again keeps its key and the tags from above, and takes new options", async () => {
    const [first, second, third] = [0, 3, 6].map(panelAt);
    const level = new three.Group().add(first, second);
    level.userData.name = "Water.001";
    const { scene, ink, owner } = await stage([level]);
    ink.add(level);
    ink.add(second, { movable: true });
    ink.paint(shoot(scene, 3, 0), RED);
    ink.remove(second, { keepPaint: true });
    ink.add(second, { movable: true });
    ink.remove(first.removeFromParent());
    ink.add(level.add(third));
    second.position.y = 9;
    assert.deepEqual([owner(3, 9), owner(6, 0)], ["red", null]);
    assert.equal(ink.paint(shoot(scene, 3, 9), { ...RED, layer: "grass" }).reason, "deny_tags");
});

test("kept paint goes to a newcomer only by its key", async () => {
    const panels = [0, 3, 6, 9].map(panelAt);
    const { scene, ink, owner } = await stage(panels);
    for (const [index, key] of [undefined, "door"].entries()) {
        const [old, fresh] = panels.slice(2 * index);
        ink.add(old, { movable: true, key });
        ink.paint(shoot(scene, old.position.x, 0), RED);
        ink.remove(old, { keepPaint: true });
        ink.add(fresh, { movable: true, key });
    }
    assert.deepEqual([owner(3, 0), owner(9, 0)], [null, "red"]);
    assert.throws(() => ink.add(panels[1], { movable: true, key: "door" }), /another surface/);
    assert.equal(ink.surfacesOf(scene).length, 2);
});

test("what is hidden stops no ray and scores nothing, and returns with its paint", async () => {
    const pair = makePair(material);
    const { scene, ink, world, owner } = await stage([pair]);
    ink.add(pair, { movable: true });
    ink.paint(shoot(scene, 0, 2.5), RED);
    for (const [count, scale, area] of [
        [1, 1, 4],
        [2, 0, 0],
        [2, 1, 8],
    ]) {
        pair.count = count;
        pair.scale.setScalar(scale);
        ink.update(0);
        assertNear(world.coverage().area, area, 0.1);
        assert.equal(world.trace(at(0, 2.5, 5), at(0, 0, -1)) !== null, area === 8);
    }
    assert.equal(owner(0, 2.5), "red");
});

test("a flattened movable, and a static mesh with fine voxels, take paint where they stand", async () => {
    const [flat, fine] = [5, 10].map(panelAt);
    flat.scale.set(2, 2, 0);
    const { ink, world } = await stage([flat, fine]);
    ink.add(flat, { movable: true });
    ink.add(fine, { voxelSize: 0.01 });
    for (const [x, radius] of [
        [6.5, 0.3],
        [10, 0.03],
    ]) {
        const result = world.paint({
            kind: "ray",
            layer: "red",
            radius,
            position: at(x, 0, 5),
            direction: at(0, 0, -1),
        });
        assert.equal(world.sample(result).owner, "red");
    }
});

test("decals come and go one by one, and ride on a movable", async () => {
    const [wall, crate] = [new three.Mesh(new three.PlaneGeometry(40, 4), material), panelAt(30)];
    const config = {
        layers: [{ name: "red", tiers: [{ density: 0, decal: "builtin:ring" }] }, { name: "blue" }],
    };
    const { scene, ink, world } = await stage([wall, crate], { config });
    const camera = new three.PerspectiveCamera();
    ink.add(wall);
    ink.add(crate, { movable: true, scatter: true });
    const counts = [
        () => {},
        () =>
            [30, ...Array.from({ length: 19 }, (_, index) => 2 * index - 18.5)].forEach((x) =>
                ink.paint(shoot(scene, x, 0.5), RED),
            ),
        () => (crate.position.x = 50),
        () => ink.paint(shoot(scene, -10.5, 0.5), { layer: "blue", radius: 3 }),
    ].map((change) => {
        change();
        ink.update(0, camera);
        const drawn = ink.grown.children.flatMap(({ count, instanceMatrix, position }) =>
            Array.from(
                { length: count },
                (_, slot) => instanceMatrix.array[16 * slot + 12] + position.x,
            ),
        );
        const rounded = (list) => list.map((x) => x.toFixed(2)).sort();
        assert.deepEqual(
            rounded(drawn),
            rounded(world.scatter.decals().map(({ position }) => position.x)),
        );
        return drawn.length;
    });
    assert.deepEqual(counts, [0, 20, 20, 17]);
    assertNear(world.scatter.decals({ ridersOnly: true })[0].position.x, 50, 0.01);
});

test("a world has one paint scene at a time, and its configuration may be a buffer", async () => {
    const world = await createWorld(new TextEncoder().encode(JSON.stringify(CONFIG)).buffer);
    assert.equal(world.layers.length, 3);
    assert.throws(() => world.configure(Promise.resolve(CONFIG)), /not \[object Promise\]/);
    const first = new PaintScene(world, new three.Scene());
    assert.throws(() => new PaintScene(world, new three.Scene()), /dispose that first/);
    first.dispose();
    assert.ok(new PaintScene(world, new three.Scene()).update(0));
});

test("a movable with a stated scale takes saved paint, whatever its size when it is added", async () => {
    const [whole, growing] = await Promise.all(
        [1, 0.1].map(async (first) => {
            const [crate, wall] = [0, 5].map(panelAt);
            crate.userData.inkfield = { movable: true };
            crate.scale.setScalar(first);
            const staged = await stage([crate, wall]);
            staged.ink.add(staged.scene, { scale: 1 });
            crate.scale.setScalar(1);
            staged.ink.update(0);
            return staged;
        }),
    );
    whole.ink.paint(shoot(whole.scene, 0.5, 0.5), RED);
    growing.world.load(whole.world.save());
    assert.equal(growing.owner(0.5, 0.5), "red");
    assertNear(growing.world.coverage().owned.red, Math.PI * 0.09, 0.05);
});

test("a painted movable keeps its paint when it is added again or loaded at another size", async () => {
    const crate = panelAt(0);
    const { scene, ink, world, owner } = await stage([crate]);
    ink.add(crate, { movable: true });
    ink.paint(shoot(scene, 0.4, 0.4), { layer: "red", radius: 0.15 });
    const saved = world.save();
    ink.remove(crate, { keepPaint: true });
    crate.scale.setScalar(2);
    ink.add(crate, { movable: true });
    assert.equal(owner(0.8, 0.8), "red");
    ink.remove(crate);
    ink.add(crate, { movable: true });
    assert.equal(world.load(saved).message, "");
    assert.equal(owner(0.8, 0.8), "red");
    assert.notEqual(owner(0.4, 0.4), "red");
});

test("a paint scene takes its camera's viewer with it, if that is still there", async () => {
    const { world } = await yard({ ...CONFIG, tiles: [FOREST] });
    const watch = () => {
        const ink = new PaintScene(world, new three.Scene(), { budget: 0 });
        ink.update(0, new three.PerspectiveCamera());
        assert.ok(world.stats().tiles > 0);
        return ink;
    };
    watch().dispose();
    world.update();
    assert.equal(world.stats().tiles, 0);
    for (const end of [() => world.tiles.removeViewer(CAMERA_VIEWER), () => world.dispose()]) {
        const ink = watch();
        end();
        ink.dispose();
    }
});

test("a paint scene refuses a world whose axes are not those of three.js", async () => {
    for (const axes of [{ up_axis: "z" }, { handedness: "left" }, { winding: "clockwise" }]) {
        const world = await createWorld({ ...CONFIG, ...axes });
        assert.throws(() => new PaintScene(world, new three.Scene()), { code: "unsupported" });
    }
});

test("surfaces that were unloaded by hand stop neither remove nor dispose", async () => {
    for (const movable of [false, true]) {
        const panels = [0, 3, 6].map(panelAt);
        const { scene, ink, world } = await stage(panels);
        ink.add(scene, { movable });
        panels.slice(0, 2).forEach((panel) => ink.surfacesOf(panel)[0].unload());
        ink.remove(panels[0]);
        ink.dispose();
        assert.equal(world.stats().surfaces, 0);
        assert.deepEqual(scene.children, panels);
    }
});

test("a surface that was ended by hand stays out of updates until it is added again", async () => {
    const kinds = [
        () => [panelAt(0), {}],
        () => [panelAt(0), { movable: true }],
        () => [makePair(material), { movable: true }],
        () => [makeSkin(material), {}],
    ];
    for (const make of kinds) {
        for (const end of ["unload", "remove"]) {
            const [object, options] = make();
            const { ink, world } = await stage([object]);
            ink.add(object, options);
            const [first, ...rest] = ink.surfacesOf(object);
            first[end]();
            for (const scale of [1, -2, 0, 1]) {
                object.scale.setScalar(scale);
                ink.update(0);
            }
            assert.equal(world.stats().surfaces, rest.length);
            assert.equal(ink.surfacesOf(object).length, rest.length);
            ink.add(object, options);
            assert.equal(world.stats().surfaces, rest.length + 1);
        }
    }
});

test("a movable that was hidden returns as a new surface", async () => {
    const crate = panelAt(0);
    const { ink, world } = await stage([crate]);
    ink.add(crate, { movable: true });
    const [old] = ink.surfacesOf(crate);
    for (const scale of [0, 1]) {
        crate.scale.setScalar(scale);
        ink.update(0);
    }
    assert.throws(() => old.info, { code: "stale" });
    assertNear(world.coverage({ surfaces: ink.surfacesOf(crate) }).area, 4, 0.1);
});
