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

export const instanceKey = (key: bigint, instance: number): bigint => hash(`[${instance}]`, key);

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

/** What is remembered of an object, also after it has been removed. */
interface Entry {
    key: bigint;
    /** The key that its own came from, if any. */
    parentKey?: bigint;
    /** From the last time that it was added itself. */
    given?: MeshSettings;
    /** With all that it inherits. */
    settings?: MeshSettings;
    /** How many of its children have had each name. */
    counts: Map<string, number>;
}

/** A key comes from the names on the way down, with a count. No count is given out twice. */
export class Survey {
    readonly #entries = new WeakMap<Object3D, Entry>();
    readonly #top: Entry = { key: FNV_BASIS, counts: new Map() };

    find(root: Object3D, key: string | undefined, given: MeshSettings): Map<Mesh, TargetOptions> {
        if (key !== undefined && this.#entries.get(root)?.key !== hash(key)) {
            this.#entries.set(root, { key: hash(key), counts: new Map() });
        }
        const parent = (root.parent && this.#entries.get(root.parent)) ?? this.#top;
        this.#entryOf(root, parent).given = given;
        const found = new Map<Mesh, TargetOptions>();
        this.#visit(root, parent, found);
        return found;
    }

    #entryOf(object: Object3D, parent: Entry): Entry {
        let entry = this.#entries.get(object);
        if (!entry || (entry.parentKey ?? parent.key) !== parent.key) {
            const count = (parent.counts.get(object.name) ?? 0) + 1;
            parent.counts.set(object.name, count);
            const parentKey = parent === this.#top ? undefined : parent.key;
            entry = {
                given: entry?.given,
                key: hash(`/${object.name}#${count}`, parent.key),
                parentKey,
                counts: new Map(),
            };
            this.#entries.set(object, entry);
        }
        return entry;
    }

    /** `userData.inkfield` holds options for it and all below it, or is false to leave them out. */
    #visit(object: Object3D, parent: Entry, found: Map<Mesh, TargetOptions>): void {
        if (object.userData.inkfield === false) {
            return;
        }
        const entry = this.#entryOf(object, parent);
        const { key } = entry;
        const own: MeshSettings = { ...entry.given, ...object.userData.inkfield };
        // GLTFLoader takes the dots out of a name, and keeps the whole one here.
        const names = [object.name, object.userData.name].filter(
            (name) => typeof name === "string",
        );
        const lists = [parent.settings?.tags, entry.given?.tags, own.tags, names];
        const settings = (entry.settings = {
            ...parent.settings,
            ...own,
            tags: lists.flatMap((list) => list ?? []),
        });
        settings.movable ||= "isBone" in object;
        settings.group = own.group ?? (own.movable ? key : (settings.group ?? key));
        if (hasTriangles(object)) {
            const tags = new Set(
                [...settings.tags, ...materialsOf(object).map(({ name }) => name)].filter(Boolean),
            );
            found.set(object, { ...settings, tags: [...tags], key });
        }
        object.children.forEach((child) => this.#visit(child, entry, found));
    }
}
