// A phone of 390 points, worked with fingers alone.

import assert from "node:assert/strict";
import fs from "node:fs";
import { PHONE, linkTo, test } from "./browser.js";
import { BOX } from "./scenes.js";

const [FILE, SAVE_AS, SAVE_RECORDING, DOWNLOAD] = [[40, 22], [120, 211], [120, 263], [318, 410]];
const [LINE_TOOL, PLAY] = [[215, 65], [105, 420]];
const [RIGHT_KEY, JET_KEY] = [[100, 335], [354, 335]];

async function saved(tab, entry) {
  await tab.tap(FILE);
  await tab.tap(entry);
  return fs.readFileSync(await tab.download(() => tab.tap(DOWNLOAD)), "utf8");
}

test("one finger draws, and two zoom without drawing", PHONE, async (open) => {
  const tab = await open(linkTo(BOX));
  await tab.tap(LINE_TOOL);
  await tab.touch("Start", [80, 180]);
  await tab.touch("Move", [120, 190]);
  await tab.touch("Move", [160, 200]);
  await tab.touch("End");
  await tab.touch("Start", [150, 250], [250, 250]);
  await tab.touch("Move", [125, 250], [275, 250]);
  await tab.touch("Move", [100, 250], [300, 250]);
  await tab.touch("End");
  const scene = await saved(tab, SAVE_AS);
  assert.equal(scene.match(/from:/g).length, 1);
  assert.ok(Math.abs(scene.match(/zoom: ([\d.]+)/)[1] - 2) < 0.01, scene);
});

test("two thumbs steer the player at once", PHONE, async (open) => {
  const tab = await open(linkTo(BOX.replace("balls:", "player: (pos: (2, 0.5)), balls:")));
  await tab.tap(PLAY);
  await tab.touch("Start", RIGHT_KEY);
  await tab.touch("Start", RIGHT_KEY, JET_KEY);
  await tab.frames(10);
  await tab.touch("End");
  const recording = await saved(tab, SAVE_RECORDING);
  assert.match(recording, /Steer\(direction:1[^)]*jet:true/);
  assert.doesNotMatch(recording, /AddBall/);
});
