// What survives a reload.

import assert from "node:assert/strict";
import fs from "node:fs";
import { DESKTOP, linkTo, test, until } from "./browser.js";
import { BOX, drawLine } from "./scenes.js";

const stored = (tab, folder) =>
  tab.page.evaluate((start) => Object.entries(localStorage).filter(([key]) => key.startsWith(start)), "carom/" + folder);

async function savedText(tab) {
  await tab.press("Control+Shift+S");
  return fs.readFileSync(await tab.download(() => tab.press("Enter")), "utf8");
}

test("settings and unsaved work survive a reload", DESKTOP, async (open) => {
  const tab = await open(linkTo(BOX));
  await tab.press("F3");
  await drawLine(tab);
  await tab.title("*Box");
  await tab.reload();
  await tab.press("Enter");
  await tab.title("*Box (Untitled)");
  assert.match(await savedText(tab), /lines/);
  await until("the copy to be cleared", async () => (await stored(tab, "work")).length === 0);
  // It is switched off only if it came back switched on.
  await tab.press("F3");
  assert.match((await stored(tab, "settings"))[0][1], /performance:false/);
});

test("a link never replaces unsaved work", DESKTOP, async (open) => {
  const [first, other] = [linkTo(BOX), linkTo(BOX.replace("Box", "Other"))];
  const tab = await open(first);
  await drawLine(tab);
  await tab.page.evaluate((link) => (location.hash = link), other);
  await tab.frames();
  await tab.press("Escape");
  await tab.title("*Box");

  // Work in a second tab, and then in the first after it has put off recovering.
  const second = await open(other);
  await drawLine(second);
  await second.title("*Other");
  await tab.page.bringToFront();
  await tab.reload();
  await tab.press("Escape");
  await drawLine(tab);
  await tab.title("*Other");
  await until("three copies", async () => (await stored(tab, "work")).length === 3);
  assert.ok((await stored(tab, "work")).some(([, text]) => /Box[^]*lines/.test(text)));
});

const STORAGES = {
  full: ["storage is full", () => {
    for (let length = 1 << 22, count = 0; length > 0; ) {
      try {
        localStorage.setItem(count++, "x".repeat(length));
      } catch {
        length >>= 1;
      }
    }
  }],
  forbidden: ["store nothing", () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }],
};

for (const [state, [words, spoil]] of Object.entries(STORAGES)) {
  test(`storage that is ${state} loses nothing silently`, DESKTOP, async (open, context) => {
    await context.addInitScript(spoil);
    const tab = await open(linkTo(BOX));
    await drawLine(tab);
    await tab.says("Unsaved work would not survive a reload");
    await tab.says(words);
    const [question] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.close({ runBeforeUnload: true })]);
    await question.dismiss();
    assert.match(await savedText(tab), /lines/);
  });
}
