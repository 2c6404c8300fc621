import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, firstVisit, PHONE, shows } from "./support.js";

test("a newcomer looks around, and writes a first warrior", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;

  await t.test("the keys alone start the first battle", async () => {
    await page.locator("#start-course:focus").waitFor();
    await tab.press("Tab", "Enter");
    await shows(tab.position, /^cycle [1-9]/);
    await tab.press("Enter");
  });

  await t.test("the opponent's account of itself is read without scrolling", async () => {
    await tab.click("nettle.red");
    await tab.hasCode(/;strategy .{100}/);
    assert.equal(await page.locator(".cm-scroller").evaluate((it) => it.scrollWidth - it.clientWidth), 0);
    await tab.click("scout.red");
  });

  await t.test("a look at another hill does not lose the opponent, even over a reload", async () => {
    await page.locator("#hill").selectOption("88");
    await shows(tab.title, /^Scout against (?!Nettle)\w+: hill 88/);
    await tab.reload();
    await page.locator("#hill").selectOption("94");
    await shows(tab.title, /^Scout against Nettle: hill 94/);
  });

  await t.test("the help lists Redcode's instructions and modes", async () => {
    await tab.click("Help");
    await page.getByText("Redcode's instructions").click();
    assert.doesNotMatch(await shows(page.locator("#opcodes dl"), /^mov \w+, \w+\n.*cop/im), /\$\{|\$0/);
    await page.getByText("The signs before an operand").click();
    const modes = await shows(page.locator("#modes dt"), /@/);
    assert.deepEqual(modes.split("\n").sort(), [..."#$*<>@{}"]);
    await tab.press("Escape");
  });

  await t.test("what is typed straight after New is code", async () => {
    await tab.click("New…");
    await tab.type("First\n");
    await page.locator(".cm-content:focus").waitFor();
    await tab.type("jmp start");
    await tab.hasCode(/^;redcode-94\n[^]*0, 1\n {8}jmp start\n +end/);
  });

  await t.test("an opponent from another hill leads there", async () => {
    await tab.addOpponent(";name Small\n;assert CORESIZE == 800\njmp 0\n");
    await shows(page.locator("#other-hill"), /^small.red is written for hill tiny\./);
    await tab.click("Fight there");
    await shows(tab.title, /^First against Small: hill tiny/);
    assert.equal(await page.locator("#other-hill").isVisible(), false);
  });
});

test("on a phone, Dunk's editor begins on the first screen, with the verdict just above it", async (t) => {
  const tab = await firstVisit(t, PHONE);
  const box = (selector) => tab.page.locator(selector).boundingBox();
  await tab.click("Dunk");
  await shows(tab.page.locator("#verdict"), /^Write a program/);
  await eventually(async () => {
    const [court, verdict, editor] = [await box("#view"), await box("#verdict"), await box("#editors")];
    assert.ok(court.y + court.height <= verdict.y && verdict.y < editor.y);
    assert.ok(editor.y + 100 < PHONE.viewport.height, `the editor is at ${editor.y}`);
  });
});
