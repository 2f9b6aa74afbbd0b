// Starts the playground, and gives it what src/page.rs declares. The names that are not defined here are gl.js's.
"use strict";

const message = document.getElementById("message");

/** @param {unknown} cause */
function fail(cause) {
  message.textContent = `The playground could not start, or has stopped: ${cause}`;
  message.hidden = false;
}

/** @type {Array<(text: string) => void>} */
const writers = [
  (address) => history.replaceState(null, "", `#${address}`),
  (description) => canvas.setAttribute("aria-label", description),
  (controls) => (canvas.dataset.controls = controls),
];

/** @type {string[]} */
const written = [];

async function start() {
  importObject.page = {
    /** @type {(buffer: number) => number} */
    read_address: (buffer) =>
      new TextEncoder().encodeInto(location.hash.slice(1), new Uint8Array(wasm_memory.buffer, buffer, 64)).written,
    /** @type {(what: number, start: number, length: number) => void} */
    write(what, start, length) {
      const text = UTF8ToString(start, length);
      if (text !== written[what]) writers[what]((written[what] = text));
      message.hidden = true;
    },
  };

  // gl.js only remembers the text, until the browser asks for something to copy.
  const remember = importObject.env.sapp_set_clipboard;
  /** @type {(start: number, length: number) => void} */
  importObject.env.sapp_set_clipboard = (start, length) => {
    remember(start, length);
    document.execCommand("copy");
  };
  // So that a drag which ends outside the window is still heard of.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));

  // gl.js has a `load`, but that keeps its errors to itself.
  const response = await fetch("playground.wasm");
  if (!response.ok) throw new Error(`playground.wasm gave ${response.status}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  add_missing_functions_stabs(module);
  wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
  wasm_memory = wasm_exports.memory;
  wasm_exports.main();
}

addEventListener("error", (event) => fail(event.message));
start().catch(fail);
