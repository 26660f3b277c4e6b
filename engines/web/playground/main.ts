// The playground: joins the page's controls to a game.
import { createWorld } from "inkfield";
import { builtinModel } from "inkfield/three";
import { Box3 } from "three";
import { Game } from "./game.js";
import { type Level, castShadows, freeLevel, makeLevel, readModel } from "./level.js";
import { complain, download, page, say } from "./page.js";
import { Palette } from "./palette.js";
import { watchPointer } from "./pointer.js";
import { Shelf } from "./shelf.js";
import { Stage } from "./stage.js";

const TYPING_MILLISECONDS = 400;
const LONGEST_FRAME_SECONDS = 0.25;
const MOST_FILE_BYTES = 1 << 29;
const HINT =
    "Drag to paint. Turn with the right button or two fingers. Drop a .glb to paint your own level.";

const stage = new Stage(page.view);
const palette = new Palette(page.tools, () => stage.setLooking(palette.tool === "look"));
const shelf = new Shelf();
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
    const world = await createWorld(text, { stamps: shelf.stamps });
    start(new Game(stage, world, level, shelf.assetsFor(world)));
    config = text;
}

/** Returns whether it was accepted. */
function applyConfig(): boolean {
    try {
        game.world.configure(page.config.value, { stamps: shelf.stamps });
        config = page.config.value;
        game.ink.setAssets(shelf.assetsFor(game.world));
        palette.rebuild(game.world);
        const { missing } = game.ink;
        say(
            missing.length > 0
                ? `Applied. Drop these files on the page: ${missing.join(", ")}`
                : "Applied.",
            page.verdict,
        );
        return true;
    } catch (error) {
        complain(error, "", page.verdict);
        page.verdict.append(
            /while the world is running/.test(String(error)) ? ". Start over takes it." : "",
        );
        return false;
    }
}

function showEditor(shown: boolean): void {
    page.editor.hidden = !shown;
    page.edit.ariaPressed = String(shown);
}

/** In the order in which they are opened: each kind may name those before it, or need them. */
const KINDS = ["image", "config", "model", "save"] as const;

function kindOf({ name, type }: File): (typeof KINDS)[number] {
    if (/\.(ya?ml|json)$/i.test(name)) {
        return "config";
    }
    return type.startsWith("image/") ? "image" : /\.(glb|gltf)$/i.test(name) ? "model" : "save";
}

/** Returns a remark. */
async function open(file: File): Promise<string> {
    const kind = kindOf(file);
    if (file.size > MOST_FILE_BYTES) {
        throw new Error(`it is over ${MOST_FILE_BYTES >> 20} MiB`);
    } else if (kind === "save") {
        return game.world.load(await file.arrayBuffer()).message;
    } else if (kind === "config") {
        page.config.value = await file.text();
        showEditor(true);
    } else if (kind === "image") {
        await shelf.addImage(file);
    } else if (shelf.isMeshOf(game.world, file)) {
        shelf.addMesh(file, (await readModel(file, stage.renderer)).scene);
    } else {
        await play(makeLevel(file.name, await readModel(file, stage.renderer)), config);
        return game.level.remark ?? "";
    }
    if (!applyConfig() && kind === "config") {
        throw new Error("it is in the editor, but was not applied");
    }
    return "";
}

let opening = Promise.resolve();

/** Each drop waits for the last. */
function openAll(list: FileList | null | undefined): void {
    const files = Array.from(list ?? []).sort(
        (first, second) => KINDS.indexOf(kindOf(first)) - KINDS.indexOf(kindOf(second)),
    );
    opening = opening.then(async () => {
        for (const file of files) {
            say(`Reading ${file.name}…`);
            try {
                say(`Opened ${file.name}. ${await open(file)}`);
            } catch (error) {
                return complain(error, file.name);
            }
        }
    });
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
    page.files.onchange = () => {
        openAll(page.files.files);
        page.files.value = "";
    };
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
                    openAll(event.type === "drop" ? event.dataTransfer.files : null);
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
            {},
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
