// The mouse, and fingers. One finger acts as the mouse, and two pinch.

/** In pixels. A finger that has moved less is still tapping or holding. */
const FINGER_SLACK = 8;
/** In milliseconds. A finger that lies still for so long is a right click. */
const LONG_PRESS = 500;
/** A notch of the wheel is about 100 pixels to a browser, and 40 points to the desktop program. */
const SCROLL_SCALE = 0.4;
const PIXELS_PER_LINE = 33;
/** What a trackpad's pinch scrolls to magnify by e. */
const PINCH_PIXELS = 100;
const [PRIMARY, SECONDARY] = [0, 2];

const placeOf = (event) => [event.clientX, event.clientY];
const button = (at, which, down) => ({ button: { at, button: which, down, held } });
const touch = (event, phase) => ({ touch: { id: event.pointerId, phase, at: placeOf(event) } });

/**
 * `first` is the finger that stands for the mouse. It presses only once it moves or lifts, since
 * the start of a pinch must not drop a ball or draw a line.
 */
const fingers = { down: new Set(), first: null, wereLast: false };
const buttonsDown = new Set();

function dropFirstFinger() {
  clearTimeout(fingers.first?.timer);
  if (fingers.first?.isPressed) send(button(fingers.first.at, PRIMARY, false));
  fingers.first = null;
}

function pressFirstFinger() {
  clearTimeout(fingers.first.timer);
  fingers.first.isPressed = true;
  send(button(fingers.first.at, PRIMARY, true));
}

function onFinger(event) {
  const [at, { first }] = [placeOf(event), fingers];
  const isFirst = first?.id === event.pointerId;
  if (event.type === "pointerdown") {
    dropFirstFinger();
    fingers.down.add(event.pointerId);
    if (fingers.down.size === 1) {
      const holdOn = () => {
        fingers.first = null;
        send(button(at, SECONDARY, true), button(at, SECONDARY, false));
      };
      fingers.first = { id: event.pointerId, at, isPressed: false, timer: setTimeout(holdOn, LONG_PRESS) };
      send({ move: at });
    }
    send(touch(event, "start"));
  } else if (event.type === "pointermove") {
    send(touch(event, "move"));
    if (!isFirst) return;
    if (!first.isPressed && Math.hypot(at[0] - first.at[0], at[1] - first.at[1]) > FINGER_SLACK) pressFirstFinger();
    if (first.isPressed) send({ move: (first.at = at) });
  } else {
    if (isFirst && !first.isPressed && event.type === "pointerup") pressFirstFinger();
    if (isFirst) dropFirstFinger();
    fingers.down.delete(event.pointerId);
    send(touch(event, "end"));
    answerAtOnce();
    if (fingers.down.size === 0) send({ gone: null });
  }
}

function onMouse(event) {
  const at = placeOf(event);
  // A freehand path needs every place that the pointer has passed.
  const passed = event.getCoalescedEvents?.().map(placeOf) ?? [];
  if (event.type === "pointermove") send(...passed.slice(0, -1).map((move) => ({ move })), { move: at });
  // A second button comes as a move. Browsers number the buttons in two ways.
  for (const [which, bit] of [1, 4, 2].entries()) {
    const isDown = (event.buttons & bit) !== 0 && (event.button === which || buttonsDown.has(which));
    if (isDown === buttonsDown.has(which)) continue;
    buttonsDown[isDown ? "add" : "delete"](which);
    send(button(at, which, isDown));
  }
  if (event.type === "pointerup") answerAtOnce();
}

for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  canvas.addEventListener(type, (event) => {
    noteHeld(event);
    fingers.wereLast = event.pointerType === "touch";
    if (type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      if (document.activeElement !== field) canvas.focus({ preventScroll: true });
    }
    (fingers.wereLast ? onFinger : onMouse)(event);
  });
}
canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || send({ gone: null }));
// These would move the focus, show the browser's menu, or repeat a touch as a click.
for (const type of ["mousedown", "contextmenu", "touchend"]) {
  canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault());
}

canvas.addEventListener("wheel", (event) => {
  // A page that Carom is embedded in goes on scrolling, until Carom has been clicked.
  if (window !== top && !document.hasFocus()) return;
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
  const by = [event.deltaX, event.deltaY].map((it) => -it * pixels);
  // A trackpad's pinch comes as a wheel with a Ctrl that was never pressed.
  if (event.ctrlKey && !keysDown.has("ControlLeft") && !keysDown.has("ControlRight")) {
    send({ zoom: Math.exp(by[1] / PINCH_PIXELS) });
  } else {
    send({ scroll: { by: by.map((it) => it * SCROLL_SCALE), held } });
  }
}, { passive: false });

// The program knows a touch screen by its first touch, and has keys to put on it before then.
if (matchMedia("(pointer: coarse)").matches) events.push({ touch: { id: 0, phase: "end", at: [0, 0] } });
