// Serves the page, and the one world that all pages paint.
// usage: node server.mjs [PORT]
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { Server } from "inkfield";
import sirv from "sirv";
import { WebSocketServer } from "ws";
import { TEAMS, createLevel } from "./level.mjs";

const TICK_SECONDS = 1 / 30;
const MOST_REQUEST_BYTES = 1 << 16;
const POLICY_VIOLATION = 1008;

const { world } = await createLevel();
const server = new Server(world, { maxRadius: 2 });
const pages = createServer(sirv(fileURLToPath(new URL(".", import.meta.url)), { dev: true }));
let joined = 0;

new WebSocketServer({ server: pages, maxPayload: MOST_REQUEST_BYTES }).on(
    "connection",
    (socket) => {
        const layer = TEAMS[joined++ % TEAMS.length];
        const peer = server.connect(socket, { layers: [layer], mayErase: false });
        // The game's own messages are text, and Inkfield's are bytes.
        socket.send(layer);
        socket.on("message", (/** @type {Buffer} */ message) => {
            try {
                peer.receive(message);
            } catch (error) {
                console.warn(`A page was dropped: ${error}`);
                socket.close(POLICY_VIOLATION);
            }
        });
        socket.on("error", (error) => console.warn(`A connection failed: ${error}`));
        socket.on("close", () => peer.remove());
    },
);

setInterval(() => {
    server.advance(TICK_SECONDS);
    world.update(TICK_SECONDS);
}, 1000 * TICK_SECONDS);

pages.listen(Number(process.argv[2] ?? 8080), "127.0.0.1", () => {
    const { port } = /** @type {import("node:net").AddressInfo} */ (pages.address());
    console.log(`Open this in two windows: http://127.0.0.1:${port}/`);
});
