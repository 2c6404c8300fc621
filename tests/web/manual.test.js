import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { site } from "../../editors/web/site.js";
import { firstVisit, shows } from "./support.js";

const book = join(site, "manual");

test("Help leads to the manual, which the playground itself does not load", async (t) => {
  const tab = await firstVisit(t);
  const loaded = await tab.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(loaded.length > 0 && !loaded.some((address) => address.includes("/manual/")), String(loaded));

  await tab.click("Help");
  const opening = tab.page.context().waitForEvent("page");
  await tab.page.getByRole("link", { name: "The manual" }).click();
  const manual = (await opening).locator("main");
  await shows(manual.locator("h1"), /^The corelab manual/);
  await manual.getByRole("link", { name: "What is Core War?" }).click();
  await shows(manual.locator("h1"), /^What is Core War\?/);
});

// mdBook makes its own anchors, and the build moves some pages, so a link that works in the repository could break here.
test("every link, anchor and picture in the built manual exists", () => {
  const pages = readdirSync(book, { recursive: true }).filter((name) => name.endsWith(".html"));
  assert.ok(pages.length > 30);
  const broken = [];
  for (const page of pages) {
    const html = readFileSync(join(book, page), "utf8");
    for (const [, link] of html.matchAll(/<(?:a|img|link|script)\b[^>]*? (?:href|src)="([^":]+)"/g)) {
      const address = new URL(link, pathToFileURL(join(book, page)));
      const [file, anchor] = [fileURLToPath(address), decodeURIComponent(address.hash.slice(1))];
      const isThere = existsSync(file) && (!anchor || readFileSync(file, "utf8").includes(` id="${anchor}"`));
      if (!isThere) broken.push(`${page} links to ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});
