// The level and its layers, which the server and every page must have alike.
import { createWorld } from "inkfield";
import { PaintScene, builtinModel } from "inkfield/three";
import { Scene } from "three";

export const TEAMS = ["magenta", "azure", "meadow"];

/** @param {import("three").WebGLRenderer} [renderer] */
export async function createLevel(renderer) {
    const world = await createWorld("builtin:demo");
    const scene = new Scene();
    const arena = builtinModel(world, "builtin:arena");
    scene.add(arena);
    const ink = new PaintScene(world, scene, { renderer });
    ink.add(arena);
    return { world, scene, arena, ink };
}
