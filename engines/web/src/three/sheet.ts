// The decals of one image, as an InstancedMesh in which each has a slot.
import {
    type BufferGeometry,
    type Color,
    type Group,
    InstancedBufferAttribute,
    InstancedMesh,
    type Material,
    MathUtils,
    Object3D,
    Vector3,
} from "three";
import type { Decal } from "../scatter.js";

const FIRST_CAPACITY = 16;
const UP = new Vector3(0, 1, 0);
const stand = new Object3D();
const normal = new Vector3();

export class Sheet {
    readonly #ids: string[] = [];
    readonly #slots = new Map<string, number>();
    #mesh: InstancedMesh;

    constructor(
        readonly group: Group,
        readonly square: BufferGeometry,
        readonly material: Material,
    ) {
        this.#mesh = this.#makeMesh(FIRST_CAPACITY);
    }

    get #attributes(): InstancedBufferAttribute[] {
        return [this.#mesh.instanceMatrix, this.#mesh.instanceColor as InstancedBufferAttribute];
    }

    #makeMesh(capacity: number): InstancedMesh {
        const mesh = new InstancedMesh(this.square, this.material, capacity);
        mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
        Object.assign(mesh, {
            count: this.#ids.length,
            receiveShadow: true,
            frustumCulled: false,
            raycast() {},
        });
        this.group.add(mesh);
        return mesh;
    }

    #enlarge(): void {
        const [old, { position }] = [this.#attributes, this.#mesh];
        this.dispose();
        this.#mesh = this.#makeMesh(2 * this.#ids.length);
        this.#mesh.position.copy(position);
        this.#attributes.forEach(({ array }, index) => array.set(old[index].array));
    }

    /** Adds it, or moves it. */
    set(decal: Decal, tint: Color): void {
        if (!this.#slots.has(decal.id)) {
            if (this.#ids.length === 0) {
                this.#mesh.position.copy(decal.position);
            } else if (this.#ids.length === this.#mesh.instanceMatrix.count) {
                this.#enlarge();
            }
            this.#slots.set(decal.id, this.#ids.push(decal.id) - 1);
        }
        const slot = this.#slots.get(decal.id) as number;
        stand.position.copy(decal.position).sub(this.#mesh.position);
        stand.quaternion.setFromUnitVectors(UP, normal.copy(decal.normal));
        stand.rotateY(MathUtils.degToRad(decal.yaw)).scale.setScalar(decal.width);
        stand.updateMatrix();
        this.#mesh.setMatrixAt(slot, stand.matrix);
        this.#mesh.setColorAt(slot, tint);
        this.#touch();
    }

    /** The last one takes its slot. */
    delete(id: string): void {
        const slot = this.#slots.get(id);
        if (slot !== undefined) {
            const last = this.#ids.length - 1;
            this.#attributes.forEach((attribute) => attribute.copyAt(slot, attribute, last));
            this.#slots.set((this.#ids[slot] = this.#ids[last]), slot).delete(id);
            this.#ids.pop();
            this.#touch();
        }
    }

    clear(): void {
        this.#ids.length = 0;
        this.#slots.clear();
        this.#touch();
    }

    #touch(): void {
        this.#mesh.count = this.#ids.length;
        this.#attributes.forEach((attribute) => (attribute.needsUpdate = true));
    }

    dispose(): void {
        this.#mesh.removeFromParent().dispose();
    }
}
