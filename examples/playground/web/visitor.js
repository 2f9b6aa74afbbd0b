// Serves the built playground, and opens it in Chromium. The canvas says where its controls are and what it shows.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number, name: string }} Control */

export const target = new URL("../../../target/", import.meta.url);
const server = createServer(async (request, response) => {
  const name = request.url.split("/").pop() || "index.html";
  await readFile(new URL(`web/${name}`, target)).then((file) => response.end(file), () => response.writeHead(404).end());
}).listen(0, "127.0.0.1");
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
export const site = `http://127.0.0.1:${server.address().port}/`;
after(() => browser.close().finally(() => server.close()));

export const sizes = {
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true },
  sideways: { viewport: { width: 667, height: 375 }, hasTouch: true },
  narrow: { viewport: { width: 320, height: 568 }, hasTouch: true },
  desktop: { viewport: { width: 800, height: 600 } },
};

/**
 * Opens the playground for the length of a test.
 * @param {import("node:test").TestContext} t
 * @param {keyof typeof sizes} size
 * @param {string} address
 */
export async function visit(t, size, address) {
  const context = await browser.newContext({ ...sizes[size], permissions: ["clipboard-read"] });
  t.after(() => context.close());
  const page = await context.newPage();
  const [canvas, device] = [page.locator("canvas"), await context.newCDPSession(page)];

  /** @type {(count: number) => Promise<void>} */
  const frames = (count) => page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

  /** @type {() => Promise<string>} */
  const label = () => canvas.getAttribute("aria-label");

  /** Waits for the label to match. @type {(pattern: RegExp) => Promise<unknown>} */
  const says = (pattern) => page.waitForFunction((it) => RegExp(it).test(glcanvas.ariaLabel), pattern.source);

  /** @type {() => Promise<Control[]>} */
  const controls = async () => (await canvas.getAttribute("data-controls")).trim().split("\n").map((line) => {
    const words = line.split(" ");
    const [x, y, width, height] = words.slice(0, 4).map(Number);
    return { x, y, width, height, name: words.slice(4).join(" ") };
  });

  /** @type {() => Promise<string[]>} */
  const names = async () => (await controls()).map((control) => control.name);

  /** The point that is a share of the way across a control. @type {(name: string, share?: number) => Promise<Point>} */
  const place = async (name, share = 0.5) => {
    const { x, y, width, height } = (await controls()).find((control) => control.name.startsWith(name));
    return { x: x + width * share, y: y + height / 2 };
  };

  /** @type {(name: string, share?: number) => Promise<void>} */
  const press = async (name, share) => {
    const { x, y } = await place(name, share);
    await (sizes[size].hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    await frames(3);
  };

  /** @type {(phase: "Start" | "Move" | "End" | "Cancel", ...fingers: Point[]) => Promise<unknown>} */
  const touch = (phase, ...fingers) =>
    device.send("Input.dispatchTouchEvent", { type: `touch${phase}`, touchPoints: fingers.map((at, id) => ({ ...at, id })) });

  /** @type {(key: string) => Promise<void>} */
  const type = (key) => page.keyboard.press(key).then(() => frames(3));

  await page.goto(`${site}#${address}`);
  await says(/^(?!null)/);
  await frames(2);
  return { page, canvas, frames, label, says, controls, names, place, press, touch, type };
}
