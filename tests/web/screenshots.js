// Takes the manual's pictures of the playground: `.ci/web tests/web/screenshots.js`.

import { join } from "node:path";
import { test } from "node:test";

import { repository } from "../editors/support/common.js";
import { firstVisit, shows } from "./support.js";

const SCREEN = { viewport: { width: 1400, height: 820 }, colorScheme: "dark" };
const TYPO = ";redcode-94\n;name First\n\nstep equ 4\n\naim add #step, bomb\nmvo bomb, @bomb\njmp aim\nbomb dat #0, #0";

const picture = (name) => join(repository, "docs/pictures", `${name}.png`);

test("the pictures in docs/pictures", async (t) => {
  const tab = await firstVisit(t, SCREEN);
  const { page, view } = tab;
  const top = async (selector, height) => ({
    ...(await page.locator(selector).boundingBox()),
    height,
  });

  await shows(tab.position, / of /);
  await view.locator(".scrubber").fill("7000");
  await shows(tab.position, /^cycle 3,500 of/);
  await view.locator(".scrubber").blur();
  await page.screenshot({ path: picture("playground") });
  await page.screenshot({
    path: picture("battle"),
    clip: await top("#battle", 620),
  });

  await tab.scrubToEnd();
  await shows(tab.message, /wins/);
  await tab.click("Why?");
  await shows(view.locator(".story"), /Decisive blow/);
  await page.locator("#battle").screenshot({ path: picture("why") });

  await page.locator(".tab[data-pane=score]").click();
  await shows(tab.report, /out of 300/);
  await page.screenshot({
    path: picture("score"),
    clip: await top("#score", 465),
  });

  await page.locator(".cm-content").click();
  await tab.press("Control+a");
  await page.keyboard.insertText(TYPO);
  await shows(tab.problems, /mvo/);
  await page.setViewportSize({ width: 1400, height: 500 });
  const [code, below] = [await page.locator("#code").boundingBox(), await page.locator("#debugger").boundingBox()];
  await page.screenshot({ path: picture("error"), fullPage: true, clip: { ...code, height: below.y - code.y } });
});
