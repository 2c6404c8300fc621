import assert from "node:assert/strict";
import { test } from "node:test";

import { site } from "../../../editors/web/site.js";
import { eventually } from "../../editors/support/common.js";
import { startHost } from "../host.js";
import { KEYS, startWebKit } from "./driver.js";

test("the playground in WebKit", async (t) => {
  const host = await startHost(t, { "/play/": site });
  const browser = await startWebKit(t);
  const shows = (selector, pattern) => eventually(async () => assert.match(await browser.text(selector), pattern));
  const step = (name, work) =>
    t.test(name, async () => {
      await work();
      assert.equal(await browser.text("#notices"), "");
    });

  await step("it starts, and downloads the module once", async () => {
    await browser.visit(`${host.origin}/play/`);
    await shows("#view .title", /^Scout against Nettle/);
    const state = "navigator.serviceWorker.getRegistration().then((it) => it?.active?.state)";
    await eventually(async () => assert.equal(await browser.evaluate(state), "activated"));
    // WebDriver's window has no cache, so the service worker's own requests reach the host too.
    const byThePage = host.sent.slice(0, host.sent.indexOf("service-worker.js"));
    assert.equal(byThePage.filter((name) => name.endsWith(".wasm")).length, 1);
  });

  await step("it plays", async () => {
    await browser.click("#watch");
    await shows("#view .position", /^cycle [1-9]/);
    await browser.click('#view .speed option[value="100000"]');
    await shows("#view .message", /^Scout wins the round\. Nettle died/);
  });

  await step("it edits", async () => {
    await browser.click(".cm-line:nth-child(2)");
    await browser.type(".cm-content", `${KEYS.end}ing`);
    await shows("#view .title", /^Scouting against/);
    await browser.click("#rename");
    await browser.type("#new-name", `spy${KEYS.enter}`);
    await shows("#files", /^spy.red/);
  });

  await step("it scores, with no network", async () => {
    host.isDown = true;
    await browser.click("#add-opponent");
    await browser.type("#added-code", "mov 0, 1");
    await browser.click("#adding .primary");
    await shows("#files", /warrior.red/);
    await browser.click('#panes [data-pane="score"]');
    await shows("#score-figure", /^\d+\.\d$/);
    await shows("#report", /1 opponent on hill 94/);
  });

  await step("a reload keeps the work, still with no network", async () => {
    await browser.reload();
    await shows("#view .title", /^Scouting against/);
    await shows("#files", /^spy.red\s+warrior.red/);
  });
});
