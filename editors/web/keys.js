// `npm run playground-keys`: the time from a key to its picture in the built site, with and without simulation behind it,
// and to a first score.
// $CHROMIUM names the browser.

import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { serveSite } from "./site.js";

const LINES = ["mov bomb, 10", "add #4, -1", "jmp -2", "spl 0", "djn -1, <-20"];
const KEY_GAP_MS = 80;
/** Long enough for the replay or the score to start, so that the next line is typed against it. */
const THOUGHT_MS = 700;

const SCENES = {
  "the round is paused": async () => {},
  "the round plays": (page) => page.keyboard.press("Control+Enter"),
  "the score is worked out": (page) => page.getByRole("button", { name: /^Score/ }).click(),
};

const server = await serveSite(0);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
try {
  const rows = {};
  for (const [scene, begin] of Object.entries(SCENES)) rows[scene] = summary(await delaysOfKeys(begin));
  rows["to a first score"] = summary(await delaysOfScores());
  console.table(rows);
} finally {
  await browser.close();
  await server.stop();
}

function summary(delays) {
  const at = (share) => Math.round(delays.toSorted((a, b) => a - b)[Math.ceil(share * delays.length) - 1]);
  return { keys: delays.length, "median ms": at(0.5), "95% ms": at(0.95), "worst ms": at(1) };
}

async function opened(begin) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(server.url);
  await page.locator("#loading").waitFor({ state: "detached" });
  await page.locator("#view").locator(".position", { hasText: " of " }).waitFor();
  await begin(page);
  await page.locator(".cm-line", { hasText: "whoever runs this dies" }).click();
  await page.keyboard.press("End");
  return page;
}

/** Every other key comes while the last report is still being made, which ends its worker. */
async function delaysOfScores() {
  const page = await opened(SCENES["the score is worked out"]);
  await page.keyboard.type("\ndat 0, 1");
  await page.evaluate(timeScores);
  for (let key = 0; key < 20; key++) {
    await page
      .locator("#report")
      .getByRole("button", { name: "Cancel" })
      .waitFor({ state: key % 2 ? "visible" : "hidden" });
    await page.keyboard.press(key % 2 ? "Backspace" : "1");
    await page.waitForFunction((count) => globalThis.delays.length > count, key);
  }
  const delays = await page.evaluate(() => globalThis.delays);
  await page.close();
  return delays;
}

/** Runs in the page. */
function timeScores() {
  globalThis.delays = [];
  let pressed;
  globalThis.addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), true);
  const figure = globalThis.document.getElementById("score-figure");
  new globalThis.MutationObserver(() => {
    if (pressed === undefined || !figure.textContent) return;
    globalThis.delays.push(performance.now() - pressed);
    pressed = undefined;
  }).observe(figure, { childList: true });
}

async function delaysOfKeys(begin) {
  const page = await opened(begin);
  await page.evaluate(timeKeys);
  for (const line of [...LINES, ...LINES]) {
    await page.keyboard.type(`\n${line}`, { delay: KEY_GAP_MS });
    await sleep(THOUGHT_MS);
  }
  const delays = await page.evaluate(() => globalThis.delays);
  await page.close();
  return delays;
}

/** Runs in the page. A task queued from a frame's callback starts once that frame is painted. */
function timeKeys() {
  globalThis.delays = [];
  const time = ({ timeStamp }) =>
    globalThis.requestAnimationFrame(() => setTimeout(() => globalThis.delays.push(performance.now() - timeStamp)));
  globalThis.addEventListener("keydown", time, true);
}
