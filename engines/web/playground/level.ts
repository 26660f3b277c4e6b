// Reads a dropped model, and makes a level of it.
import {
    AnimationMixer,
    Box3,
    CylinderGeometry,
    DoubleSide,
    Group,
    InstancedMesh,
    LoadingManager,
    Mesh,
    MeshStandardMaterial,
    type Object3D,
    PropertyBinding,
    type SkinnedMesh,
    Texture,
    Vector3,
    type WebGLRenderer,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

export interface Level {
    name: string;
    root: Object3D;
    bounds: Box3;
    /** How far away the camera starts, in the radii of `bounds`. */
    distance: number;
    mixer?: AnimationMixer;
    /** What was done to it. */
    remark?: string;
}

/** In metres. Anything smaller is a prop: it gets fine paint, and a floor to stand on. */
const LEAST_LEVEL = 8;
const LARGEST_LEVEL = 1000;
const PROP_SIZE = 3;
const LEAST_PROP = 1;
const LARGEST_CHARACTER = 20;

/** Nothing that a file names is fetched. */
export async function readModel(file: File, renderer: WebGLRenderer): Promise<GLTF> {
    const manager = new LoadingManager().setURLModifier((url) => {
        if (!/^(blob|data):/.test(url)) {
            throw new Error(`it needs another file, "${url}". Export it as one .glb`);
        }
        return url;
    });
    const draco = new DRACOLoader().setDecoderPath("./");
    const basis = new KTX2Loader().setTranscoderPath("./").detectSupport(renderer);
    const loader = new GLTFLoader(manager)
        .setDRACOLoader(draco)
        .setKTX2Loader(basis)
        .setMeshoptDecoder(MeshoptDecoder);
    try {
        return await loader.parseAsync(await file.arrayBuffer(), "");
    } catch (error) {
        throw error instanceof SyntaxError || error instanceof RangeError
            ? new Error("it is not a whole glTF file")
            : error;
    } finally {
        draco.dispose();
        basis.dispose();
    }
}

function makeFloor(bounds: Box3, size: number): Mesh {
    const thickness = size / 20;
    const floor = new Mesh(
        new CylinderGeometry(size, size, thickness, 64),
        new MeshStandardMaterial({ name: "Floor", color: "#c9c2b4" }),
    );
    floor.userData.inkfield = { movable: true, scatter: true, voxelSize: size / 64 };
    bounds.getCenter(floor.position).setY(bounds.min.y - thickness / 2);
    return floor;
}

export function makeLevel(name: string, { scene: model, animations }: GLTF): Level {
    const bounds = model ? new Box3().setFromObject(model) : new Box3();
    const side = Math.max(...bounds.getSize(new Vector3()).toArray());
    if (!(side > 0 && Number.isFinite(side))) {
        throw new Error("it has no triangles");
    }
    const root = new Group().add(model);
    const level: Level = { name, root, bounds, distance: 1.6 };
    const character = model.getObjectByProperty("isSkinnedMesh", true) !== undefined;
    const misfit = side < LEAST_PROP || (character && side > LARGEST_CHARACTER);
    const scale = misfit ? PROP_SIZE / side : Math.min(LARGEST_LEVEL / side, 1);
    if (scale !== 1) {
        model.scale.multiplyScalar(scale);
        bounds.setFromObject(model);
        level.remark = `It was ${Number(side.toPrecision(3))} m across, and is shown at ${Math.round(side * scale)} m.`;
    }
    if (side * scale < LEAST_LEVEL) {
        model.userData.inkfield = { movable: true, scatter: true };
        root.add(makeFloor(bounds, side * scale));
        bounds.setFromObject(root);
    }
    if (animations.length > 0) {
        level.mixer = new AnimationMixer(model);
        level.mixer.clipAction(animations[0]).play();
        for (const track of animations[0].tracks) {
            const node = PropertyBinding.findNode(
                model,
                PropertyBinding.parseTrackName(track.name).nodeName,
            ) as Object3D | null;
            Object.assign(node?.userData ?? {}, { inkfield: { movable: true } });
        }
    }
    // Lights in a file are made for another exposure, and many would not fit in a shader.
    root.getObjectsByProperty("isLight", true).forEach((light) => light.layers.disableAll());
    return level;
}

/** From both sides, or light would leak in at the foot of each wall. */
export function castShadows({ root }: Level): void {
    for (const mesh of root.getObjectsByProperty("isMesh", true) as Mesh[]) {
        mesh.castShadow = mesh.receiveShadow = true;
        [mesh.material].flat().forEach((material) => (material.shadowSide = DoubleSide));
    }
}

export function freeLevel({ root }: Level): void {
    root.removeFromParent().traverse((object) => {
        const { geometry, skeleton, material = [] } = object as Partial<SkinnedMesh>;
        const materials = [material].flat();
        const textures = materials.flatMap((each) =>
            Object.values(each).filter((value) => value instanceof Texture),
        );
        [geometry, skeleton, ...materials, ...textures].forEach((resource) => resource?.dispose());
        if (object instanceof InstancedMesh) {
            object.dispose();
        }
    });
}
