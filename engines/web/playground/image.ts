// Reads a dropped image, which may serve as a look's texture, a decal or a stamp.
import type { Stamp } from "inkfield";

const CHANNELS = 4;

/** A stamp is the alpha of an image that has any, and otherwise its brightness. */
export async function readImage(file: File): Promise<{ image: ImageBitmap; stamp: Stamp }> {
    const image = await createImageBitmap(file);
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext(
        "2d",
    ) as OffscreenCanvasRenderingContext2D;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const translucent = data.some(
        (value, index) => index % CHANNELS === CHANNELS - 1 && value < 255,
    );
    const pixels = new Uint8Array(width * height).map((_, index) => {
        const [red, green, blue, alpha] = data.subarray(CHANNELS * index, CHANNELS * (index + 1));
        return translucent ? alpha : (red + green + blue) / 3;
    });
    return { image, stamp: { pixels, width, height } };
}
