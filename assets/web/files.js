// Files that are picked, dropped and downloaded, and the page's own address and text.

/** Carom's largest file for a page: a photo, or a scene of as many balls as it takes. */
const LARGEST_FILE = 64 << 20;
/** By then a browser has begun a download, and needs its address no more. */
const DOWNLOAD_PATIENCE = 60_000;

/** The bytes of this visit's files by their names, or why they could not be read. */
const files = new Map();

async function open(file) {
  let contents = new Error(`it is larger than ${LARGEST_FILE >> 20} MiB`);
  if (file.size <= LARGEST_FILE) {
    const unreadable = () => new Error("it is a folder, or the browser may not read it");
    contents = await file.arrayBuffer().then((bytes) => new Uint8Array(bytes), unreadable);
  }
  files.set(file.name, contents);
  send({ open: file.name });
}

const ownAddress = () => location.href.split("#")[0];

Object.assign(services, {
  read(path) {
    const contents = files.get(path) ?? stored(path) ?? stored("recent/" + path);
    if (contents instanceof Error) throw contents;
    if (contents === undefined) throw new Error("the browser no longer has it");
    return typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  },
  download(path, bytes) {
    // A scene stays open after it is saved, and a film is not needed again.
    if (path.endsWith(".ron")) files.set(path, bytes);
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_PATIENCE);
    redrawIn(0);
  },
  pickFile(endings) {
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    // A phone greys out every file if it does not know an ending.
    if (!endings.includes("ron")) chooser.accept = endings.map((it) => "." + it).join();
    chooser.onchange = () => [...chooser.files].forEach(open);
    chooser.click();
  },
  ownAddress,
  ownText() {
    const credits = [...document.childNodes].filter((node) => node instanceof Comment);
    return `<!doctype html>\n${credits.map((it) => `<!--${it.data}-->\n`)}${untouchedPage.outerHTML}\n`;
  },
  link() {
    const own = document.querySelector("meta[name=carom-link]").content;
    return location.hash || (own && "#" + own);
  },
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const [file, address] = [event.dataTransfer.files[0], event.dataTransfer.getData("text/uri-list")];
  if (file) open(file);
  else if (address) send({ open: address });
});
addEventListener("hashchange", () => location.hash && send({ open: location.hash }));
