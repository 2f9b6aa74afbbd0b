// Starts the playground, and gives it what src/page.rs declares. The names that are not defined here are gl.js's.
"use strict";

const [message, focused, copied] = ["message", "focus", "copied"].map((id) => document.getElementById(id));

/** @param {string} cause */
function fail(cause) {
  cancelAnimationFrame(animation_frame_timeout);
  canvas.style.visibility = "hidden";
  message.textContent = `The playground could not start, or has stopped. ${cause}`;
  message.hidden = false;
}

/** @type {Record<string, (text: string) => void>} */
const writers = {
  address: (text) => history.replaceState(null, "", `#${text}`),
  description: (text) => (canvas.ariaLabel = text),
  controls: (text) => (canvas.dataset.controls = text),
  focus: (text) => (focused.textContent = text),
};

/** What each writer was last given. @type {Record<string, string>} */
const written = {};

importObject.page = {
  /** @type {(buffer: number) => number} */
  read_address: (buffer) =>
    new TextEncoder().encodeInto(location.hash.slice(1), new Uint8Array(wasm_memory.buffer, buffer, 64)).written,

  /** @type {(nameStart: number, nameLength: number, start: number, length: number) => void} */
  write(nameStart, nameLength, start, length) {
    const [name, text] = [UTF8ToString(nameStart, nameLength), UTF8ToString(start, length)];
    if (text !== written[name]) writers[name]((written[name] = text));
  },

  // `navigator.clipboard` needs HTTPS, which a phone that opens this from your computer does not have.
  /** @type {(start: number, length: number) => boolean} */
  copy_text(start, length) {
    copied.textContent = UTF8ToString(start, length);
    getSelection().selectAllChildren(copied);
    const hasCopied = document.execCommand("copy");
    copied.textContent = "";
    return hasCopied;
  },
};

/**
 * gl.js cancels Tab and the function keys, and hands every key to the playground.
 * @param {KeyboardEvent} event
 */
function leaveToBrowser(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key)) event.stopPropagation();

  // The playground sees this Tab too, and lets go of its focus.
  const lastVisited = written.controls?.trim().split("\n").at(event.shiftKey ? 0 : -1).split(" ").slice(4).join(" ");
  if (event.key === "Tab" && written.focus === lastVisited) event.preventDefault = () => {};
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl")) throw new Error("This browser has no WebGL, or it is turned off.");
  canvas.addEventListener("webglcontextlost", () => fail("The browser took WebGL away. Reload the page to go on."));
  // So that a drag which ends outside the window is still heard of.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  addEventListener("keydown", leaveToBrowser, { capture: true });

  // gl.js has a `load`, but that keeps its errors to itself.
  const response = await fetch("playground.wasm");
  if (!response.ok) throw new Error(`playground.wasm gave ${response.status}.`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  add_missing_functions_stabs(module);
  wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
  wasm_memory = wasm_exports.memory;
  message.hidden = true;
  wasm_exports.main();
}

addEventListener("error", (event) => fail(event.message));
start().catch((error) => fail(error.message));
