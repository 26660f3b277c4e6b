// What an exported file holds, and when none is written.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, scratch, validate } from "./program.mjs";

/** @typedef {import("./program.mjs").Json} Json */

const FLOOR = "quad floor -4,0,-4 -4,0,4 4,0,4 4,0,-4";

/** @param {Json} file */
const groupsOf = (file) =>
    file.scenes[0].nodes.map((/** @type {number} */ node) => file.nodes[node].name);

test("the demo's arena is valid, and the answer describes it", async () => {
    const [, , , grown, answer] = run([
        "config builtin:demo",
        "load builtin:arena",
        "bots 300",
        "instances",
        "export arena.glb",
    ]);
    assert.deepEqual(groupsOf(await validate("arena.glb")), ["Level", "Paint", "Instances"]);
    assert.equal(answer.bytes, statSync(join(scratch, "arena.glb")).size);
    assert.equal(answer.instances, grown.instances.length);
});

test("a level with no paint is exported alone, without what is unloaded", async () => {
    const commands = [FLOOR, "box crate 0,0,0 1,1,1", "fill red surface=crate", "unload crate"];
    assert.equal(run([...commands, "export bare.glb"]).at(-1)?.textures, 0);
    const file = await validate("bare.glb");
    assert.deepEqual(groupsOf(file), ["Level"]);
    assert.equal(file.meshes.length, 1);
});

test("emission and a tier's material reach the file's materials", async () => {
    writeFileSync(
        join(scratch, "glow.yaml"),
        `materials: {ember: {color: "#ff0000", emission: 2, roughness: 0.25}}
layers:
  - {name: dull, roughness: 1}
  - name: glow
    emission: 3
    tiers: [{density: 1, meshes: [{mesh: "builtin:rock", material: ember}]}]`,
    );
    run(["config glow.yaml", FLOOR, "fill glow", "export glow.glb"]);
    const { materials } = await validate("glow.glb");
    /** @param {number} strength */
    const glowing = (strength) =>
        materials.find(
            (/** @type {Json} */ material) =>
                material.extensions?.KHR_materials_emissive_strength.emissiveStrength === strength,
        );
    assert.ok(glowing(3).emissiveTexture);
    assert.ok(glowing(3).pbrMetallicRoughness.metallicRoughnessTexture);
    assert.deepEqual(glowing(2).emissiveFactor, [1, 0, 0]);
    assert.deepEqual(glowing(2).pbrMetallicRoughness.baseColorFactor, [1, 0, 0, 1]);
    assert.equal(glowing(2).pbrMetallicRoughness.roughnessFactor, 0.25);
});

test("the bytes do not depend on the number of threads", () => {
    const [one, four] = [1, 4].map((threads) => {
        const level = ["config builtin:demo", "load builtin:arena", "bots 300"];
        const answers = run([`set threads ${threads}`, ...level, "export same.glb texel=0.015"]);
        assert.ok(answers.at(-1)?.textures > 1);
        return readFileSync(join(scratch, "same.glb"));
    });
    assert.ok(one.equals(four));
});

test("paint and instances that lie far apart each keep their precision", async () => {
    writeFileSync(
        join(scratch, "apart.yaml"),
        'layers: [{name: moss, tiers: [{density: 4, meshes: ["builtin:rock"]}]}]',
    );
    run([
        "config apart.yaml",
        "quad near 0,1.3,0 0,1.3,2 2,1.3,2 2,1.3,0",
        "quad far 0,1000000.33,0 0,1000000.33,2 2,1000000.33,2 2,1000000.33,0",
        "fill moss",
        "export apart.glb instances=instanced",
    ]);
    /** @type {Json} */
    const { nodes, meshes, accessors } = await validate("apart.glb");
    const films = nodes.filter((/** @type {Json} */ node) => node.name === "paint");
    const growths = nodes.filter((/** @type {Json} */ node) => node.extensions);
    assert.deepEqual([films.length, growths.length], [2, 2]);
    for (const [index, height] of [1.3, 1000000.33].entries()) {
        const { min } = accessors[meshes[films[index].mesh].primitives[0].attributes.POSITION];
        const lift = films[index].translation[1] + min[1] - height;
        assert.ok(Math.abs(lift - 0.125 / 16) < 1e-4, `the film floats ${lift} m`);
        assert.ok(Math.abs(growths[index].translation[1] - height) < 1e-4);
    }
});

mkdirSync(join(scratch, "folder.glb"));
const PLAIN = "quad plain 0,0,0 0,0,150 150,0,150 150,0,0";

/** @type {[string, string[], RegExp][]} */
const REFUSALS = [
    ["another extension", [FLOOR, "export no.gltf"], /must end in \.glb/],
    ["a missing folder", [FLOOR, "export missing/no.glb"], /cannot write .*no\.glb/],
    ["a folder's name", [FLOOR, "export folder.glb"], /cannot write .*folder\.glb/],
    ["an empty world", ["export no.glb"], /nothing to export/],
    ["an unloaded level", [FLOOR, "unload floor", "export no.glb"], /nothing to export/],
    ["a texel of zero", [FLOOR, "export no.glb texel=0"], /texel/],
    ["too fine a texel", [FLOOR, "export no.glb texel=0.001"], /texel must be from 0.01 to 8/],
    ["too coarse a texel", [FLOOR, "export no.glb texel=9"], /texel must be from 0.01 to 8/],
    ["too many textures", [PLAIN, "fill red", "export no.glb texel=0.01"], /limit of 64/],
    ["an unknown form", [FLOOR, "export no.glb instances=some"], /instances/],
];

for (const [what, commands, cause] of REFUSALS) {
    test(`${what} is refused, and leaves no file`, () => {
        const before = readdirSync(scratch);
        assert.match(run(commands, "--keep-going").at(-1)?.error, cause);
        assert.deepEqual(readdirSync(scratch), before);
    });
}
