// The views of editors/ui on a bare page, with hosts that only note what they are asked.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { forBrowser } from "../../editors/test-tools.js";
import { repository } from "../editors/support/common.js";
import { eventually, newVisitor, shows } from "./support.js";

const PAGE = `
  <style>button { display: none } div[id] { height: 700px; width: 500px }</style>
  <div id="light" style="--ink: #000; --paper: #fff; --darkness: 0%"></div>
  <div id="dark" style="--ink: #fff; --paper: #000; --darkness: 100%"></div>`;

/** Runs in the page. */
function mountBoth() {
  const { document, ui } = globalThis;
  globalThis.asked = { light: [], dark: [] };
  globalThis.views = {};
  for (const [name, asked] of Object.entries(globalThis.asked)) {
    const request = async (command, { address }) => {
      if (command === "corelab/history") return { length: 9, duration: 9, steps: [0, 9], processes: [[1, 1]] };
      if (command === "corelab/cell") return { address, instruction: `of ${name}` };
      if (command === "stackTrace") return { stackFrames: [] };
      asked.push(command);
      if (command === "corelab/seek") throw new Error(`${name} cannot seek`);
    };
    const threads = [{ id: 1, name, cycle: 0, processes: 1, address: 0 }];
    const core = { size: 800, cells: btoa("\0".repeat(800)), markers: [[0]] };
    const moment = { step: 0, time: { unit: "cycle", text: "cycle 0", turn: null }, turn: 1, future: 0 };
    const view = { kind: "core", title: name, ...moment, message: null, threads, core, watched: [] };
    globalThis.views[name] = ui.mount(document.getElementById(name), { request });
    globalThis.views[name].show({ view, session: "the same", live: true, story: [] });
  }
}

test("two views on one page do not disturb each other", async (t) => {
  const page = await (await newVisitor(t)).context.newPage();
  await page.setContent(PAGE);
  await page.addStyleTag({ content: await forBrowser(join(repository, "editors/ui/styles/index.css")) });
  await page.addScriptTag({ content: await forBrowser(join(repository, "editors/ui/src/run/view.ts"), "ui") });
  await page.evaluate(mountBoth);
  const [light, dark] = [page.locator("#light"), page.locator("#dark")];
  const red = (view) =>
    view.locator(".chart").evaluate((canvas) => canvas.getContext("2d").getImageData(1, 1, 1, 1).data[0]);
  const width = (view) => view.locator(".core").evaluate((canvas) => canvas.width);

  await t.test("each has its own run and colours, and no ids", async () => {
    await shows(page.locator(".title"), /^light\ndark$/);
    assert.ok((await red(light)) > 200 && (await red(dark)) < 60);
    assert.equal(await page.locator(".corelab-view [id]").count(), 0);
  });

  await t.test("keys go to the one with the focus, and its tooltip lies within it", async () => {
    await dark.locator(".core").focus();
    for (const key of ["ArrowRight", "ArrowRight", "w"]) await page.keyboard.press(key);
    await shows(page.locator(".tooltip:visible"), /^1: of dark\nRight-click[^\n]*$/);
    const [tooltip, core] = [await dark.locator(".tooltip").boundingBox(), await dark.locator(".core").boundingBox()];
    assert.ok(tooltip.y > core.y && tooltip.y < core.y + 100);
    assert.deepEqual(await page.evaluate("asked"), { light: [], dark: ["corelab/watch"] });
  });

  await t.test("a failure shows where it was asked for", async () => {
    await light.locator(".forward").click();
    await shows(page.locator(".message"), /^light cannot seek\n$/);
  });

  await t.test("each fits its own element", async () => {
    const before = await width(dark);
    await light.evaluate(({ style }) => Object.assign(style, { width: "300px", height: "400px" }));
    await eventually(async () => assert.ok((await width(light)) < 300));
    assert.equal(await width(dark), before);
    assert.deepEqual([await light.locator(".key").isVisible(), await dark.locator(".key").isVisible()], [false, true]);
  });

  await t.test("one goes on when the other is gone", async () => {
    await page.evaluate("views.light.dispose(), views.dark.togglePlaying()");
    assert.equal(await light.locator("*").count(), 0);
    assert.deepEqual(await page.evaluate("asked.dark"), ["corelab/watch", "corelab/play"]);
  });
});
