// Keys, text and the clipboard.

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** With Ctrl or Cmd. Any other such shortcut stays the browser's. */
const OUR_CHORDS = /^([adegosyz0+=-]|Arrow.*|Home|End|Backspace|Delete)$/i;
const BROWSERS_KEYS = ["F11", "F12"];
/** A phone reports no Backspace in an empty field, so it always has this. */
const FILLER = " ".repeat(200);

/** Hidden. It has the focus while text is wanted, and so gets accents and a phone's keyboard. */
const field = document.getElementById("field");
let fieldText = "";
let held = heldIn({});

function heldIn(event) {
  // AltGr types characters, though Windows reports it as Ctrl with Alt.
  const isPlain = !event.getModifierState?.("AltGraph");
  const [ctrl, cmd] = [isPlain && !!event.ctrlKey, IS_APPLE && !!event.metaKey];
  return { alt: isPlain && !!event.altKey, ctrl, shift: !!event.shiftKey, cmd, command: IS_APPLE ? cmd : ctrl };
}

function noteHeld(event) {
  const now = heldIn(event);
  if (JSON.stringify(now) !== JSON.stringify(held)) send({ held: (held = now) });
}

function tap(name) {
  send(...[true, false].map((down) => ({ key: { name, code: "", down, held: heldIn({}) } })));
}

function clearField() {
  field.value = fieldText = FILLER;
  field.setSelectionRange(FILLER.length, FILLER.length);
}

function offerKeyboard(at) {
  const hasIt = document.activeElement === field;
  if (at) Object.assign(field.style, { left: `${at[0]}px`, top: `${at[1]}px` });
  if (at && !hasIt && document.hasFocus()) {
    field.focus({ preventScroll: true });
    clearField();
  } else if (!at && hasIt) {
    canvas.focus({ preventScroll: true });
  }
}

// Composing and correcting rewrite what was typed, so only the difference tells what has happened.
field.addEventListener("input", () => {
  const [before, after] = [[...fieldText], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  before.slice(same).forEach(() => tap("Backspace"));
  if (same < after.length) send({ text: after.slice(same).join("") });
  fieldText = field.value;
});

/** By its place, what each key that is down was called when it was pressed. Shift changes that. */
const keysDown = new Map();

addEventListener("keydown", (event) => {
  noteHeld(event);
  const isComposing = event.isComposing || event.keyCode === 229;
  if (!frames.isRunning || isComposing || BROWSERS_KEYS.includes(event.key)) return;
  const isCharacter = [...event.key].length === 1;
  if (held.command && !/^(Control|Meta|Shift)$/.test(event.key)) {
    const latin = isCharacter && event.key > "\u036f" ? event.code.replace("Key", "") : event.key;
    const clipboard = { c: { copy: null }, x: { cut: null } }[latin.toLowerCase()];
    if (!clipboard && !OUR_CHORDS.test(latin)) return;
    event.preventDefault();
    // macOS reports no release while Cmd is down.
    const strokes = [true, false].map((down) => ({ key: { name: event.key, code: event.code, down, held } }));
    send(...(clipboard ? [clipboard] : strokes));
    if (document.activeElement === field) clearField();
    return answerAtOnce();
  }
  if (event.metaKey || (event.altKey && !isCharacter)) return;
  keysDown.set(event.code, event.key);
  send({ key: { name: event.key, code: event.code, down: true, held } });
  const isInField = document.activeElement === field;
  if (event.key === "Dead" || (isCharacter && isInField)) return;
  event.preventDefault();
  if (isCharacter && !held.ctrl) send({ text: event.key });
  if (isInField) clearField();
});

addEventListener("keyup", (event) => {
  noteHeld(event);
  const name = keysDown.get(event.code);
  if (keysDown.delete(event.code)) send({ key: { name, code: event.code, down: false, held } });
});

addEventListener("paste", (event) => {
  event.preventDefault();
  send({ paste: event.clipboardData.getData("text/plain") });
});
addEventListener("focus", () => send({ focus: true }));
addEventListener("blur", () => {
  noteHeld({});
  send({ focus: false });
});

/** For a page that may not use the clipboard's interface, as on a site without HTTPS. */
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  if (!isCopied) prompt("The browser does not let Carom copy. Copy this yourself:", text);
}

services.copy = (text) => {
  (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => copyByCommand(text));
};
