// Compares three.js's picture of a file with what the console finds along each pixel's ray.
import assert from "node:assert/strict";
import { PerspectiveCamera, Vector3 } from "three";
import { run, validate } from "./program.mjs";

/** @typedef {import("./page.mjs").View} View */
/** @typedef {import("./program.mjs").Json} Json */
/** @typedef {Json & {color: number[]}} Pixel a `trace` answer, and the sRGB that was drawn */

/** @param {View} view */
function traces(view) {
    const camera = new PerspectiveCamera(view.fov);
    camera.lookAt(new Vector3().fromArray(view.at).sub(new Vector3().fromArray(view.from)));
    camera.updateMatrixWorld();
    return Array.from({ length: view.size ** 2 }, (_, index) => {
        const [x, y] = [index % view.size, Math.floor(index / view.size)].map(
            (place) => (2 * place + 1) / view.size - 1,
        );
        return `trace ${view.from} ${new Vector3(x, y, 0).unproject(camera).toArray()}`;
    });
}

/**
 * Exports and validates a scene, and looks at it.
 * @param {import("./browser.mjs").Browser} browser
 * @param {string[]} commands
 * @param {View} view
 * @returns {Promise<Pixel[]>} bottom row first
 */
export async function look(browser, commands, view) {
    const answers = run([...commands, "export seen.glb", ...traces(view)]);
    await validate("seen.glb");
    const bytes = Buffer.from(await browser.call("draw", "seen.glb", view), "base64");
    return answers.slice(commands.length + 1).map((answer, index) => ({
        ...answer,
        color: [...bytes.subarray(4 * index, 4 * index + 3)],
    }));
}

/**
 * @param {Pixel[]} pixels
 * @param {number[]} color
 * @param {string} what
 */
export function assertAllAre(pixels, color, what) {
    const FEWEST = 20;
    const ROUNDING = 3;
    assert.ok(pixels.length >= FEWEST, `only ${pixels.length} pixels show ${what}`);
    const wrong = pixels.filter((pixel) =>
        pixel.color.some((value, channel) => Math.abs(value - color[channel]) > ROUNDING),
    );
    assert.equal(wrong.length, 0, `${what}: ${wrong.length} such as ${JSON.stringify(wrong[0])}`);
}
