// Finds the meshes below an object, with their tags, their options and their stable keys.
import type { Mesh, Object3D } from "three";
import { InkfieldError } from "../error.js";
import { materialsOf } from "./geometry.js";
import type { MeshSettings, TargetOptions } from "./target.js";

const FNV_BASIS = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

function hash(text: string, start = FNV_BASIS): bigint {
    return new TextEncoder()
        .encode(text)
        .reduce((sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * FNV_PRIME), start);
}

function hasTriangles(object: Object3D): object is Mesh {
    if ("isBatchedMesh" in object) {
        throw new InkfieldError(
            "unsupported",
            `"${object.name}" is a BatchedMesh, which cannot take paint`,
        );
    }
    // Wide lines are meshes too, whose triangles only a vertex shader knows.
    if (!("isMesh" in object) || "isLineSegments2" in object) {
        return false;
    }
    const { geometry } = object as Mesh;
    const corners = geometry.index ?? geometry.getAttribute("position");
    return (
        corners !== undefined &&
        Math.min(corners.count - geometry.drawRange.start, geometry.drawRange.count) >= 3
    );
}

/**
 * A key comes from `rootKey` and the names on the way down, with a count where siblings share one.
 * An object's `userData.inkfield` holds options for it and all below it, or is false to leave them out.
 */
export function survey(
    root: Object3D,
    rootKey: string,
    rootSettings: MeshSettings,
): Map<Mesh, TargetOptions> {
    const found = new Map<Mesh, TargetOptions>();
    function visit(object: Object3D, key: bigint, inherited: MeshSettings): void {
        const own: MeshSettings | false | undefined = object.userData.inkfield;
        if (own === false) {
            return;
        }
        const settings = {
            ...inherited,
            ...own,
            tags: [...(inherited.tags ?? []), ...(own?.tags ?? []), object.name],
        };
        settings.movable ||= "isBone" in object;
        settings.group = own?.group ?? (own?.movable ? key : settings.group);
        if (hasTriangles(object)) {
            const tags = new Set(
                [...settings.tags, ...materialsOf(object).map(({ name }) => name)].filter(Boolean),
            );
            found.set(object, {
                ...settings,
                tags: [...tags],
                keyOf: (instance) => hash(`[${instance}]`, key),
            });
        }
        const counts = new Map<string, number>();
        for (const child of object.children) {
            const count = (counts.get(child.name) ?? 0) + 1;
            counts.set(child.name, count);
            visit(child, hash(`/${child.name}#${count}`, key), settings);
        }
    }
    visit(root, hash(rootKey), { group: hash(rootKey), ...rootSettings });
    return found;
}
