// A scene with its world and its adapter, and no renderer.
import { createWorld } from "inkfield";
import { PaintScene } from "inkfield/three";
import * as three from "three";
import { CONFIG } from "./fixtures.mjs";
import { shoot } from "./props.mjs";

export async function stage(objects, { config = CONFIG, ...options } = {}) {
    const scene = new three.Scene().add(...objects);
    const ink = new PaintScene(await createWorld(config), scene, {
        growSeconds: 0,
        budget: 0,
        ...options,
    });
    return {
        scene,
        ink,
        world: ink.world,
        owner: (...ray) => ink.sample(shoot(scene, ...ray)).owner,
    };
}
