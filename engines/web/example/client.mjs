// The page: it paints where the pointer is, and follows the server's world.
import { Client } from "inkfield";
import {
    Color,
    DirectionalLight,
    HemisphereLight,
    PerspectiveCamera,
    Raycaster,
    Vector2,
    WebGLRenderer,
} from "three";
import { TEAMS, createLevel } from "./level.mjs";

const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const renderer = new WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const { world, scene, arena, ink } = await createLevel(renderer);
const sun = new DirectionalLight("white", 2);
sun.position.set(-2, 3, 1);
scene.add(sun, new HemisphereLight("#cfe4ff", "#6b6055", 1.5));
scene.background = new Color("#9cc2ea");
const camera = new PerspectiveCamera(45, 1, 0.5, 200);
camera.position.set(0, 24, 30);
camera.lookAt(0, 0, 2);

const socket = new WebSocket(`ws://${location.host}`);
socket.binaryType = "arraybuffer";
const client = new Client(world, socket);
let layer = "";
socket.addEventListener("message", ({ data }) => {
    if (typeof data === "string") {
        layer = data;
    } else {
        client.receive(data);
    }
});

const raycaster = new Raycaster();
renderer.domElement.addEventListener("pointerdown", shoot);
renderer.domElement.addEventListener("pointermove", shoot);
/** @param {PointerEvent} event */
function shoot({ buttons, clientX, clientY }) {
    if (buttons && client.status.link === "joined") {
        raycaster.setFromCamera(
            new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight),
            camera,
        );
        const [hit] = raycaster.intersectObject(arena);
        if (hit) {
            ink.paint(hit, { layer, radius: 1.5 });
        }
    }
}

onresize = resize;
resize();
function resize() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}

let last = performance.now();
renderer.setAnimationLoop(() => {
    const seconds = (performance.now() - last) / 1000;
    last += 1000 * seconds;
    const open = socket.readyState === WebSocket.OPEN;
    if (open) {
        client.advance(seconds);
    }
    const scores = TEAMS.map((team) => `${team} ${client.status.score.owned[team].toFixed(0)} m²`);
    output.textContent = open ? `You are ${layer}. ${scores.join(", ")}` : "Not connected";
    ink.update(seconds, camera);
    renderer.render(scene, camera);
});
