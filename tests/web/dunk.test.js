import assert from "node:assert/strict";
import { test } from "node:test";

import { assertReadable, colourOf } from "../editors/support/sight.js";
import { eventually, firstVisit, PHONE, shows } from "./support.js";

test("Dunk's levels are played in order", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;
  const [card, verdict] = [page.locator("#level-card"), page.locator("#verdict")];
  const court = (pattern) =>
    eventually(async () => assert.match(await tab.view.locator(".court").getAttribute("aria-label"), pattern));

  await tab.click("Dunk");
  await shows(card, /^Layup Par 1\s+Both opponents are behind you/);
  await court(/G1 at 4.*the ball at 4/);
  await page.getByText("The instructions").click();
  await shows(page.locator("#instructions dt"), /^MV DEST,VAL\nPS\n[^;]*$/);
  await page.locator(".cm-content").click();
  await tab.press("Control+End");
  await tab.type("MV G1,6\n");
  await shows(verdict, /^Task 1: missed/);
  await tab.type("MV G1,7\n");
  await shows(verdict, /^Solved in 2 lines. It can be done in 1.$/);
  await shows(page.locator("#level option:checked"), /^1. Layup ✓$/);
  await tab.click(/Task 1/);
  await court(/the ball at 7/);

  await tab.press("Control+Enter");
  await tab.goToEndOf("MV G1,6");
  await tab.press("Shift+Home", "Delete");
  await shows(verdict, /^Solved in 1 line: that is par.$/);

  await tab.click("Next level");
  await shows(card, /^Assist Par 1/);
  await court(/G1 at 2/);
  await tab.click("Hint");
  await shows(page.locator("#hint-text"), /PS/);
  await page.locator(".cm-content").focus();
  await tab.type("PS\n");
  await shows(verdict, /that is par/);
  await page.locator("#hint-text").waitFor({ state: "hidden" });

  await tab.reload();
  await shows(card, /^Assist Par 1 · your best 1/);
  await shows(page.locator("#progress"), /^2 of \d+ solved$/);
  await shows(page.locator("#level option"), /^1. Layup ★\n2. Assist ★\n3. Give and go\n/);

  await page.locator("#level").selectOption({ label: "3. Give and go" });
  await shows(card, /^Give and go/);
  await tab.retype(";level layup\nMV G1,7\n");
  await shows(verdict, /^Solved in 1 line/);
  await shows(page.locator("#progress"), /^2 of/);
});

const SCREENS = { laptop: { viewport: { width: 1280, height: 720 }, colorScheme: "dark" }, phone: PHONE };

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on a ${name}, the outcome and Hint stay in sight of the code, and our team is green`, async (t) => {
    const tab = await firstVisit(t, screen);
    const { page, view } = tab;
    await tab.click("Dunk");
    await shows(page.locator("#level-name"), /Layup/);
    await page.getByText("The instructions").click();
    await shows(page.locator("#instructions"), /MV/);
    await page.locator(".cm-content").click();
    await tab.press("Control+End");
    await tab.type("MV G1,6");
    await shows(page.locator("#verdict"), /^Task 1: missed/);

    // As far down as leaves the code in sight.
    const lowest = page.locator(screen.isMobile ? "#editors" : "#view");
    await lowest.evaluate((element) => element.scrollIntoView());
    for (const part of [page.locator(".outcome"), tab.line("MV G1,6")]) await assertReadable(part);
    await tab.click("Hint");
    await shows(page.locator("#hint-text"), /MV G1,0?7/);
    for (const part of [page.locator("#hint-text"), tab.line("MV G1,6")]) await assertReadable(part);

    await page.locator(".cm-content").focus();
    await tab.press("Control+Home");
    await shows(page.locator(".inlay.failed"), /^✗ missed after line 12$/);
    await tab.press("Control+End", "Backspace", "7", "Control+Home");
    await shows(page.locator(".inlay.passed"), /^✓ scored in 1 step$/);

    await tab.click(/Task 1/);
    await assertReadable(view.locator(".position"));
    const [red, green, blue] = await colourOf(view.locator("circle.ours").first(), "fill");
    assert.ok(green > red + 60 && green > blue + 60, `${[red, green, blue]}`);
    assert.equal(await view.locator("rect.theirs").count(), 2);
  });
}
