// The adapter's pictures agree with `sample`, 1,000 km from the origin.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { openPage } from "./browser.mjs";

// The example's page, for its import map alone.
writeFileSync(
    "../gallery.html",
    readFileSync("../index.html", "utf8").replace(/.*client\.mjs.*/, ""),
);
const page = await openPage("/gallery.html");
const call = (action) =>
    page.evaluate(async (name) => (await import("./tests/gallery.mjs"))[name](), action);

async function assertRight(action) {
    const { counts, wrong } = await call(action);
    page.assertQuiet();
    assert.deepEqual(wrong.slice(0, 5), []);
    assert.ok(counts.red > 150 && counts.blue > 150 && counts.null > 400, JSON.stringify(counts));
    return counts;
}

test("static, instanced, movable and skinned meshes share one material, and each shows its own paint", () =>
    assertRight("paint"));

test("a material's own shader hook still runs", async () => {
    const [tinted, plain] = await call("bareReds");
    assert.ok(tinted > 50 && tinted < 0.7 * plain, `${tinted} and ${plain}`);
});

test("paint follows turns, mirroring, a pose and a new material; a new filter hides it", async () => {
    const before = await assertRight("move");
    assert.ok((await assertRight("denyWater")).red < before.red - 10);
});

test("materials draw bare once the adapter is disposed", async () => {
    assert.deepEqual((await call("dispose")).wrong.slice(0, 5), []);
    page.assertQuiet();
});

test("another adapter shows the paint that the world has kept", () => assertRight("attach"));

test("paint returns after a lost context", () => assertRight("loseContext"));
