// In the browser: compares what is drawn with what the world answers.

const PURE = { red: 0, grass: 1, blue: 2 };

/** The layer whose pure colour a pixel has, or null for one that is greyish. */
function layerOfPixel(pixel) {
    const [least, middle, most] = [...pixel].sort((first, second) => first - second);
    return most > 1.6 * middle && most > least + 30 ? Object.keys(PURE)[pixel.indexOf(most)] : null;
}

/**
 * Call it right after drawing. `sampleAt` takes x and y from -1 to 1. Pixels within a pixel and a half
 * of an edge are passed over. Returns how many showed each owner, and those that are wrong.
 */
export function judge(renderer, sampleAt, step = 4) {
    const gl = renderer.getContext();
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const verdict = { counts: {}, wrong: [] };
    for (let y = 0; y < height; y += step) {
        for (let x = 0; x < width; x += step) {
            const [sample, ...round] = [
                [0, 0],
                [-1.5, 0],
                [1.5, 0],
                [0, -1.5],
                [0, 1.5],
            ].map(([right, up]) =>
                sampleAt((2 * (x + right + 0.5)) / width - 1, (2 * (y + up + 0.5)) / height - 1),
            );
            if (
                sample &&
                round.every(
                    (other) => other?.owner === sample.owner && other.surface === sample.surface,
                )
            ) {
                const pixel = [...pixels.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
                verdict.counts[sample.owner] = (verdict.counts[sample.owner] ?? 0) + 1;
                if (layerOfPixel(pixel) !== sample.owner) {
                    verdict.wrong.push({ x, y, pixel, owner: sample.owner });
                }
            }
        }
    }
    return verdict;
}
