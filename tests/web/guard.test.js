import assert from "node:assert/strict";
import { test } from "node:test";

import { site } from "../../editors/web/site.js";
import { startHost } from "./host.js";
import { shows, visitorsBrowser } from "./support.js";

const NEEDS = "It needs Chrome or Edge 123, Firefox 124 or Safari 17.5";

async function open(t, { lack = "", alter }) {
  const host = await startHost(t, { "/": site });
  host.alter = alter ?? host.alter;
  const page = await visitorsBrowser().newPage();
  t.after(() => page.close());
  await page.addInitScript(lack);
  await page.goto(host.origin);
  return page;
}

for (const [lack, words] of [
  ["delete window.WebAssembly", "WebAssembly is missing"],
  ["delete Element.prototype.checkVisibility", "too old"],
  ["delete AbortSignal.any", "too old"],
  ["CSS.supports = () => false", "too old"],
]) {
  test(`a browser is told what it needs after ${lack}`, async (t) => {
    const page = await open(t, { lack });
    await shows(page.locator("body"), RegExp(`^T.*${words}.*${NEEDS}.*$`));
    assert.equal(await page.evaluate("localStorage.length"), 0);
  });
}

test("so is one that cannot parse the code", async (t) => {
  const page = await open(t, { alter: (name, content) => (name.startsWith("main-") ? `${content} @ ?` : content) });
  await shows(page.locator("body"), RegExp(`^This browser cannot read.*${NEEDS}.*$`));
});

for (const lost of ["main-", "page-", "corelab-"]) {
  test(`the loss of ${lost}… is not blamed on the browser`, async (t) => {
    const page = await open(t, { alter: (name, content) => !name.startsWith(lost) && content });
    await shows(page.locator("body"), /did not arrive\. Check your connection/);
  });
}

test("the policy lets no other inline script run", async (t) => {
  const alter = (name, content) => (name === "index.html" ? `${content}<script>window.hasRun = 1</script>` : content);
  const page = await open(t, { alter });
  await page.locator("#watch").waitFor();
  assert.equal(await page.evaluate("window.hasRun"), undefined);
});
