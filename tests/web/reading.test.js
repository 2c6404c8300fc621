// What the playground says can be read whole, and reached, on each size of screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertReadable, assertReadableOnceScrolledTo, colourOf, shareOfCore } from "../editors/support/sight.js";
import { eventually, firstVisit, PHONE, shows } from "./support.js";

const SCREENS = {
  "a large laptop": { viewport: { width: 1440, height: 900 } },
  "a small laptop": { viewport: { width: 1280, height: 720 }, colorScheme: "dark" },
  "a phone": PHONE,
};
const CLAIMS = "\n;expect survives\n;expect always eye.b < 10 && look.a == 2256\nfar equ step*2+1";

/** Plays the first battle to the opponent's death. */
async function finishedBattle(t, screen) {
  const tab = await firstVisit(t, screen);
  await tab.page.locator("#watch").waitFor();
  await tab.view.locator(".speed").selectOption("100000");
  await tab.click("Watch them fight");
  await shows(tab.message, /^Scout wins the round\. Nettle died/);
  return tab;
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on ${name}, nothing that explains a round is cut off`, async (t) => {
    const tab = await finishedBattle(t, screen);
    const { page, view } = tab;

    await t.test("the death and the way to its cause", async () => {
      await assertReadable(tab.message);
      await assertReadable(view.locator(".why"));
    });

    await t.test("the story, with a core that is still large", async () => {
      await view.locator(".why").click();
      await shows(view.locator(".story [aria-current]"), /Decisive blow/);
      if (screen.isMobile)
        await shows(view.locator(".forecast"), /^Next, Scout runs MOV.*becomes.*goes on at core\[4\]$/);
      await assertReadable(view.locator(screen.isMobile ? ".story [aria-current]" : ".story"));
      await eventually(async () => assert.ok((await shareOfCore(view)) > 0.45));
      for (const point of await view.locator(".story li").all()) await assertReadableOnceScrolledTo(point);
    });

    await t.test("the effect of the next instruction, and the console's answer", async () => {
      if (screen.isMobile) await tab.click("Code");
      await shows(tab.next, /becomes.*becomes.*goes on at core\[4\]$/);
      await assertReadable(tab.next);
      await assertReadable(page.locator("#why"));
      if (!screen.isMobile) await assertReadable(tab.log.locator("p").last());
    });

    await t.test("Step stays under the pointer when the effect grows shorter", async () => {
      const before = await page.locator("#step").boundingBox();
      await tab.click("Step");
      await shows(tab.next, /^JMN/);
      assert.deepEqual(await page.locator("#step").boundingBox(), before);
    });

    await t.test("claims, which differ in mark and colour, and values, which are not set as code", async () => {
      await tab.goToEndOf("step    equ");
      await page.keyboard.insertText(CLAIMS);
      const [passed, failed] = [page.locator(".inlay.passed"), page.locator(".inlay.failed")];
      await shows(passed, /^✓/);
      await shows(failed, /^✗.*should always be true, but after cycle 1, /);
      await assertReadable(tab.problems);
      const value = page.locator(".inlay", { hasText: "4513" });
      for (const hint of [passed, failed, value, page.locator(".value").first()]) {
        await assertReadableOnceScrolledTo(hint);
      }
      const [good, bad] = [await colourOf(passed, "color"), await colourOf(failed, "color")];
      assert.ok(good[1] > good[0] + 60 && bad[0] > bad[1] + 60, `${good} and ${bad}`);
      const fontOf = (it) => it.ownerDocument.defaultView.getComputedStyle(it).fontFamily;
      assert.notEqual(await value.evaluate(fontOf), await tab.line("far equ").evaluate(fontOf));
    });
  });
}

test("a tap on a cell shows it until it is closed", async (t) => {
  const tab = await finishedBattle(t, PHONE);
  const { view } = tab;
  const [core, card] = [view.locator(".core"), view.locator(".tooltip")];
  const tap = (name) => card.getByRole("button", { name }).tap();
  const address = async () => parseInt(await card.locator(".instruction").innerText());

  await t.test("the card is whole, leaves the cell in sight, and speaks of no mouse", async () => {
    const box = await core.boundingBox();
    for (const y of [box.height * 0.8, 7]) {
      await core.tap({ position: { x: 20, y } });
      await eventually(async () => assert.equal((await address()) < 100, y === 7));
      await assertReadable(card);
      const { y: top, height } = await card.boundingBox();
      assert.ok(box.y + y < top || box.y + y > top + height);
    }
    assert.doesNotMatch(await card.innerText(), /click/i);
  });

  await t.test("its arrows reach the cell that a finger missed", async () => {
    for (let at = await address(); at >= 0; at--) {
      await tap("The cell before");
      await eventually(async () => assert.equal(await address(), (at + 7999) % 8000));
    }
    await tap("The cell after");
    await shows(card, /\b0 \(eye\)/);
  });

  await t.test("it watches the cell, and stays through the stop", async () => {
    await tap("Watch for writes");
    await view.locator(".rewind").tap();
    await shows(tab.position, /^cycle 0 /);
    await view.locator(".play").tap();
    await shows(tab.message, /core\[0\]/);
    await tap("Stop watching");
    await shows(card, /Watch for writes/);
  });

  await t.test("it goes to the source, and closes", async () => {
    await tap("Go to its source");
    await shows(tab.page.locator(".cm-lineNumbers .cm-activeLineGutter:visible"), /^12$/);
    await tab.click("Battle");
    await tap("Close");
    await card.waitFor({ state: "hidden" });
  });

  await t.test("it does not stay over Dunk's court", async () => {
    await core.tap();
    await card.waitFor();
    await tab.click("Dunk");
    await view.locator(".court").waitFor();
    assert.equal(await card.isVisible(), false);
  });
});
