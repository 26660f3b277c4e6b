// Runs in the browser: loads exported files with three.js, as any web page would, and draws them.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/**
 * @typedef {object} View
 * @property {number[]} from
 * @property {number[]} at
 * @property {number} size pixels on each side
 * @property {number} fov degrees
 */

const renderer = new THREE.WebGLRenderer();

/** @param {string} url */
async function load(url) {
    const { scene } = await new GLTFLoader().loadAsync(url);
    scene.updateMatrixWorld(true);
    return scene;
}

/**
 * Draws base colours without light, so that a pixel can be compared with a layer's colour.
 * @param {string} url
 * @param {View} view
 * @returns {Promise<string>} RGBA in base64, bottom row first
 */
export async function draw(url, view) {
    const scene = await load(url);
    scene.traverse((object) => {
        if (object instanceof THREE.Mesh) {
            const { color, map, opacity, transparent, depthWrite, alphaTest, side, vertexColors } =
                object.material;
            object.material = new THREE.MeshBasicMaterial({
                ...{ color, map, opacity, transparent },
                ...{ depthWrite, alphaTest, side, vertexColors },
            });
        }
    });
    const camera = new THREE.PerspectiveCamera(view.fov, 1, 0.1, 2000);
    camera.position.fromArray(view.from);
    camera.lookAt(new THREE.Vector3().fromArray(view.at));
    renderer.setSize(view.size, view.size);
    renderer.render(scene, camera);
    const gl = renderer.getContext();
    const pixels = new Uint8Array(4 * view.size * view.size);
    gl.readPixels(0, 0, view.size, view.size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} url
 * @param {string} group
 * @returns {Promise<number[][]>} the world matrix of every mesh in it, and of every instance
 */
export async function matrices(url, group) {
    /** @type {number[][]} */
    const found = [];
    (await load(url)).getObjectByName(group)?.traverse((object) => {
        if (object instanceof THREE.InstancedMesh) {
            for (let index = 0; index < object.count; index++) {
                const matrix = new THREE.Matrix4();
                object.getMatrixAt(index, matrix);
                found.push(matrix.premultiply(object.matrixWorld).toArray());
            }
        } else if (object instanceof THREE.Mesh) {
            found.push(object.matrixWorld.toArray());
        }
    });
    return found;
}
