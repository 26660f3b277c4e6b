// Reads three.js geometry, however it is stored, into plain arrays.
import {
    type BufferGeometry,
    type Material,
    Matrix4,
    type Mesh,
    type SkinnedMesh,
    Vector3,
} from "three";

const INFLUENCES = 4;
const vertex = new Vector3();
const joint = new Matrix4();

export function materialsOf(mesh: Mesh): Material[] {
    return Array.isArray(mesh.material) ? mesh.material : [mesh.material];
}

export function readPositions(geometry: BufferGeometry, matrix: Matrix4): Float64Array {
    const attribute = geometry.getAttribute("position");
    const positions = new Float64Array(3 * attribute.count);
    for (let index = 0; index < attribute.count; index++) {
        vertex
            .fromBufferAttribute(attribute, index)
            .applyMatrix4(matrix)
            .toArray(positions, 3 * index);
    }
    return positions;
}

/** Of the whole triangles that are drawn. */
export function readIndices(geometry: BufferGeometry, turned: boolean): Uint32Array {
    const { index, drawRange } = geometry;
    const count = Math.min(
        (index ?? geometry.getAttribute("position")).count - drawRange.start,
        drawRange.count,
    );
    return new Uint32Array(Math.max(count - (count % 3), 0)).map((_, corner) => {
        const place = drawRange.start + (turned ? corner + 2 - 2 * (corner % 3) : corner);
        return index ? index.getX(place) : place;
    });
}

/** So many numbers for each vertex. */
export function readFloats(geometry: BufferGeometry, name: string, each: number): Float32Array {
    const attribute = geometry.getAttribute(name);
    return new Float32Array(each * attribute.count).map((_, index) =>
        attribute.getComponent(Math.floor(index / each), index % each),
    );
}

export function readSkin({ geometry, skeleton }: SkinnedMesh) {
    return {
        jointCount: skeleton.bones.length,
        joints: readFloats(geometry, "skinIndex", INFLUENCES),
        weights: readFloats(geometry, "skinWeight", INFLUENCES),
    };
}

/** From the mesh's own space to the same, as the vertex shader has them. */
export function readJoints(
    { skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh,
    matrices: Float64Array,
): Float64Array {
    skeleton.bones.forEach((bone, index) => {
        joint
            .multiplyMatrices(bindMatrixInverse, bone.matrixWorld)
            .multiply(skeleton.boneInverses[index])
            .multiply(bindMatrix);
        matrices.set(joint.elements, index * joint.elements.length);
    });
    return matrices;
}
