import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { buildCore } from "../../editors/core/build.js";
import { chromium } from "../../editors/test-tools.js";
import { buildSite, site } from "../../editors/web/site.js";
import { onPath } from "../editors/support/common.js";
import { startHost } from "./host.js";
import { eventually, FLAGS, newVisitor, PLAIN_HOST, shows } from "./support.js";

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "corelab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A deployment whose workers can be told from the usual ones. */
async function nextDeployment(t) {
  const [core, folder] = [scratch(t), scratch(t)];
  cpSync(await buildCore(), core, { recursive: true });
  appendFileSync(join(core, "worker.js"), "self.isNext = true;");
  await buildSite({ core, folder });
  return folder;
}

/** Each of these starts new workers. */
async function editPlayAndScore(tab) {
  await tab.addOpponent(";name Duck\ndat 0\n");
  await shows(tab.title, /^Scout against Duck/);
  await tab.scrubToEnd();
  await shows(tab.message, /^Scout wins/);
  await tab.click(/^Score/);
  await shows(tab.page.locator("#score-figure"), /^\d+\.\d$/);
  assert.equal(await tab.notices.innerText(), "");
}

/** Waits for the service worker of the page's own folder. */
function isKept({ page }) {
  const own = async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    return [registration?.scope, registration?.active?.state];
  };
  return eventually(async () => assert.deepEqual(await page.evaluate(own), [page.url(), "activated"]));
}

const cacheNames = ({ page }) => page.evaluate(() => globalThis.caches.keys());
const isNext = ({ page }) => page.workers()[0].evaluate("self.isNext === true");

test("an open page needs no network, even on plain http", async (t) => {
  const host = await startHost(t, { "/": site });
  const visitor = await newVisitor(t, { site: host.origin.replace("127.0.0.1", PLAIN_HOST) });
  const tab = await visitor.visit();
  assert.equal(await tab.page.evaluate("isSecureContext"), false);
  host.isDown = true;
  await (await visitor.context.newCDPSession(tab.page)).send("Network.clearBrowserCache");
  await editPlayAndScore(tab);
  await tab.click("Help");
  await shows(tab.page.locator("#help"), /Is my work safe\?\s+Not for certain/);
});

test("the site starts offline under any path, and follows its deployments", async (t) => {
  const host = await startHost(t, { "/a/": site, "/a/b/": site });
  const visitor = await newVisitor(t, { site: `${host.origin}/a/` });
  const inner = await visitor.visit(`${host.origin}/a/b/`);
  await isKept(inner);
  const old = await visitor.visit();
  await isKept(old);
  const [innerCache, oldCache] = await cacheNames(old);
  await inner.page.close();
  const goOffline = async () => {
    host.isDown = true;
    await (await visitor.context.newCDPSession(old.page)).send("Network.clearBrowserCache");
  };

  await t.test("the next load has the new one, and only the old one's cache goes", async () => {
    host.sites["/a/"] = await nextDeployment(t);
    const fresh = await visitor.visit();
    assert.equal(await isNext(fresh), true);
    await eventually(async () => {
      const names = await cacheNames(fresh);
      assert.ok(names.length === 2 && names.includes(innerCache) && !names.includes(oldCache), String(names));
    });
    await fresh.page.close();
  });

  await t.test("a page that was open goes on with its own", async () => {
    await editPlayAndScore(old);
    assert.equal(await old.page.workers().at(-1).evaluate("self.isNext"), undefined);
  });

  await t.test("each starts with no network, from a link too", async () => {
    const link = await old.share();
    await goOffline();
    const shared = await visitor.visit(link.replace("#", "index.html?from=mail#"));
    await shows(shared.message, /^Scout wins/);
    assert.equal(await isNext(shared), true);
    assert.equal(await isNext(await visitor.visit(`${host.origin}/a/b/`)), false);
  });
});

test("Chromium can install it, and a first visit downloads nothing twice", async (t) => {
  const host = await startHost(t, { "/play/": site });
  // Other tests' windows are private ones, which install nothing.
  const context = await chromium.launchPersistentContext("", { executablePath: onPath("chromium"), args: FLAGS });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(`${host.origin}/play/`);
  await isKept({ page });
  assert.deepEqual(host.sent, [...new Set(host.sent)]);
  assert.doesNotMatch(String(host.sent), /icon-512|licences|manual/);
  const session = await context.newCDPSession(page);
  assert.deepEqual(await session.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
  const plain = readdirSync(site).filter((name) => !/-[0-9a-f]{10}\./.test(name));
  assert.deepEqual(plain, ["app.webmanifest", "index.html", "licences.txt", "manual", "service-worker.js"]);
});

test("lasting storage is asked for once there is work, and Help says how it stands", async (t) => {
  const visitor = await newVisitor(t);
  await visitor.context.addInitScript(() => {
    globalThis.asked = 0;
    const [persist, persisted] = [async () => ++globalThis.asked > 0, async () => globalThis.asked > 0];
    Object.defineProperty(navigator, "storage", { value: { persist, persisted } });
  });
  const tab = await visitor.visit();
  const helpSays = async (pattern) => {
    await tab.click("Help");
    await shows(tab.page.locator("#help [id^=work-]:visible"), pattern);
    await tab.press("Escape");
  };
  await tab.click("Dunk");
  await shows(tab.page.locator("#verdict"), /^Write a program/);
  await helpSays(/^Not for certain.*seven days.*install/);
  await tab.page.locator(".cm-content").focus();
  await tab.type("PS");
  assert.equal(await tab.page.evaluate("asked"), 1);
  await helpSays(/^Yes, on this device/);
  await tab.fillStorage();
  await tab.page.locator(".cm-content").focus();
  await tab.type(" ; a remark that finds no room");
  await helpSays(/^No\..*Download it now/);
});
