// The output of `inkfield schema`, as an editor's validator would use it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";
import { parse } from "yaml";
import { ROOT, inkfield } from "./program.mjs";

// "color-hex" only asks editors for a colour picker: a pattern does the checking.
const ajv = new Ajv({ allowUnionTypes: true, formats: { "color-hex": true } });
const accepts = ajv.compile(JSON.parse(inkfield(["schema"])));

const examples = readdirSync(join(ROOT, "examples"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => join("examples", name));

for (const path of ["app/builtin/demo.yaml", ...examples]) {
    test(`the schema accepts ${path}`, () => {
        const config = parse(readFileSync(join(ROOT, path), "utf8"), { merge: true });
        assert.ok(accepts(config), ajv.errorsText(accepts.errors));
    });
}

for (const [text, keyword, instancePath] of [
    ["voxel_sise: 0.1", "additionalProperties", ""],
    ["layers: [{name: a, tiers: [{densty: 1}]}]", "additionalProperties", "/layers/0/tiers/0"],
    ["layers: [{name: a, roughness: 1.5}]", "maximum", "/layers/0/roughness"],
    ["layers: [{name: a, tiers: [{density: -1}]}]", "minimum", "/layers/0/tiers/0/density"],
    ["layers: [{name: a, color: pink}]", "pattern", "/layers/0/color"],
]) {
    test(`the schema rejects ${text}`, () => {
        assert.equal(accepts(parse(text)), false);
        assert.deepEqual(
            accepts.errors?.map((error) => [error.keyword, error.instancePath]),
            [[keyword, instancePath]],
        );
    });
}
