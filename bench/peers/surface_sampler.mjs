// Prints how many points a second three.js's MeshSurfaceSampler draws, with their normals.
// usage: node surface_sampler.mjs FILE COUNT
// FILE holds float32 x, y, z for each corner of each triangle. COUNT is the points in one round.
import { readFileSync } from "node:fs";
import { BufferAttribute, BufferGeometry, Mesh, Vector3 } from "three";
import { MeshSurfaceSampler } from "three/addons/math/MeshSurfaceSampler.js";

const TRIANGLE_BYTES = 9 * Float32Array.BYTES_PER_ELEMENT;
const WARM_UP_POINTS = 200_000;
const ROUNDS = 7;

/**
 * @param {string} cause
 * @returns {never}
 */
function fail(cause) {
    console.error(`surface_sampler: ${cause}`);
    process.exit(1);
}

/**
 * @param {string} path
 * @returns {Float32Array}
 */
function readCorners(path) {
    let bytes;
    try {
        bytes = new Uint8Array(readFileSync(path));
    } catch (error) {
        fail(error instanceof Error ? error.message : String(error));
    }
    if (bytes.length === 0 || bytes.length % TRIANGLE_BYTES !== 0) {
        fail(`${path} does not hold whole triangles of ${TRIANGLE_BYTES} bytes`);
    }
    return new Float32Array(bytes.buffer);
}

/**
 * Nothing is allocated or stored in the loop. The sum keeps its results in use.
 * @param {MeshSurfaceSampler} sampler
 * @param {number} count
 * @returns {number} points a second
 */
function timeRound(sampler, count) {
    const position = new Vector3();
    const normal = new Vector3();
    let sum = 0;
    const start = performance.now();
    for (let index = 0; index < count; index++) {
        sampler.sample(position, normal);
        sum += position.dot(normal);
    }
    const seconds = (performance.now() - start) / 1000;
    return Number.isFinite(sum) ? count / seconds : fail("a point is not finite");
}

/**
 * @param {BufferGeometry} geometry
 * @param {number} count
 * @returns {number} points a second, in the median round
 */
function measure(geometry, count) {
    const sampler = new MeshSurfaceSampler(new Mesh(geometry)).build();
    timeRound(sampler, WARM_UP_POINTS);
    timeRound(sampler, WARM_UP_POINTS);
    const rates = Array.from({ length: ROUNDS }, () => timeRound(sampler, count));
    return rates.sort((first, second) => first - second)[ROUNDS >> 1];
}

const count = Number(process.argv[3]);
if (process.argv.length !== 4 || !Number.isSafeInteger(count) || count < 1) {
    fail("usage: node surface_sampler.mjs FILE COUNT");
}
const geometry = new BufferGeometry();
geometry.setAttribute("position", new BufferAttribute(readCorners(process.argv[2]), 3));

// The sampler either works out the face's normal or blends stored ones. It gets the faster way.
const withFaceNormals = measure(geometry, count);
geometry.computeVertexNormals();
console.log(Math.round(Math.max(withFaceNormals, measure(geometry, count))));
