// In the browser: a wall of painted panels, one for each kind of mesh and material.
import { createWorld } from "inkfield";
import { PaintScene } from "inkfield/three";
import * as three from "three";
import { judge } from "./judge.mjs";
import { makePair, makePanel, makeSkin, shoot } from "./props.mjs";

const LAYERS = [
    { name: "red", color: "#ff0000", blend: "cover", roughness: 1 },
    { name: "blue", color: "#0000ff", blend: "cover", roughness: 1 },
];
const FAR = 1e6;

const renderer = new three.WebGLRenderer();
renderer.setSize(512, 256);
const camera = new three.OrthographicCamera(-8, 8, 5.25, -2.75, 1, 40);
const scene = new three.Scene().add(new three.AmbientLight("white", 2));
const shared = new three.MeshStandardMaterial();
const tinted = new three.MeshLambertMaterial();
tinted.onBeforeCompile = (shader) =>
    (shader.fragmentShader = shader.fragmentShader.replace(
        "#include <color_fragment>",
        "diffuseColor.rgb *= 0.25;",
    ));

const things = {
    plain: [-6.5, 0, makePanel(shared)],
    water: [-4.3, 0, makePanel(shared)],
    stranger: [-5.4, 1, makePanel(shared)],
    crate: [-2, 0, makePanel(shared)],
    mirrored: [-2, 2.8, makePanel(shared)],
    skin: [0.7, 0, makeSkin(shared)],
    unlit: [0.7, 2.8, makePanel(new three.MeshBasicMaterial({ color: "grey" }))],
    tinted: [-5.4, 3.5, makePanel(tinted)],
    fixedPair: [3.7, 0, makePair(shared)],
    movingPair: [6.3, 0, makePair(shared)],
};
const objects = Object.fromEntries(
    Object.entries(things).map(([name, [x, y, object]]) => {
        object.name = name;
        object.position.set(FAR + x, y, name === "stranger" ? 0.05 : 0);
        scene.add(object);
        return [name, object];
    }),
);
objects.stranger.scale.setScalar(0.5);
camera.position.set(FAR, 0, 20);

const world = await createWorld({ layers: LAYERS });
const painted = Object.keys(things).filter((name) => name !== "stranger");
let ink;

export function attach() {
    ink = new PaintScene(world, scene, { renderer, budget: 0, atlasBytes: 8 << 20 });
    for (const name of painted) {
        ink.add(objects[name], { movable: ["crate", "mirrored", "movingPair"].includes(name) });
    }
    return look();
}

function look() {
    ink.update(0, camera);
    renderer.render(scene, camera);
    const raycaster = new three.Raycaster();
    return judge(
        renderer,
        (x, y) => {
            raycaster.setFromCamera({ x, y }, camera);
            const [hit] = raycaster.intersectObject(scene);
            return hit?.object === objects.stranger ? { owner: null } : hit && ink.sample(hit);
        },
        6,
    );
}

export function paint() {
    attach();
    for (const name of painted) {
        const [x, y] = things[name];
        ink.paint(shoot(scene, FAR + x - 0.3, y + 0.4), { layer: "red", radius: 0.7 });
        ink.paint(shoot(scene, FAR + x + 0.4, y + (name.endsWith("Pair") ? 2.6 : 0.1)), {
            layer: "blue",
            radius: 0.6,
        });
    }
    return look();
}

export function move() {
    objects.crate.rotation.set(0.4, 0.3, 2);
    objects.mirrored.scale.set(-1.2, 0.8, 1);
    objects.skin.skeleton.bones[1].rotation.set(0.5, 0, 0.3);
    objects.movingPair.setMatrixAt(1, new three.Matrix4().makeRotationZ(3).setPosition(0, 3, 1));
    objects.movingPair.instanceMatrix.needsUpdate = true;
    objects.movingPair.computeBoundingSphere();
    objects.plain.material = Object.assign(shared.clone(), {
        onBeforeCompile: shared.onBeforeCompile,
    });
    objects.fixedPair.material = new three.MeshPhongMaterial();
    return look();
}

export function denyWater() {
    world.configure({ layers: [{ ...LAYERS[0], filter: { deny_tags: ["water"] } }, LAYERS[1]] });
    return look();
}

export async function loseContext() {
    const wait = (type) =>
        new Promise((resolve) =>
            renderer.domElement.addEventListener(type, () => setTimeout(resolve)),
        );
    renderer.forceContextLoss();
    await wait("webglcontextlost");
    renderer.forceContextRestore();
    await wait("webglcontextrestored");
    return look();
}

/** The red of a bare pixel of the panel whose material had a shader hook of its own, and of another's. */
export function bareReds() {
    renderer.render(scene, camera);
    return ["tinted", "plain"].map((name) => {
        const { x, y } = new three.Vector3(-0.8, -0.8, 0)
            .add(objects[name].position)
            .project(camera);
        const gl = renderer.getContext();
        const pixel = new Uint8Array(4);
        gl.readPixels(256 * (x + 1), 128 * (y + 1), 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return pixel[0];
    });
}

export function dispose() {
    ink.dispose();
    renderer.render(scene, camera);
    return judge(renderer, () => ({ owner: null }));
}
