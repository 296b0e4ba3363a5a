// Playing, editing, files and exports.

import assert from "node:assert/strict";
import fs from "node:fs";
import { DESKTOP, carom, file, linkTo, report, test, until } from "./browser.js";
import { BOX, drawLine } from "./scenes.js";

const SECONDS = 5;
const EXPORT = { GIF: [640, 282], WAV: [802, 282] };
const SWEEP_BUTTON = [184, 563];
const CSV_BUTTON = [920, 425];

test("every gallery scene gives the desktop's hash", DESKTOP, async (open) => {
  const tab = await open(linkTo(BOX));
  const names = carom("list").split("\n").map((line) => line.split(" ")[0]);
  assert.ok(names.length > 50);
  for (const name of names) {
    const { ticks, hash } = report(name, SECONDS);
    const run = ([link, seconds]) => window.carom.run(link, seconds);
    assert.deepEqual(await tab.page.evaluate(run, [carom("link", name), SECONDS]), { ticks, hash }, name);
  }
});

test("a run that is played, edited and rewound replays on the desktop", DESKTOP, async (open) => {
  const tab = await open(linkTo(BOX));
  await tab.press("Space");
  await tab.click([500, 200]);
  await drawLine(tab);
  await tab.press("Space", ",", ",", ".");
  await tab.click([40, 22]);
  await tab.click([150, 263]);
  const recording = await tab.download(() => tab.press("Enter"));
  assert.match(fs.readFileSync(recording, "utf8"), /AddBall[^]*Edit\(/);
  assert.match(carom("check", recording), /ok, a recording/);
});

test("files are picked, dropped and downloaded, under any name", DESKTOP, async (open) => {
  const tab = await open(linkTo(BOX));
  const commented = file("Übung 1.ron", `// Stays.\n${BOX.replace("Box", "Picked")}`);
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
  await chooser.setFiles(commented);
  await tab.title("Picked (Übung 1.ron)");
  await drawLine(tab);
  const saved = await tab.download(() => tab.press("Control+s"));
  assert.match(fs.readFileSync(saved, "utf8"), /^\/\/ Stays\.[^]*lines/);

  const drop = (name, text) =>
    tab.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, [name, text]);
  await drop("bad.ron", "(balls: [(pos: (0, 0), mass: 0)])");
  await tab.says("bad.ron:1:");
  await drop("шар.ron", BOX);
  await tab.title("Box (шар.ron)");

  await tab.press("Control+Shift+S");
  await tab.page.keyboard.type("Größe @2");
  assert.match(await tab.download(() => tab.press("Enter")), /Größe @2\.ron$/);
});

test("exports are the desktop's, byte for byte", DESKTOP, async (open) => {
  const link = linkTo(BOX);
  const tab = await open(link);
  for (const format of ["GIF", "WAV"]) {
    await tab.press("Control+e");
    await tab.click(EXPORT[format]);
    await tab.press("Enter");
    const ours = fs.readFileSync(await tab.download(() => tab.press("Enter")));
    carom("render", link, "--time", 5, "-o", `desktop.${format}`);
    assert.ok(ours.equals(fs.readFileSync(file(`desktop.${format}`))), format);
  }
});

/** Ten runs, each of this `time`. */
const swept = (time) => `(name: "Swept", lesson: (paused: true), view: (panel: Sweep),
  world: (walls: (min: (0, 0), max: (16, 9)), bounce: 1), balls: [(name: "a", pos: (8, 4))],
  sliders: [(name: "push", label: "Push", min: 1, max: 10, value: 1, drives: [(target: "a.vel.x")])],
  readings: [(name: "place", formula: "a.pos.x")],
  sweep: (time: ${time}, vary: [(name: "push", from: 1, to: 10, count: 10)]))`;

test("a sweep gives the desktop's table, and a long one leaves the page alive", DESKTOP, async (open) => {
  const link = linkTo(swept(2));
  const tab = await open(link);
  await tab.click(SWEEP_BUTTON);
  await until("the whole table", async () => {
    await tab.click(CSV_BUTTON);
    const table = fs.readFileSync(await tab.download(() => tab.press("Enter")), "utf8");
    return table.trim() === carom("sweep", link);
  });

  const busy = await open(linkTo(swept(160_000)));
  await busy.click(SWEEP_BUTTON);
  await busy.click(CSV_BUTTON);
  const soFar = fs.readFileSync(await busy.download(() => busy.press("Enter")), "utf8");
  assert.ok(soFar.trim().split("\n").length < 11);
});

test("impacts are heard once a key has been pressed", DESKTOP, async (open, context) => {
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.peak = 0;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.peak = Math.max(window.peak, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  const tab = await open(linkTo(BOX));
  await tab.press("Space");
  assert.ok((await until("a sound", () => tab.page.evaluate(() => window.peak > 0.01 && window.peak))) <= 1);
});
