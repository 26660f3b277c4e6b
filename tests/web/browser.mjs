// Headless Chromium, and a server for the project's files on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { chromium } from "playwright-core";
import sirv from "sirv";

const found = execFileSync("sh", ["-c", 'command -v "$0"', process.env.CHROMIUM ?? "chromium"], {
    encoding: "utf8",
});
const browser = await chromium.launch({
    executablePath: found.trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const server = createServer(sirv("..", { dev: true })).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
after(async () => {
    await browser.close();
    server.close();
});

/** Any error, warning of WebGL's or request to another host fails `assertQuiet`. */
export async function openPage(url, options = {}) {
    const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...options });
    const address = new URL(url, origin);
    const complaints = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on(
        "console",
        (message) =>
            (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text())) &&
            complaints.push(message.text()),
    );
    page.on(
        "request",
        (request) =>
            /^http/.test(request.url()) &&
            !request.url().startsWith(address.origin) &&
            complaints.push(request.url()),
    );
    await page.goto(address.href);
    return Object.assign(page, {
        assertQuiet: () => assert.equal(complaints.splice(0)[0], undefined),
    });
}
