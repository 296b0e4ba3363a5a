// When the program runs: a frame if there is something new to show, and its jobs in between.

const frames = { isRunning: false, isRequested: false, hasBacklog: false, timer: 0, jobTimer: 0 };

/** Covers the canvas with a message, for good. */
function stop(message) {
  frames.isRunning = false;
  Object.assign(document.getElementById("curtain"), { textContent: message, hidden: false });
}

/** After a fault the program's memory cannot be trusted, so it is never entered again. */
function enter(call) {
  try {
    if (frames.isRunning) return call();
  } catch (error) {
    console.error(error);
    stop("Carom has stopped on an internal error, or has run out of memory. " + adviceToReload());
  }
}

function redrawIn(milliseconds) {
  clearTimeout(frames.timer);
  if (milliseconds > 0) {
    frames.timer = setTimeout(redrawIn, milliseconds, 0);
  } else if (!frames.isRequested) {
    frames.isRequested = true;
    requestAnimationFrame(() => {
      frames.isRequested = false;
      drawFrame();
    });
  }
}

function drawFrame() {
  enter(() => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      wasm_exports.resize(width, height);
    }
    wasm_exports.frame();
    workSoon();
  });
}

/**
 * Deals with all input within the browser's event. Only there may a page use the clipboard, show a
 * file chooser or a keyboard, or fill the screen.
 */
function answerAtOnce() {
  // A field gets the keyboard one frame after the click on it.
  const isTouched = fingers.wereLast;
  do drawFrame();
  while (frames.isRunning && frames.hasBacklog);
  if (isTouched) drawFrame();
}

/** Unlike a timer, a message is not slowed down while the tab is hidden. */
const workSoon = (() => {
  const channel = new MessageChannel();
  let isPosted = false;
  channel.port1.onmessage = () => {
    isPosted = false;
    const wait = enter(() => wasm_exports.carom_work());
    clearTimeout(frames.jobTimer);
    if (wait === 0) workSoon();
    if (wait > 0) frames.jobTimer = setTimeout(workSoon, wait);
  };
  return () => {
    if (!isPosted) channel.port2.postMessage(null);
    isPosted = true;
  };
})();

Object.assign(services, {
  redrawIn,
  endFrame({ cursor, typingAt, hasBacklog, nextFrameIn }) {
    canvas.style.cursor = { "pointing-hand": "pointer", "resize-vertical": "ns-resize" }[cursor] ?? "default";
    canvas.style.cursor = cursor;
    frames.hasBacklog = hasBacklog;
    offerKeyboard(typingAt);
    if (nextFrameIn !== null) redrawIn(nextFrameIn);
  },
});

addEventListener("resize", () => redrawIn(0));
canvas.addEventListener("webglcontextlost", () => {
  enter(() => wasm_exports.carom_catch_up());
  stop("The browser has taken away Carom's graphics. " + adviceToReload());
});
