// Keeps three.js textures equal to the world's atlas.
import {
    Box2,
    DataArrayTexture,
    DataTexture,
    FloatType,
    LinearFilter,
    LinearMipmapLinearFilter,
    RGBAFormat,
    RGBAIntegerFormat,
    RepeatWrapping,
    SRGBColorSpace,
    type Texture,
    UnsignedIntType,
    Vector2,
    Vector3,
    type WebGLRenderer,
} from "three";
import type { Uniforms } from "../abi.js";
import type { TextureName, Upload } from "../view.js";
import type { World } from "../world.js";

export type Samplers = Record<TextureName | "lookTextures", Texture>;

const LOOK_SIDE = 512;

function ready<Kind extends Texture>(texture: Kind): Kind {
    texture.needsUpdate = true;
    return texture;
}

/** Storage alone. WebGL clears it, and uploads fill it. */
function empty<Kind extends Texture>(texture: Kind): Kind {
    texture.source.dataReady = false;
    return ready(texture);
}

/** A draw needs a texture of the right kind for each sampler, also one that it never reads. */
export const BLANK_SAMPLERS: Samplers = {
    index: empty(new DataTexture(null, 1, 1, RGBAIntegerFormat, UnsignedIntType)),
    tiles: empty(new DataArrayTexture(null)),
    looks: empty(new DataTexture(null)),
    lookTextures: empty(new DataArrayTexture(null)),
};

/** A slice for each image, which is white where there is none. */
function stack(images: readonly (CanvasImageSource | undefined)[]): DataArrayTexture {
    const sliceBytes = 4 * LOOK_SIDE * LOOK_SIDE;
    const pixels = new Uint8Array(sliceBytes * images.length).fill(255);
    const context = new OffscreenCanvas(LOOK_SIDE, LOOK_SIDE).getContext("2d", {
        willReadFrequently: true,
    });
    images.forEach((image, slice) => {
        if (image && context) {
            context.clearRect(0, 0, LOOK_SIDE, LOOK_SIDE);
            context.drawImage(image, 0, 0, LOOK_SIDE, LOOK_SIDE);
            pixels.set(context.getImageData(0, 0, LOOK_SIDE, LOOK_SIDE).data, slice * sliceBytes);
        }
    });
    const texture = new DataArrayTexture(pixels, LOOK_SIDE, LOOK_SIDE, images.length);
    texture.colorSpace = SRGBColorSpace;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.generateMipmaps = true;
    return ready(texture);
}

export class Atlas {
    readonly samplers: Samplers;
    readonly #world: World;
    readonly #renderer: WebGLRenderer;
    /** It is never drawn, so copies from it come straight from its array. */
    readonly #source = new DataTexture();
    readonly #corner = new Vector3();
    readonly #origin = new Vector3();
    #uniforms: Uniforms;

    constructor(world: World, renderer: WebGLRenderer, maxBytes: number) {
        const { index, tiles, looks } = world.view.enableAtlas(maxBytes);
        this.samplers = {
            index: empty(
                new DataTexture(
                    null,
                    index.width,
                    index.height,
                    RGBAIntegerFormat,
                    UnsignedIntType,
                ),
            ),
            tiles: empty(new DataArrayTexture(null, tiles.width, tiles.height, tiles.pages)),
            looks: empty(new DataTexture(null, looks.width, looks.height, RGBAFormat, FloatType)),
            lookTextures: BLANK_SAMPLERS.lookTextures,
        };
        this.samplers.tiles.minFilter = this.samplers.tiles.magFilter = LinearFilter;
        this.#world = world;
        this.#renderer = renderer;
        this.#uniforms = world.view.uniforms(this.#origin);
        renderer.domElement.addEventListener("webglcontextrestored", this.#restart);
    }

    readonly #restart = (): void => {
        if (!this.#world.disposed) {
            this.#world.view.restartUploads();
        }
    };

    readonly #copy = ({ texture, pixels, rowLength, width, height, x, y, page }: Upload): void => {
        this.#source.image = { data: pixels, width: rowLength, height };
        const region = new Box2(new Vector2(), new Vector2(width, height));
        this.#renderer.copyTextureToTexture(
            this.#source,
            this.samplers[texture],
            region,
            this.#corner.set(x, y, page),
        );
    };

    upload(): void {
        this.#world.view.upload(this.#copy);
        this.#source.image = { data: null, width: 0, height: 0 };
        this.#uniforms = this.#world.view.uniforms(this.#origin);
    }

    /** The same object, for as long as they are the same. Null once the world is gone. */
    uniformsAt(origin: Vector3): Uniforms | null {
        if (this.#world.disposed) {
            return null;
        }
        if (!origin.equals(this.#origin)) {
            this.#uniforms = this.#world.view.uniforms(origin);
            this.#origin.copy(origin);
        }
        return this.#uniforms;
    }

    setLookImages(images: readonly (CanvasImageSource | undefined)[]): void {
        if (this.samplers.lookTextures !== BLANK_SAMPLERS.lookTextures) {
            this.samplers.lookTextures.dispose();
        }
        this.samplers.lookTextures =
            images.length > 0 ? stack(images) : BLANK_SAMPLERS.lookTextures;
    }

    dispose(): void {
        this.#renderer.domElement.removeEventListener("webglcontextrestored", this.#restart);
        this.setLookImages([]);
        [this.samplers.index, this.samplers.tiles, this.samplers.looks].forEach((texture) =>
            texture.dispose(),
        );
        if (!this.#world.disposed) {
            this.#world.view.disableAtlas();
        }
    }
}
