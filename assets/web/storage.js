// What is remembered between visits, and the copy of unsaved work.

const PREFIX = "carom/";
const WORK = "work/";

const freshName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Each visit has its own, so a link that is opened can never replace what another has left. */
const work = { path: WORK + freshName(), text: null, isAtRisk: false, ofOpenTabs: [] };

function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const isFull = error.name === "QuotaExceededError";
    throw new Error(isFull ? "the browser's storage is full" : "the browser lets this page store nothing");
  }
}

/** An entry is the time, a space and the text. */
function store(path, text) {
  withStorage((storage) => storage.setItem(PREFIX + path, `${Date.now()} ${text}`));
}

function stored(path) {
  const entry = withStorage((storage) => storage.getItem(PREFIX + path));
  return entry?.slice(entry.indexOf(" ") + 1);
}

function forget(path) {
  withStorage((storage) => storage.removeItem(PREFIX + path));
}

/** The latest first. */
function list(folder) {
  const entries = withStorage(Object.entries).filter(([key]) => key.startsWith(PREFIX + folder));
  const described = entries.map(([key, entry]) => ({
    path: key.slice(PREFIX.length),
    kept_at: parseInt(entry) || 0,
    length: entry.length,
  }));
  return described.sort((a, b) => b.kept_at - a.kept_at);
}

function keepWork(text) {
  Object.assign(work, { text, isAtRisk: true });
  // A failure is news that a paused scene has to show.
  redrawIn(0);
  store(work.path, text);
  work.isAtRisk = false;
}

function adviceToReload() {
  if (work.isAtRisk) return "Reload the page. The latest unsaved changes could not be kept.";
  return work.text === null ? "Reload the page." : "Reload the page to recover your unsaved work.";
}

/** A tab holds a lock for as long as it lives, however it ends. Not every page may have locks. */
async function findOpenTabs() {
  try {
    navigator.locks.request(PREFIX + work.path, () => new Promise(() => {})).catch(() => {});
    work.ofOpenTabs = (await navigator.locks.query()).held.map((lock) => lock.name);
  } catch {}
}

Object.assign(services, {
  freshName,
  store,
  forget,
  list,
  keepWork,
  clearWork() {
    Object.assign(work, { text: null, isAtRisk: false });
    forget(work.path);
  },
  abandonedWork: () => list(WORK).filter(({ path }) => !work.ofOpenTabs.includes(PREFIX + path)),
});

// Without locks, another tab may take this one's work for abandoned, and discard it.
addEventListener("storage", ({ key, newValue }) => {
  const isGone = key === null || (key === PREFIX + work.path && newValue === null);
  if (isGone && work.text !== null) keepWork(work.text);
});
// A phone ends a hidden tab without a word.
document.addEventListener("visibilitychange", () => enter(() => wasm_exports.carom_catch_up()));
addEventListener("beforeunload", (event) => {
  enter(() => wasm_exports.carom_catch_up());
  if (work.isAtRisk) event.preventDefault();
});
