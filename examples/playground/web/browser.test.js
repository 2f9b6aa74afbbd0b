// The playground in a real browser.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as idle } from "node:timers/promises";
import { browser, site, sizes, target, visit } from "./visitor.js";

const TABS = ["Easings", "Timeline", "Springs", "Breaker", "Swarm"];
// The width of a letter in the smallest text.
const LETTER = 12 * 0.602;

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const paddle = (label) => Number(/paddle is at (\d+)/.exec(label)[1]);
const ball = (label) => /ball at (\d+, \d+)/.exec(label)[1];

for (const [size, { viewport, deviceScaleFactor = 1 }] of Object.entries(sizes)) {
  describe(size, () => {
    test("every tab is sharp, and its controls can be hit and read", async (t) => {
      const { page, canvas, frames, controls, press } = await visit(t, size, "");
      assert.equal(await canvas.evaluate((it) => it.width), viewport.width * deviceScaleFactor);
      for (const tab of TABS) {
        await press(tab);
        await frames(tab === "Swarm" ? 2 : 12);
        await page.screenshot({ path: new URL(`screenshots/${size}-${tab}.png`, target).pathname });
        const all = await controls();
        for (const { x, y, width, height, name } of all) {
          const fits = x >= 0 && y >= 0 && x + width <= viewport.width + 0.01 && y + height <= viewport.height + 0.01;
          assert.ok(fits && Math.min(width, height) >= 44 && name.length * LETTER <= width, `${tab}: ${name}`);
          const overlaps = (it) =>
            Math.min(it.x + it.width - x, x + width - it.x, it.y + it.height - y, y + height - it.y) > 0.01;
          assert.deepEqual(all.filter(overlaps).map((it) => it.name), [name]);
        }
      }
    });

    test("every curve can be reached, on a card that is tall enough for its shape", async (t) => {
      const { controls, names, press } = await visit(t, size, "");
      const curves = new Set();
      for (let page = 0; page < 4; page++) {
        for (const { name, height } of await controls()) {
          if (/^(In|Out|Linear|There)/.test(name) && height >= 72) curves.add(name);
        }
        if ((await names()).some((name) => name.startsWith("More"))) await press("More");
      }
      assert.equal(curves.size, 32);
    });
  });
}

describe("easings", () => {
  test("a finger that is held on Copy after 6 s idle copies the line", async (t) => {
    const { page, names, place, touch } = await visit(t, "narrow", "easings/InOutBack");
    const button = await place("Copy the line");
    // Whatever a test asks of the page counts as a user's gesture for 5 s, so it asks nothing until the copy is over.
    await idle(6000);
    await touch("Start", button);
    await idle(700);
    await touch("End");
    await idle(700);
    assert.ok((await names()).includes("Copied"));
    assert.equal(await clipboard(page), "anim.play(prop!(Game.ball.y).to(104.0, secs(1.6)).ease(Easing::InOutBack));");
  });

  test("the button says when the browser refuses, and forgets when another curve is picked", async (t) => {
    const { page, names, press } = await visit(t, "desktop", "");
    await press("Copy the line");
    assert.ok((await names()).includes("Copied"));
    await press("InQuad");
    await page.evaluate(() => void (document.execCommand = () => false));
    await press("Copy the line");
    assert.ok((await names()).includes("Could not copy"));
  });

  test("the curve is kept through another tab and a reload", async (t) => {
    const { page, says, names, press } = await visit(t, "narrow", "easings/InOutBack");
    await press("Springs");
    await page.reload();
    await says(/A spring/);
    await press("Easings");
    await says(/InOutBack/);
    assert.ok((await names()).includes("InOutBack"));
    await page.goto(`${site}#BREAKER`);
    await says(/Ready to serve/);
  });
});

describe("timeline", () => {
  test("it plays from either end, either way", async (t) => {
    const { says, press } = await visit(t, "sideways", "timeline");
    for (const [share, button, going] of [
      [0.99, "Play", /Running at [0-4]?\d%/],
      [0.01, "Reverse", /Running at [5-9]\d%/],
      [0.99, "Forward", /Running at [0-4]?\d%/],
    ]) {
      await press("Scrub", share);
      await says(share > 0.5 ? /Paused at 100%/ : /Paused at 0%/);
      await press(button);
      await says(going);
    }
  });

  test("a drag that is released outside the window has ended", async (t) => {
    const { page, frames, place, label } = await visit(t, "desktop", "timeline");
    const { x, y } = await place("Scrub");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await frames(2);
    await page.mouse.move(x, 900);
    await page.mouse.up();
    await page.mouse.move(100, y);
    await frames(3);
    assert.equal(await label(), "Paused at 50%");
  });
});

test("a bouncy spring stays in its pane", async (t) => {
  const { page, frames, press } = await visit(t, "desktop", "springs");
  const gap = () => page.screenshot({ clip: { x: 396, y: 60, width: 8, height: 400 } });
  const empty = await gap();
  await press("0.75");
  await page.mouse.move(394, 250);
  for (let look = 0; look < 8; look++) {
    await frames(3);
    assert.ok(empty.equals(await gap()));
  }
});

describe("breaker", () => {
  test("a drag aims, and a tap serves from there", async (t) => {
    const { frames, label, says, place, press, touch } = await visit(t, "narrow", "breaker");
    await touch("Start", await place("Serve"));
    await touch("Move", await place("Serve", 0.25));
    await touch("End");
    await frames(3);
    assert.match(await label(), /^Ready to serve.*paddle is at 300$/);
    await press("Serve", 0.9);
    await says(/^Playing.*paddle is at 300$/);
  });

  test("one finger rewinds while another moves the paddle, until the touch is cancelled", async (t) => {
    const { frames, label, place, press, touch } = await visit(t, "narrow", "breaker");
    await press("Serve");
    await frames(30);
    await press("Pause");
    const [paused, rewind, left, right] = [await label(), await place("Hold"), await place("Paddle", 0.25), await place("Paddle", 0.75)];
    await touch("Start", rewind, left);
    await touch("Move", rewind, right);
    await frames(2);
    await touch("Cancel");
    await frames(2);
    const rewound = await label();
    assert.ok(ball(rewound) !== ball(paused) && paddle(rewound) === 660, rewound);
    await frames(5);
    assert.equal(await label(), rewound);
  });

  test("a paused game stays as it is through other tabs, and offers to resume", async (t) => {
    const { says, names, press, label } = await visit(t, "narrow", "breaker");
    await press("Serve");
    await press("Pause");
    const paused = await label();
    for (const tab of ["Springs", "Breaker"]) await press(tab);
    assert.ok(paused.startsWith("Paused") && paused === (await label()));
    assert.deepEqual(await names(), [...TABS, "Paddle", "Resume", "Hold to rewind"]);
    await press("Resume");
    await says(/^Playing/);
  });

  test("nothing shows above its field", async (t) => {
    const { page, frames, press, place } = await visit(t, "phone", "breaker");
    const { y } = await place("Serve");
    const above = () => page.screenshot({ clip: { x: 0, y: 50, width: 390, height: y - 140 - 50 } });
    const waiting = await above();
    await press("Pause");
    await frames(20);
    assert.ok(waiting.equals(await above()));
  });
});

describe("keyboard", () => {
  test("Tab visits every control, and then leaves the canvas", async (t) => {
    const { page, canvas, names, type } = await visit(t, "narrow", "");
    for (const digit of "1234") {
      await canvas.focus();
      await type(digit);
      for (const name of await names()) {
        await type("Tab");
        assert.equal(await page.textContent("#focus"), name);
      }
      await type("Tab");
      assert.ok(await page.evaluate(() => document.activeElement !== glcanvas));
    }
  });

  test("keys work the controls", async (t) => {
    const { page, says, type } = await visit(t, "desktop", "");
    for (const key of ["Shift+Tab", "Shift+Tab", "Enter", "Tab", "Space"]) await type(key);
    assert.match(await clipboard(page), /ThereAndBack/);
    for (const [digit, key, result] of [["2", "ArrowRight", /Paused/], ["3", "ArrowLeft", /at [0-4]?\d%, 50%/], ["4", "p", /Paused/]]) {
      await type(digit);
      await type(key);
      await says(result);
    }
  });

  test("the browser's own keys are left alone", async (t) => {
    const { page, label, type } = await visit(t, "desktop", "springs");
    await page.evaluate(() => addEventListener("keydown", (event) => (window.last = event), true));
    for (const key of ["Control+2", "Meta+2", "Alt+2", "Alt+ArrowUp", "F6"]) {
      await type(key);
      assert.match(await label(), /^A spring.*50%, 50%/, key);
      assert.equal(await page.evaluate(() => last.defaultPrevented), false, key);
    }
  });
});

describe("a plain message", () => {
  test("for a file that fails to load", async (t) => {
    for (const answer of [(route) => route.abort(), (route) => route.fulfill({ status: 404 }), (route) => route.fulfill({ body: "<html>" })]) {
      const page = await browser.newPage();
      t.after(() => page.close());
      await page.route("**/*.wasm", answer);
      await page.goto(site);
      await page.getByText("could not start").waitFor();
    }
  });

  test("for WebGL that is missing", async (t) => {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(site);
    await page.getByText("has no WebGL").waitFor();
  });

  test("for WebGL that is lost", async (t) => {
    const { page, frames } = await visit(t, "narrow", "");
    await page.evaluate(() => gl.getExtension("WEBGL_lose_context").loseContext());
    await frames(5);
    await page.getByText("Reload the page").waitFor();
  });
});
