// Runs the inkfield program, and reads and validates the files that it exports.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {Record<string, any>} Json */

/** @type {{validateBytes(bytes: Uint8Array, options: Json): Promise<Json>}} */
const validator = createRequire(import.meta.url)("gltf-validator");

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = resolve(ROOT, process.env.INKFIELD ?? "build/inkfield");
const JSON_CHUNK_LENGTH = 12; // byte offsets in a .glb
const JSON_CHUNK = 20;
const WARNING = 1; // the validator's severities: 0 is an error, and more is a remark

/** The program's working folder, which goes when the process ends. */
export const scratch = mkdtempSync(join(tmpdir(), "inkfield-export-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * @param {string[]} words
 * @param {string} [input]
 * @returns {string} its standard output
 */
export function inkfield(words, input) {
    const result = spawnSync(PROGRAM, words, {
        cwd: scratch,
        input,
        encoding: "utf8",
        maxBuffer: Infinity,
    });
    assert.ifError(result.error);
    assert.equal(result.status, 0, result.stderr);
    return result.stdout;
}

/**
 * @param {string[]} commands
 * @param {string[]} flags
 * @returns {Json[]} an answer for each command
 */
export function run(commands, ...flags) {
    return inkfield(["run", "-", ...flags], commands.join("\n"))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
}

/**
 * Asserts that the Khronos validator has no error or warning for a file in the scratch folder.
 * @param {string} name
 * @returns {Promise<Json>} the file's JSON
 */
export async function validate(name) {
    const bytes = readFileSync(join(scratch, name));
    const report = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
    /** @type {Json[]} */
    const messages = report.issues.messages;
    assert.deepEqual(messages.filter((message) => message.severity <= WARNING).slice(0, 5), []);
    const end = JSON_CHUNK + bytes.readUInt32LE(JSON_CHUNK_LENGTH);
    return JSON.parse(bytes.toString("utf8", JSON_CHUNK, end));
}
