// The WebSocket example: its server in Node, with one client in Node and one in the browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Client } from "inkfield";
import { WebSocket } from "ws";
import { createLevel } from "../level.mjs";
import { openPage } from "./browser.mjs";
import { at } from "./fixtures.mjs";

test(
    "a page and a program see each other's paint, and a bad client harms neither",
    { timeout: 120_000 },
    async (context) => {
        const server = spawn(process.execPath, ["../server.mjs", "0"], {
            stdio: ["ignore", "pipe", "ignore"],
            timeout: 120_000,
        });
        context.after(() => server.kill());
        const [address] = /http\S+/.exec(await once(server.stdout, "data"));

        const { world } = await createLevel();
        const socket = new WebSocket(address);
        const client = new Client(world, socket);
        socket.on("message", (message, binary) => binary && client.receive(message));
        await once(socket, "open");
        async function until(done) {
            while (!done() && !context.signal.aborted) {
                client.advance(0.02);
                await setTimeout(20);
            }
        }
        await until(() => client.status.link === "joined");
        assert.ok(
            world.paint({
                kind: "ray",
                layer: "magenta",
                radius: 1.5,
                position: at(5, 20, 5),
                direction: at(0, -1, 0),
            }).accepted,
        );
        await until(() => client.status.predictions === 0);

        const page = await openPage(address, { viewport: { width: 240, height: 160 } });
        await page.getByText(/You are azure\. magenta [1-9]/).waitFor();
        const rude = new WebSocket(address);
        await once(rude, "open");
        rude.send("nonsense");
        assert.equal((await once(rude, "close"))[0], 1008);

        await page.mouse.click(120, 110);
        await until(() => world.coverage().owned.azure > 0);
        client.sync();
        await until(() => client.status.synced);
        assert.ok(world.coverage().owned.azure > 2 && world.coverage().owned.magenta > 2);
        page.assertQuiet();
        socket.close();
    },
);
