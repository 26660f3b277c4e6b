// The renderer, the camera and its controls, the sun and the sky.
import {
    BackSide,
    type Box3,
    BufferAttribute,
    Color,
    DirectionalLight,
    MOUSE,
    Mesh,
    MeshBasicMaterial,
    NeutralToneMapping,
    PMREMGenerator,
    PerspectiveCamera,
    Scene,
    Sphere,
    SphereGeometry,
    TOUCH,
    Vector3,
    WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const TOWARD_SUN = new Vector3(-0.66, 0.75, 0.42).normalize();
const TOWARD_CAMERA = new Vector3(0.42, 0.56, 0.72).normalize();
const SKY = {
    zenith: new Color("#8fb4e8"),
    horizon: new Color("#f4f1ea"),
    ground: new Color("#b8a68c"),
};
const SHADOW_SIDE = 2048;
const MOST_PIXEL_RATIO = 2;

/** Ink looks wet through what it reflects. */
function makeSky(renderer: WebGLRenderer) {
    const dome = new SphereGeometry(1, 16, 32);
    const heights = dome.getAttribute("position");
    const colors = new Float32Array(3 * heights.count);
    for (let index = 0; index < heights.count; index++) {
        const height = heights.getY(index);
        SKY.horizon
            .clone()
            .lerp(height > 0 ? SKY.zenith : SKY.ground, Math.sqrt(Math.abs(height)))
            .toArray(colors, 3 * index);
    }
    dome.setAttribute("color", new BufferAttribute(colors, 3));
    const sky = new Scene().add(
        new Mesh(dome, new MeshBasicMaterial({ vertexColors: true, side: BackSide })),
    );
    return new PMREMGenerator(renderer).fromScene(sky, 0, 0.1, 2, { size: 64 }).texture;
}

export class Stage {
    readonly renderer: WebGLRenderer;
    readonly scene = new Scene();
    readonly camera = new PerspectiveCamera(45);
    readonly controls: OrbitControls;
    readonly #sun = new DirectionalLight("#ffe9c9", 3);

    constructor(canvas: HTMLCanvasElement) {
        this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
        this.renderer.toneMapping = NeutralToneMapping;
        this.renderer.shadowMap.enabled = true;
        this.scene.environment = makeSky(this.renderer);
        this.scene.environmentIntensity = 0.7;
        this.#sun.castShadow = true;
        this.#sun.shadow.bias = -0.0004;
        this.#sun.shadow.mapSize.setScalar(SHADOW_SIDE);
        this.scene.add(this.#sun, this.#sun.target);
        this.controls = new OrbitControls(this.camera, canvas);
        this.controls.zoomToCursor = true;
        addEventListener("resize", () => this.#resize());
        this.#resize();
    }

    #resize(): void {
        this.renderer.setPixelRatio(Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
        this.renderer.setSize(innerWidth, innerHeight, false);
        this.camera.aspect = innerWidth / innerHeight;
        this.camera.updateProjectionMatrix();
    }

    /** Unless it is looking, the left button and one finger are for painting. */
    setLooking(looking: boolean): void {
        this.controls.mouseButtons = {
            LEFT: looking ? MOUSE.ROTATE : null,
            MIDDLE: MOUSE.PAN,
            RIGHT: looking ? MOUSE.PAN : MOUSE.ROTATE,
        };
        this.controls.touches = {
            ONE: looking ? TOUCH.ROTATE : null,
            TWO: looking ? TOUCH.DOLLY_PAN : TOUCH.DOLLY_ROTATE,
        };
    }

    /** Points the camera and the sun at a box, from so many of its radii away. */
    frame(bounds: Box3, radii: number): void {
        const { center, radius } = bounds.getBoundingSphere(new Sphere());
        const { camera, controls } = this;
        camera.position
            .copy(center)
            .addScaledVector(
                TOWARD_CAMERA,
                (radii * radius) / Math.min(Math.sqrt(camera.aspect), 1),
            );
        Object.assign(camera, { near: radius / 200, far: 50 * radius }).updateProjectionMatrix();
        controls.maxDistance = 10 * radius;
        controls.target.copy(center);
        controls.update();
        this.#sun.target.position.copy(center);
        this.#sun.position.copy(center).addScaledVector(TOWARD_SUN, 2 * radius);
        this.#sun.shadow.normalBias = (3 * radius) / SHADOW_SIDE;
        Object.assign(this.#sun.shadow.camera, {
            left: -radius,
            right: radius,
            bottom: -radius,
            top: radius,
            near: 0,
            far: 4 * radius,
        }).updateProjectionMatrix();
    }
}
