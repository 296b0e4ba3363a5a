// Links, embedding and pages of their own.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { pathToFileURL } from "node:url";
import zlib from "node:zlib";
import { DESKTOP, PAGE, carom, file, linkTo, report, test, until } from "./browser.js";
import { BOX, drawLine } from "./scenes.js";

const SHARE = [1130, 22];
const [PRESENT, EMBED, OWN_PAGE] = [[500, 321], [576, 458], [728, 458]];
const NAME = `</script></title><img src=x onerror=alert(1)> & "so" on`;

test("Share copies a link that the desktop and another tab open", DESKTOP, async (open) => {
  const tab = await open(linkTo(BOX));
  await drawLine(tab);
  await tab.click(SHARE);
  const link = await tab.clipboard(PAGE + "#scene=");
  assert.match(carom("check", link), /1 ball.* 1 line/);
  await (await open(link)).title("Box");
});

test("a page of its own opens on its scene, whose name stays text", DESKTOP, async (open) => {
  const scene = BOX.replace('"Box"', JSON.stringify(NAME));
  const tab = await open(linkTo(scene));
  await tab.title(NAME);
  await tab.click(SHARE);
  await tab.click(OWN_PAGE);
  const fromPage = await tab.download(() => tab.press("Enter"));
  carom("page", file("named.ron", scene), "-o", file("named.html"));
  for (const path of [fromPage, file("named.html")]) {
    const own = await open(pathToFileURL(path).href);
    await own.title(NAME);
    assert.equal(await own.page.locator("img").count(), 0);
  }
});

test("it is embedded from a plain web site, as a presentation", DESKTOP, async (open) => {
  let course = "";
  const site = http.createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === "/carom.html" ? fs.readFileSync(process.env.CAROM_PAGE) : course);
  });
  await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
  try {
    const base = `http://127.0.0.1:${site.address().port}/`;
    const tab = await open(`${base}carom.html${linkTo(BOX)}`);
    await tab.click(SHARE);
    await tab.click(PRESENT);
    await tab.clipboard(`${base}carom.html#present&scene=`);
    await tab.click(EMBED);
    course = `<link rel="icon" href="data:,">${await tab.clipboard("<iframe")}`;
    await tab.page.goto(base);
    await until("the embedded scene", async () => (await tab.page.frames()[1]?.title()) === "Box - Carom");
  } finally {
    site.closeAllConnections();
    site.close();
  }
});

test("a bad link gets its reason, and the app goes on", DESKTOP, async (open) => {
  const link = linkTo(BOX);
  const packed = (text) => "#scene=" + zlib.deflateSync(text).toString("base64url");
  const tab = await open(link.slice(0, -20));
  await tab.says("cut off");
  await tab.paste(link);
  await tab.title("Box");
  const others = [
    [link.replace("=e", "=A"), "damaged"],
    [packed(Buffer.alloc(200 << 20, " ")), "more than 8 MiB"],
    [packed("(grids: [(ball: (pos: (0, 0)), columns: 1000, rows: 1000, step: (1, 1))])"), "the link:1:"],
    [packed("(".repeat(100_000)), "the link:1:"],
  ];
  for (const [bad, reason] of others) {
    await tab.page.evaluate((link) => (location.hash = link), bad);
    await tab.says(reason);
    await tab.press("Escape");
  }
  await tab.title("Box");
  assert.equal((await tab.page.evaluate((link) => window.carom.run(link, 1), link)).hash, report(link, 1).hash);
});
