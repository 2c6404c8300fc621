// The playground in Chromium. It must have been built; .ci/web does that.

import assert from "node:assert/strict";
import { after, before } from "node:test";

import { chromium } from "../../editors/test-tools.js";
import { serveSite } from "../../editors/web/site.js";
import { eventually, onPath, PATIENCE_MS } from "../editors/support/common.js";

export { eventually };

export const PHONE = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };
/** This machine, under a name that browsers do not trust as they do its address. */
export const PLAIN_HOST = "plain.test";
export const FLAGS = [
  "--disable-gpu",
  `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
];
const KEY_GAP_MS = 15;

let browser, server;
before(async () => {
  server = await serveSite(0);
  browser = await chromium.launch({ executablePath: onPath("chromium"), args: FLAGS });
});
after(async () => {
  await browser?.close();
  await server?.stop();
});

/** Someone who has never been here. Their test fails if a page throws, or asks anything of another host. */
export async function newVisitor(t, { site = server.url, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const mishaps = [];
  context.on("weberror", (failure) => mishaps.push(failure.error().stack || failure.error().message));
  context.on("request", (request) => request.url().includes(new URL(site).origin) || mishaps.push(request.url()));
  context.on(
    "console",
    (message) => /Content Security Policy|CodeMirror/.test(message.text()) && mishaps.push(message.text()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(mishaps, []);
  });
  return {
    context,
    async visit(address = site) {
      const tab = new Playground(await context.newPage());
      await tab.page.goto(address);
      await tab.loaded();
      return tab;
    },
  };
}

export async function firstVisit(t, options) {
  return (await newVisitor(t, options)).visit();
}

/** For a page that is meant to fail. */
export function visitorsBrowser() {
  return browser;
}

export function siteAddress() {
  return server.url;
}

/** Waits until what a locator shows matches, and returns that. */
export function shows(locator, pattern) {
  return eventually(async () => {
    const text = (await locator.allInnerTexts()).join("\n");
    assert.match(text, pattern);
    return text;
  });
}

/** A tab, as a visitor handles it. */
class Playground {
  constructor(page) {
    this.page = page;
    this.view = page.locator("#view");
    this.report = page.locator("#report");
    this.title = this.view.locator(".title");
    this.position = this.view.locator(".position");
    this.message = this.view.locator(".message");
    for (const id of ["log", "problems", "notices", "files", "next"]) this[id] = page.locator(`#${id}`);
  }

  async loaded() {
    await this.page.locator("#loading").waitFor({ state: "detached" });
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  async click(name) {
    await this.page.getByRole("button", { name, exact: typeof name === "string" }).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text) {
    await this.page.keyboard.type(text, { delay: KEY_GAP_MS });
  }

  line(text) {
    return this.page.locator(".cm-line", { hasText: text }).first();
  }

  /** Puts the cursor at the end of the line that has this text. */
  async goToEndOf(text) {
    await this.line(text).click({ position: { x: 40, y: 8 } });
    await this.press("End");
  }

  async retype(text) {
    await this.page.locator(".cm-content").click();
    await this.press("Control+a", "Delete");
    await this.type(text);
  }

  /** The text in the editor, without the hints in it. */
  code() {
    return this.page.locator(".cm-line").evaluateAll((lines) => {
      const copies = lines.map((line) => line.cloneNode(true));
      for (const copy of copies) for (const hint of copy.querySelectorAll("[aria-hidden]")) hint.remove();
      return copies.map((copy) => copy.textContent).join("\n");
    });
  }

  hasCode(pattern) {
    return eventually(async () => assert.match(await this.code(), pattern));
  }

  async command(text) {
    await this.page.locator("#command").click();
    await this.type(`${text}\n`);
  }

  async scrubToEnd() {
    await shows(this.position, / of /);
    await this.view.locator(".scrubber").press("End");
  }

  async share() {
    await this.page.locator("#share").click();
    await this.page.locator("#sharing").waitFor();
    const link = await this.page.locator("#link").inputValue();
    await this.press("Escape");
    return link;
  }

  async addOpponent(code) {
    await this.click("Add…");
    await this.page.getByRole("textbox", { name: "Redcode" }).fill(code);
    await this.click("Add");
  }

  async rename(name) {
    await this.page.locator("#rename").click();
    await this.page.getByRole("textbox", { name: "New name" }).fill(name);
    await this.press("Enter");
  }

  /** Drops files, given by their names, on the half of the page that has these words. */
  async drop(zone, files) {
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const transfer = new globalThis.DataTransfer();
        for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
    );
    await this.page.locator(".cm-content").dispatchEvent("dragenter", { dataTransfer });
    await this.page.getByText(zone).waitFor();
    await this.page.getByText(zone).dispatchEvent("drop", { dataTransfer });
  }

  /** All that the playground has stored, by its keys. */
  async stored() {
    const entries = await this.page.evaluate(() => Object.entries(localStorage));
    const own = entries.filter(([key]) => key.startsWith("corelab.1."));
    return Object.fromEntries(own.map(([key, value]) => [key.slice("corelab.1.".length), value]));
  }

  /** Leaves no room in the browser's storage. Returns a function that makes some. */
  async fillStorage() {
    await this.page.evaluate(() => {
      for (let size = 1 << 22; size > 0; size >>= 1) {
        try {
          localStorage.setItem(`ballast ${size}`, "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
    return () => this.page.evaluate(() => localStorage.removeItem(`ballast ${1 << 22}`));
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }
}
