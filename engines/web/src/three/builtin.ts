// The library's built-in models as three.js objects.
import {
    BufferAttribute,
    BufferGeometry,
    Color,
    DoubleSide,
    FrontSide,
    Group,
    Mesh,
    MeshStandardMaterial,
} from "three";
import type { Look } from "../abi.js";
import type { World } from "../world.js";

export function materialOfLook({
    color,
    roughness,
    metalness,
    emission,
    opacity,
}: Look): MeshStandardMaterial {
    const tint = new Color(color.r, color.g, color.b);
    return new MeshStandardMaterial({
        color: tint,
        emissive: tint,
        emissiveIntensity: emission,
        roughness,
        metalness,
        opacity,
        transparent: opacity < 1,
    });
}

/** Such as "builtin:arena", "builtin:crate" or "builtin:pine", in the world's units. */
export function builtinModel(world: World, name: string): Group {
    const { unitsPerMeter } = world.frame;
    const model = new Group();
    model.name = name.slice(name.indexOf(":") + 1);
    for (const {
        tag,
        positions,
        indices,
        normals,
        colors,
        look,
        doubleSided,
    } of world.builtin.model(name)) {
        const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
        geometry.setAttribute(
            "position",
            new BufferAttribute(
                Float32Array.from(positions, (meters) => meters * unitsPerMeter),
                3,
            ),
        );
        if (normals) {
            geometry.setAttribute("normal", new BufferAttribute(normals, 3));
        }
        if (colors) {
            geometry.setAttribute(
                "color",
                new BufferAttribute(
                    colors.filter((_, index) => index % 4 < 3),
                    3,
                ),
            );
        }
        const material = materialOfLook(look);
        material.setValues({
            name: tag,
            vertexColors: Boolean(colors),
            flatShading: !normals,
            side: doubleSided ? DoubleSide : FrontSide,
        });
        const mesh = new Mesh(geometry, material);
        mesh.castShadow = mesh.receiveShadow = true;
        model.add(mesh);
    }
    return model;
}
