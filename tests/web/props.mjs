// Objects of every kind that takes paint, each a panel of 2 x 2 m that faces +Z.
import * as three from "three";

const panel = () => new three.PlaneGeometry(2, 2, 4, 8);

/** Its upper half follows the second bone, which is at its middle. */
export function makeSkin(material) {
    const geometry = panel();
    const { array } = geometry.getAttribute("position");
    const shares = array
        .filter((_, index) => index % 3 === 1)
        .map((y) => three.MathUtils.clamp(0.5 + 2 * y, 0, 1));
    geometry.setAttribute(
        "skinIndex",
        new three.Uint16BufferAttribute(
            [...shares].flatMap(() => [0, 1, 0, 0]),
            4,
        ),
    );
    geometry.setAttribute(
        "skinWeight",
        new three.Float32BufferAttribute(
            [...shares].flatMap((share) => [1 - share, share, 0, 0]),
            4,
        ),
    );
    const mesh = new three.SkinnedMesh(geometry, material);
    const bones = [new three.Bone(), new three.Bone()];
    mesh.add(bones[0].add(bones[1])).bind(new three.Skeleton(bones));
    mesh.boundingSphere = new three.Sphere(new three.Vector3(), 4);
    return mesh;
}

export function makePanel(material) {
    return new three.Mesh(panel(), material);
}

/** Two panels, 2.5 m apart along Y. */
export function makePair(material) {
    const mesh = new three.InstancedMesh(panel(), material, 2);
    mesh.setMatrixAt(1, new three.Matrix4().makeRotationZ(1.5).setPosition(0, 2.5, 0));
    return mesh;
}

/** Along -Z, or along +Z from behind. */
export function shoot(scene, x, y, side = 1) {
    scene.updateMatrixWorld();
    return new three.Raycaster(
        new three.Vector3(x, y, 20 * side),
        new three.Vector3(0, 0, -side),
    ).intersectObject(scene)[0];
}
