// Unpacks the program and starts it. miniquad's gl.js, which comes first, lends it WebGL.

/** For checking that this browser gives the desktop's bits. docs/page.md describes it. */
window.carom = {
  run(scene, seconds) {
    let outcome = { Err: "Carom is not running" };
    Object.assign(services, { sceneToRun: () => scene, ran: (it) => void (outcome = it) });
    enter(() => wasm_exports.carom_run(seconds));
    if (outcome.Err) throw new Error(outcome.Err);
    return outcome.Ok;
  },
};

function bytesIn(id) {
  const letters = atob(document.getElementById(id).textContent);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
}

/** Has unpack.rs do it. */
async function unpack() {
  const packed = bytesIn("program");
  const view = (start, length) => new Uint8Array(instance.exports.memory.buffer, start, length);
  let program;
  const { instance } = await WebAssembly.instantiate(bytesIn("unpacker"), {
    unpack: {
      packed_length: () => packed.length,
      copy_packed: (to) => view(to, packed.length).set(packed),
      deliver: (start, length) => (program = view(start, length).slice()),
    },
  });
  instance.exports.main();
  return program;
}

async function start() {
  if (!canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false })) {
    return stop("Carom needs WebGL 2, which this browser lacks or has switched off.");
  }
  const [program] = await Promise.all([unpack().then(WebAssembly.compile), findOpenTabs()]);

  // Events and frames are ours, and not those of gl.js.
  Object.assign(importObject.env, { run_animation_loop() {}, sapp_schedule_update() {} });
  window.wasm_exports = (await WebAssembly.instantiate(program, { ...importObject, carom: bridge })).exports;
  wasm_memory = wasm_exports.memory;
  frames.isRunning = document.getElementById("curtain").hidden = true;
  canvas.tabIndex = 0;
  if (window === top) canvas.focus();
  enter(() => wasm_exports.main());
  drawFrame();
}

start().catch((error) => {
  console.error(error);
  stop("Carom cannot start. This copy of the page is incomplete, or the browser is from before 2023.");
});
