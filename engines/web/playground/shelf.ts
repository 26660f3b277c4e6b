// The dropped meshes and images that a configuration may name.
import type { Stamp, World } from "inkfield";
import type { Assets } from "inkfield/three";
import type { Object3D } from "three";

const CHANNELS = 4;

/** A stamp is the alpha of an image that has any, and otherwise its brightness. */
async function readImage(file: File): Promise<{ image: ImageBitmap; stamp: Stamp }> {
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

/** A dropped file has no folder. */
const baseName = (path: string): string => path.replace(/.*[/\\]/, "");

function pick<Value>(names: string[], files: Map<string, Value>): Record<string, Value> {
    const known = names.filter((name) => files.has(baseName(name)));
    return Object.fromEntries(known.map((name) => [name, files.get(baseName(name)) as Value]));
}

export class Shelf {
    stamps: Record<string, Stamp> = {};
    readonly #images = new Map<string, ImageBitmap>();
    readonly #meshes = new Map<string, Object3D>();

    async addImage(file: File): Promise<void> {
        const { image, stamp } = await readImage(file);
        this.#images.set(file.name, image);
        this.stamps = { ...this.stamps, [file.name]: stamp };
    }

    isMeshOf(world: World, file: File): boolean {
        return world.view.files.meshes.map(baseName).includes(file.name);
    }

    addMesh(file: File, model: Object3D): void {
        this.#meshes.set(file.name, model);
    }

    assetsFor(world: World): Assets {
        const { meshes, textures, decals } = world.view.files;
        return {
            meshes: pick(meshes, this.#meshes),
            images: pick([...textures, ...decals], this.#images),
        };
    }
}
