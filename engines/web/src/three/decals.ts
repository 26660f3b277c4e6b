// Draws decals as flat squares, and follows their events.
import {
    Color,
    DataTexture,
    type Group,
    LinearFilter,
    LinearMipmapLinearFilter,
    MeshStandardMaterial,
    PlaneGeometry,
    SRGBColorSpace,
    Texture,
} from "three";
import type { Decal } from "../scatter.js";
import type { World } from "../world.js";
import { isBuiltin, lookUp } from "./models.js";
import { Sheet } from "./sheet.js";

const PULL_TOWARD_CAMERA = -2;
const PALENESS = 0.45;
const WHITE = new Color();

/** It lies flat, with the image's first row toward -Z. WebGL cannot turn every kind of image over. */
function makeSquare(): PlaneGeometry {
    const square = new PlaneGeometry().rotateX(-Math.PI / 2);
    square.getAttribute("uv").array.set([0, 0, 1, 0, 0, 1, 1, 1]);
    return square;
}

export class Decals {
    readonly #square = makeSquare();
    readonly #sheets = new Map<string, Sheet | null>();
    readonly #tints = new Map<string, Color>();
    readonly #riders = new Set<string>();
    readonly #owned: { dispose(): void }[] = [this.#square];
    readonly #unsubscribe: (() => void)[];
    #stale = true;

    constructor(
        readonly world: World,
        readonly group: Group,
        readonly images: Readonly<Record<string, TexImageSource>> | undefined,
    ) {
        this.#unsubscribe = [
            world.on("overflow", () => (this.#stale = true)),
            world.on("decalAdded", (decal) =>
                decal.rides ? this.#riders.add(decal.id) : this.#set(decal),
            ),
            world.on("decalRemoved", ({ id }) => {
                this.#riders.delete(id);
                this.#sheets.forEach((sheet) => sheet?.delete(id));
            }),
        ];
    }

    update(): void {
        if (this.#stale) {
            this.#sheets.forEach((sheet) => sheet?.clear());
            this.#riders.clear();
        }
        if (this.#stale || this.#riders.size > 0) {
            this.world.scatter
                .decals({ ridersOnly: !this.#stale })
                .forEach((decal) => this.#set(decal));
        }
        this.#stale = false;
    }

    #set(decal: Decal): void {
        if (decal.rides) {
            this.#riders.add(decal.id);
        }
        if (!this.#sheets.has(decal.image)) {
            this.#sheets.set(decal.image, this.#makeSheet(decal.image));
        }
        this.#sheets
            .get(decal.image)
            ?.set(
                decal,
                isBuiltin(decal.image) && decal.layer !== null ? this.#tintOf(decal.layer) : WHITE,
            );
    }

    /** A built-in decal is grey, and takes a tint that shows on its own layer's paint. */
    #tintOf(layer: string): Color {
        if (!this.#tints.has(layer)) {
            const { r, g, b } = this.world.look(layer).color;
            this.#tints.set(
                layer,
                new Color(r, g, b)
                    .multiplyScalar((1 - PALENESS) / Math.max(r, g, b, 0.01))
                    .addScalar(PALENESS),
            );
        }
        return this.#tints.get(layer) as Color;
    }

    #textureOf(name: string): Texture | null {
        const image = lookUp(this.images, name);
        if (image || !isBuiltin(name)) {
            return image ? new Texture(image) : null;
        }
        const { pixels, width, height } = this.world.builtin.decal(name);
        return new DataTexture(pixels, width, height);
    }

    #makeSheet(name: string): Sheet | null {
        const map = this.#textureOf(name);
        if (!map) {
            return null;
        }
        map.setValues({
            colorSpace: SRGBColorSpace,
            magFilter: LinearFilter,
            minFilter: LinearMipmapLinearFilter,
            generateMipmaps: true,
            flipY: false,
        });
        map.needsUpdate = true;
        const offset = {
            polygonOffset: true,
            polygonOffsetFactor: PULL_TOWARD_CAMERA,
            polygonOffsetUnits: PULL_TOWARD_CAMERA,
        };
        const sheet = new Sheet(
            this.group,
            this.#square,
            new MeshStandardMaterial({ map, transparent: true, depthWrite: false, ...offset }),
        );
        this.#owned.push(map, sheet.material, sheet);
        return sheet;
    }

    dispose(): void {
        this.#unsubscribe.forEach((stop) => stop());
        this.#owned.forEach((resource) => resource.dispose());
    }
}
