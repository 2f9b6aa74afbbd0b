// The playground in a real browser. The canvas says where its controls are, and its label says what it shows.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, describe, test } from "node:test";
import { chromium } from "playwright-core";

const target = new URL("../../target/", import.meta.url);
const server = createServer(async (request, response) => {
  const name = request.url.split("/").pop() || "index.html";
  await readFile(new URL(`web/${name}`, target)).then((file) => response.end(file), () => response.writeHead(404).end());
}).listen(0, "127.0.0.1");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const site = `http://127.0.0.1:${server.address().port}/`;
after(() => browser.close().finally(() => server.close()));

const sizes = {
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true },
  tall: { viewport: { width: 700, height: 1100 } },
  desktop: { viewport: { width: 800, height: 600 } },
};

async function open(t, size, address) {
  const context = await browser.newContext({ ...sizes[size], permissions: ["clipboard-read"] });
  t.after(() => context.close());
  const page = await context.newPage();
  const canvas = page.locator("canvas");
  const frames = (count) => page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
  const says = (pattern) => page.waitForFunction((it) => RegExp(it).test(glcanvas.ariaLabel), pattern.source);
  const controls = async () => (await canvas.getAttribute("data-controls")).trim().split("\n").map((line) => {
    const words = line.split(" ");
    const [x, y, width, height] = words.slice(0, 4).map(Number);
    return { x, y, width, height, name: words.slice(4).join(" ") };
  });
  const place = async (name, share = 0.5) => {
    const { x, y, width, height } = (await controls()).find((control) => control.name === name);
    return [x + width * share, y + height / 2];
  };
  const press = async (name, share) => {
    const at = await place(name, share);
    await (sizes[size].hasTouch ? page.touchscreen.tap(...at) : page.mouse.click(...at));
    await frames(3);
  };
  await page.goto(`${site}#${address}`);
  await says(/^(?!null)/);
  await frames(2);
  return { page, context, canvas, frames, says, controls, place, press, label: () => canvas.getAttribute("aria-label") };
}

for (const [size, { viewport, deviceScaleFactor = 1 }] of Object.entries(sizes)) {
  describe(size, () => {
    test("every tab is sharp, and has controls that a finger can hit", async (t) => {
      const { page, canvas, frames, controls, press } = await open(t, size, "");
      assert.equal(await canvas.evaluate((it) => it.width), viewport.width * deviceScaleFactor);
      for (const tab of ["Easings", "Timeline", "Springs", "Breaker", "Swarm"]) {
        await press(tab);
        await frames(tab === "Swarm" ? 2 : 12);
        await page.screenshot({ path: new URL(`screenshots/${size}-${tab}.png`, target).pathname });
        for (const { x, y, width, height, name } of await controls()) {
          const fits = x >= 0 && y >= 0 && x + width <= viewport.width + 0.01 && y + height <= viewport.height + 0.01;
          assert.ok(fits && Math.min(width, height) >= 44, `${tab}: ${name}`);
        }
      }
    });

    test("Play plays from either end of the timeline", async (t) => {
      const { says, press } = await open(t, size, "timeline");
      await press("Scrub", 0.99);
      await says(/Paused at 100%/);
      await press("Play");
      await says(/Running at \d?\d%/);
      await press("Scrub", 0.9);
      await press("Reverse");
      await press("Scrub", 0.01);
      await says(/Paused at 0%/);
      await press("Play");
      await says(/Running at [1-9]/);
    });

    test("a curve's line can be copied, and its address leads back to it", async (t) => {
      const { page, says, press } = await open(t, size, "");
      await press("InOutBack");
      await press("Copy the line");
      assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^anim\.play\(.*Easing::InOutBack\)\);$/);
      await page.reload();
      await says(/InOutBack/);
      await page.goto(`${site}#SPRINGS`);
      await says(/A spring/);
    });

    test("a paused game stays as it is through tabs and rewinds", async (t) => {
      const { page, context, frames, says, place, press, label } = await open(t, size, "breaker");
      await press("Serve");
      await says(/Playing/);
      await press("Pause");
      const paused = await label();
      for (const tab of ["Breaker", "Springs", "Breaker"]) await press(tab);
      assert.match(paused, /^Paused/);
      assert.equal(await label(), paused);

      if (sizes[size].hasTouch) {
        const [[x, y], device] = [await place("Hold to rewind"), await context.newCDPSession(page)];
        await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
        await frames(3);
        await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      } else {
        await page.keyboard.down("r");
        await frames(3);
        await page.keyboard.up("r");
      }
      await frames(3);
      const rewound = await label();
      await frames(5);
      assert.ok(rewound.startsWith("Paused") && rewound !== paused && rewound === (await label()), rewound);
    });
  });
}

test("nothing of the breaker shows above its field", async (t) => {
  const { page, frames, press, place } = await open(t, "tall", "breaker");
  const [, middle] = await place("Serve");
  const above = () => page.screenshot({ clip: { x: 0, y: 50, width: 700, height: middle - 250 - 50 } });
  const [waiting] = [await above(), await press("Pause"), await frames(40)];
  assert.ok(waiting.equals(await above()));
});

test("a drag that is released outside the window has ended", async (t) => {
  const { page, frames, place, label } = await open(t, "desktop", "timeline");
  const [x, y] = await place("Scrub");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await frames(2);
  await page.mouse.move(x, 900);
  await page.mouse.up();
  await page.mouse.move(100, y);
  await frames(3);
  assert.equal(await label(), "Paused at 50%");
});

test("a file that fails to load gives a message", async (t) => {
  for (const answer of [(route) => route.abort(), (route) => route.fulfill({ status: 404 }), (route) => route.fulfill({ body: "<html>" })]) {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.route("**/*.wasm", answer);
    await page.goto(site);
    await page.getByText("could not start").waitFor();
  }
});
