// A real Chromium with the page in it, and the desktop program to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test as plainTest } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = pathToFileURL(process.env.CAROM_PAGE).href;
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
/** Without a GPU, and beside other work, everything is slow. No test waits this long if it passes. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "carom-page-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

/** What the desktop program prints. */
export const carom = (...words) =>
  execFileSync(process.env.CAROM, words.map(String), { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 }).trim();
export const report = (scene, seconds) => JSON.parse(carom("run", scene, "--time", seconds, "--json"));

/** Returns its path. */
export function file(name, contents) {
  if (contents !== undefined) fs.writeFileSync(path.join(folder, name), contents);
  return path.join(folder, name);
}

export const linkTo = (text, ...options) => carom("link", file("linked.ron", text), ...options);

export async function until(what, check) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
    const found = await check();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`waited in vain for ${what}`);
}

/** Gives `body` a profile of its own. Any error on a console, or any request, fails the test. */
export function test(name, device, body) {
  plainTest(name, async () => {
    const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
    const faults = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (it) => it.isNavigationRequest() || /^(data|blob):/.test(it.url()) || faults.push(it.url()));
    try {
      await body(async (address = PAGE) => new Tab(await context.newPage()).go(address), context);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  async go(address) {
    await this.page.goto(address.startsWith("#") ? PAGE + address : address);
    return this.started();
  }

  async reload() {
    await this.page.reload();
    return this.started();
  }

  async started() {
    await until("the start", async () => (await this.page.title()).endsWith(" - Carom"));
    await this.frames();
    return this;
  }

  /** Enough of them for a dialog or a menu to find its place. */
  frames(count = 4) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  title(wanted) {
    return until(`the title ${wanted}`, async () => (await this.page.title()) === `${wanted} - Carom`);
  }

  /** Waits for a message, as a screen reader would get it. */
  says(words) {
    return until(`the words ${words}`, async () => (await this.page.textContent("#notice")).includes(words));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async click([x, y]) {
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async tap([x, y]) {
    await this.page.touchscreen.tap(x, y);
    await this.frames();
  }

  /** Puts fingers at these places, moves them there, or with none lifts them. */
  async touch(type, ...places) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await this.session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
    await this.frames(2);
  }

  /** The path of the file that is downloaded after `cause`. */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    await download.saveAs(file(download.suggestedFilename()));
    return file(download.suggestedFilename());
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  clipboard(start) {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    return until(`${start} to be copied`, () => read().then((text) => text.startsWith(start) && text));
  }
}
