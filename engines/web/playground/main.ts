// The playground: joins the page's controls to a game.
import { type Stamp, createWorld } from "inkfield";
import { builtinModel } from "inkfield/three";
import { Box3, type Object3D } from "three";
import { Game } from "./game.js";
import { type Level, castShadows, freeLevel, makeLevel, readModel } from "./level.js";
import { complain, download, page, say } from "./page.js";
import { Palette } from "./palette.js";
import { watchPointer } from "./pointer.js";
import { Stage } from "./stage.js";
import { readImage } from "./image.js";

const TYPING_MILLISECONDS = 400;
const LONGEST_FRAME_SECONDS = 0.25;
const MOST_FILE_BYTES = 1 << 29;
const HINT =
    "Drag to paint. Turn with the right button or two fingers. Drop a .glb to paint your own level.";

const stage = new Stage(page.view);
const palette = new Palette(page.tools, () => stage.setLooking(palette.tool === "look"));
/** Dropped files that the configuration may name. */
const assets = {
    meshes: Object.create(null) as Record<string, Object3D>,
    images: Object.create(null) as Record<string, ImageBitmap>,
    stamps: Object.create(null) as Record<string, Stamp>,
};
let game: Game;
/** The last configuration that was accepted. */
let config = "";

const radius = (): number => game.usualRadius * 2 ** page.size.valueAsNumber;

function start(next: Game): void {
    const last: Game | undefined = game;
    game = next;
    last?.dispose();
    if (last?.level !== next.level) {
        if (last) {
            freeLevel(last.level);
        }
        castShadows(next.level);
        stage.scene.add(next.level.root);
        stage.frame(next.level.bounds, next.level.distance);
    }
    page.level.textContent = next.level.name;
    palette.rebuild(next.world);
    // For the browser's console.
    Object.assign(globalThis, { playground: next });
}

async function play(level: Level, text: string): Promise<void> {
    start(new Game(stage, await createWorld(text, { stamps: assets.stamps }), level, assets));
    config = text;
}

function applyConfig(): void {
    try {
        game.world.configure(page.config.value, { stamps: assets.stamps });
        config = page.config.value;
        palette.rebuild(game.world);
        const { missing } = game.ink;
        say(
            missing.length > 0
                ? `Applied. Drop these files on the page: ${missing.join(", ")}`
                : "Applied.",
            page.verdict,
        );
    } catch (error) {
        complain(error, "", page.verdict);
    }
}

function showEditor(shown: boolean): void {
    page.editor.hidden = !shown;
    page.edit.ariaPressed = String(shown);
}

async function open(file: File): Promise<string> {
    if (file.size > MOST_FILE_BYTES) {
        throw new Error(`it is over ${MOST_FILE_BYTES >> 20} MiB`);
    }
    if (/\.(ya?ml|json)$/i.test(file.name)) {
        page.config.value = await file.text();
        showEditor(true);
    } else if (file.type.startsWith("image/")) {
        ({ image: assets.images[file.name], stamp: assets.stamps[file.name] } =
            await readImage(file));
    } else if (!/\.(glb|gltf)$/i.test(file.name)) {
        return game.world.load(await file.arrayBuffer()).message;
    } else if (game.world.view.files.meshes.includes(file.name)) {
        assets.meshes[file.name] = (await readModel(file, stage.renderer)).scene;
    } else {
        await play(makeLevel(file.name, await readModel(file, stage.renderer)), config);
        return game.level.remark ?? "";
    }
    game.ink.setAssets(assets);
    applyConfig();
    return "";
}

/** A save goes last, since a level starts bare. */
async function openAll(files: FileList | null | undefined): Promise<void> {
    const isSave = ({ name }: File) => Number(/\.snapshot$/i.test(name));
    for (const file of Array.from(files ?? []).sort(
        (first, second) => isSave(first) - isSave(second),
    )) {
        say(`Reading ${file.name}…`);
        try {
            say(`Opened ${file.name}. ${await open(file)}`);
        } catch (error) {
            return complain(error, file.name);
        }
    }
}

/** Shows what goes wrong. */
function guarded<Arguments extends unknown[]>(action: (...values: Arguments) => unknown) {
    return async (...values: Arguments): Promise<void> => {
        try {
            await action(...values);
        } catch (error) {
            complain(error);
        }
    };
}

function listen(): void {
    let typing = 0;
    page.config.oninput = () => {
        clearTimeout(typing);
        typing = window.setTimeout(applyConfig, TYPING_MILLISECONDS);
    };
    page.edit.onclick = () => showEditor(page.editor.hidden !== false);
    page.open.onclick = () => page.files.click();
    page.files.onchange = () => openAll(page.files.files).then(() => (page.files.value = ""));
    page.save.onclick = guarded(() =>
        download(`${game.level.name.replace(/\.\w+$/, "")}.snapshot`, game.world.save()),
    );
    page.spray.onclick = guarded(() => game.spray(radius()));
    page.restart.onclick = guarded(() => play(game.level, page.config.value).then(applyConfig));
    document.ondragover =
        document.ondragleave =
        document.ondrop =
            (event) => {
                if (event.dataTransfer?.types.includes("Files")) {
                    event.preventDefault();
                    document.body.classList.toggle("dragging", event.type === "dragover");
                    void openAll(event.type === "drop" ? event.dataTransfer.files : null);
                }
            };
    watchPointer(
        page.view,
        guarded(
            (point) =>
                palette.tool !== "look" && game.paint(point, { ...palette.tool, radius: radius() }),
        ),
    );
}

async function begin(): Promise<void> {
    const world = await createWorld("builtin:demo");
    config = page.config.value = world.builtin.config("builtin:demo");
    const root = builtinModel(world, "builtin:arena");
    start(
        new Game(
            stage,
            world,
            { name: "arena", root, bounds: new Box3().setFromObject(root), distance: 1.15 },
            assets,
        ),
    );
    stage.camera.updateMatrixWorld();
    game.spray(radius());
    listen();
    say(HINT);
    let last = performance.now();
    stage.renderer.setAnimationLoop(
        guarded(() => {
            const now = performance.now();
            game.draw(Math.min((now - last) / 1000, LONGEST_FRAME_SECONDS));
            palette.showScores(game.world);
            last = now;
        }),
    );
}

void guarded(begin)();
