// Prints the microseconds that a hit takes in the web package with its atlas and without, as a
// three.js DecalGeometry, and as one whose triangles three-mesh-bvh has found.
// usage: node decals.mjs FILE TRIANGLES PACKAGE
// FILE holds float32: nine for each triangle, and then a position, a normal, a radius and a layer
// for each shot. PACKAGE is the web package's node.js.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Box3, BufferAttribute, BufferGeometry, Mesh, Object3D, Vector3 } from "three";
import { DecalGeometry } from "three/addons/geometries/DecalGeometry.js";
import { MeshBVH } from "three-mesh-bvh";

/** @typedef {{ position: Vector3, normal: Vector3, radius: number, layer: number }} Shot */
/** @typedef {{ play(shots: Shot[]): void, share: number, times: number[] }} Contestant */

const SHOT_LENGTH = 8;
const HITS_A_FRAME = 16;
const ROUNDS = 20;
const WARM_UP_ROUNDS = 2;
const TEAMS = 4;

/** @type {typeof import("inkfield")} */
const { createWorld } = await import(pathToFileURL(process.argv[4]).href);
const floats = new Float32Array(new Uint8Array(readFileSync(process.argv[2])).buffer);
const positions = floats.subarray(0, 9 * Number(process.argv[3]));
const shots = Array.from(
    { length: (floats.length - positions.length) / SHOT_LENGTH },
    (_, index) => {
        const first = positions.length + SHOT_LENGTH * index;
        const [position, normal] = [0, 3].map((offset) =>
            new Vector3().fromArray(floats, first + offset),
        );
        return { position, normal, radius: floats[first + 6], layer: floats[first + 7] };
    },
);

/** @param {boolean} drawn whether it goes on to the point where the paint could be drawn */
async function makePainter(drawn) {
    const layers = Array.from({ length: TEAMS }, (_, team) => ({
        name: `team${team}`,
        blend: "cover",
    }));
    const world = await createWorld({ layers });
    const surface = world.addMesh({ positions });
    if (drawn) {
        world.view.enableAtlas();
    }
    return (/** @type {Shot[]} */ round) =>
        round.forEach(({ position, normal, radius, layer }, index) => {
            world.paint({ position, normal, radius, layer, surface });
            if ((index + 1) % HITS_A_FRAME === 0) {
                world.update();
                world.view.upload(() => {});
            }
        });
}

const level = new Mesh(
    new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3)),
);
level.geometry.computeVertexNormals();
const tree = new MeshBVH(level.geometry.clone());
const projector = new Object3D();
const size = new Vector3();

/** A cube round the hit's sphere, flat on the surface. @param {Shot} shot */
function aim({ position, normal, radius }) {
    projector.position.set(0, 0, 0);
    projector.lookAt(normal);
    projector.position.copy(position);
    projector.updateMatrix();
    size.setScalar(2 * radius);
}

const MIDDLE = new Vector3();
const bounds = new Box3();
const found = new Uint32Array(positions.length / 3);
const foundIndex = new BufferAttribute(found, 1);
const part = new Mesh(level.geometry.clone().setIndex(foundIndex));
const treeCorners = /** @type {BufferAttribute} */ (tree.geometry.index).array;

/** The level's own attributes, with an index of only the triangles that touch the box round the cube. */
function gather() {
    bounds.setFromCenterAndSize(MIDDLE, size).applyMatrix4(projector.matrix);
    let count = 0;
    tree.shapecast({
        intersectsBounds: (node) => bounds.intersectsBox(node),
        intersectsTriangle(triangle, number) {
            if (bounds.intersectsTriangle(triangle)) {
                for (let corner = 0; corner < 3; corner++) {
                    found[count++] = treeCorners[3 * number + corner];
                }
            }
        },
    });
    Object.assign(foundIndex, { count });
    return part;
}

/** @param {Shot} shot @param {() => Mesh} target @returns {number} its vertices */
function project(shot, target) {
    aim(shot);
    return new DecalGeometry(target(), shot.position, projector.rotation, size).getAttribute(
        "position",
    ).count;
}

if (shots.slice(0, 5).some((shot) => project(shot, gather) !== project(shot, () => level))) {
    throw new Error("the two kinds of decal differ");
}

const perRound = Math.floor(shots.length / ROUNDS);
/** The plain decal is so slow that it gets one hit of each round. @type {Contestant[]} */
const contestants = [
    { play: await makePainter(true), share: perRound, times: [] },
    { play: await makePainter(false), share: perRound, times: [] },
    { play: (round) => round.forEach((shot) => project(shot, () => level)), share: 1, times: [] },
    { play: (round) => round.forEach((shot) => project(shot, gather)), share: perRound, times: [] },
];
for (let round = 0; round < ROUNDS; round++) {
    for (const { play, share, times } of contestants) {
        const start = performance.now();
        play(shots.slice(round * perRound, round * perRound + share));
        times.push((1000 * (performance.now() - start)) / share);
    }
}
const medians = contestants.map(
    ({ times }) =>
        times.slice(WARM_UP_ROUNDS).sort((first, second) => first - second)[
            (ROUNDS - WARM_UP_ROUNDS) >> 1
        ],
);
console.log(medians.join(" "));
