// Small scenes, and what several tests do in them.

/** It opens paused, so that the page draws only when something is done. */
export const BOX = `(name: "Box", lesson: (paused: true),
  world: (bounce: 0.9, walls: (min: (0, 0), max: (16, 9))), balls: [(pos: (8, 4), radius: 0.4)])`;

export async function drawLine(tab) {
  await tab.press("3");
  await tab.page.mouse.move(200, 400);
  await tab.page.mouse.down();
  await tab.page.mouse.move(400, 450, { steps: 2 });
  await tab.page.mouse.up();
  await tab.frames();
}
