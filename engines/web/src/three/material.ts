// Makes a user's own materials show paint, with no copies: meshes go on sharing them.
import {
    type Camera,
    type IUniform,
    type Material,
    type Object3D,
    type Texture,
    Vector3,
    type WebGLRenderer,
} from "three";
import type { CanvasUniforms, Uniforms } from "../abi.js";
import { type Atlas, BLANK_SAMPLERS } from "./atlas.js";
import { addPaint } from "./shader.js";

/** What one mesh's draws read. Replace it as a whole. */
export interface Binding {
    atlas: Atlas;
    layerMask: number;
    /** Its own canvas, or a texture with one for each instance. */
    canvas?: CanvasUniforms;
    canvases?: Texture;
}

export const bindings = new WeakMap<Object3D, Binding>();

const NO_VECTOR = [0, 0, 0, 0];

function valuesOf(binding?: Binding, world?: Uniforms | null) {
    const samplers = (world && binding?.atlas.samplers) || BLANK_SAMPLERS;
    const shared = world ? [world.gridCell[0], world.gridCell[1], world.gridCell[2], 1] : NO_VECTOR;
    return {
        ink_index: samplers.index,
        ink_tiles: samplers.tiles,
        ink_looks: samplers.looks,
        ink_look_textures: samplers.lookTextures,
        ink_grid_cell: world?.gridCell ?? NO_VECTOR,
        ink_grid_offset: world?.gridOffset ?? NO_VECTOR,
        ink_add_layers: world?.addLayers ?? 0,
        ink_distant_blocks: world?.distantBlocks ?? 0,
        ink_local_layers: world?.localLayers ?? 0,
        ink_layer_mask: (world && binding?.layerMask) ?? 0,
        ink_own_canvas: Boolean(binding?.canvas),
        ink_canvas_cell: binding?.canvas?.cell ?? shared,
        ink_canvas_offset: binding?.canvas?.offset ?? world?.gridOffset ?? NO_VECTOR,
        ink_canvases: binding?.canvases ?? BLANK_SAMPLERS.index,
    };
}

const patched = new WeakSet<Material>();
const eye = new Vector3();

/** One material's uniforms, and what they were last set from. */
class Feed {
    readonly uniforms: Record<string, IUniform> = Object.fromEntries(
        Object.entries(valuesOf()).map(([name, value]) => [name, { value }]),
    );
    #binding?: Binding;
    #world?: Uniforms | null;

    prepare(renderer: WebGLRenderer, camera: Camera, object: Object3D): void {
        const binding = bindings.get(object);
        const world = binding?.atlas.uniformsAt(eye.setFromMatrixPosition(camera.matrixWorld));
        const last = this.#binding;
        if (
            world === this.#world &&
            binding?.layerMask === last?.layerMask &&
            binding?.canvas === last?.canvas
        ) {
            return;
        }
        this.#binding = binding;
        this.#world = world;
        for (const [name, value] of Object.entries(valuesOf(binding, world))) {
            this.uniforms[name].value = value;
        }
        // Between draws of one material, three.js sends its uniforms only if the program has changed.
        renderer.state.useProgram(null as never);
    }
}

/** For good. On a mesh that has no binding, it draws as it did. */
export function showPaint(material: Material): void {
    if (patched.has(material) || "isShaderMaterial" in material) {
        return;
    }
    patched.add(material);
    const feed = new Feed();
    const { onBeforeCompile, onBeforeRender, customProgramCacheKey } = material;
    material.onBeforeCompile = (shader, renderer) => {
        onBeforeCompile.call(material, shader, renderer);
        Object.assign(shader.uniforms, feed.uniforms);
        addPaint(shader);
    };
    material.onBeforeRender = (renderer, scene, camera, geometry, object, group) => {
        onBeforeRender.call(material, renderer, scene, camera, geometry, object, group);
        feed.prepare(renderer, camera, object);
    };
    material.customProgramCacheKey = () =>
        `inkfield ${customProgramCacheKey.call(material)} ${onBeforeCompile}`;
    material.needsUpdate = true;
}
