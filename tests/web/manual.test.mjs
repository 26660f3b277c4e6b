// The package's README: its first example runs, and all its code passes strict tsc against the
// installed declarations.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

const manual = readFileSync("../node_modules/inkfield/README.md", "utf8");
const examples = [...manual.matchAll(/^```[jt]s\n([^]*?)^```/gm)].map(([, code]) => code);

test("the first example prints what the manual says", () => {
    writeFileSync("first.mjs", examples[0]);
    const printed = execFileSync(process.execPath, ["first.mjs"], { encoding: "utf8" }).trim();
    assert.ok(manual.includes(`It prints \`${printed}\``), printed);
});

test("the examples are well typed", () => {
    assert.ok(examples.length >= 3);
    const files = examples.map(
        (code, index) => (writeFileSync(`example${index}.mts`, code), `example${index}.mts`),
    );
    const options =
        "--strict --noEmit --target es2022 --module preserve --lib es2022,dom --types three".split(
            " ",
        );
    const { status, stdout } = spawnSync(
        `${process.env.INK_ROOT}/node_modules/.bin/tsc`,
        [...options, ...files],
        { encoding: "utf8" },
    );
    assert.equal(status, 0, stdout);
});
