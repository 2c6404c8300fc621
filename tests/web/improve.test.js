import assert from "node:assert/strict";
import { test } from "node:test";

import { firstVisit, shows } from "./support.js";

const DUCK = ";redcode-nano\n;name Duck\ntop nop 0\nnop 0\nnop 0\njmp top\n";
const SLIP =
  ";redcode-nano\nstep equ 12\ntop add #step, bomb\nmov bomb, @bomb\njmp top+1 ; <b>again</b>\nbomb dat #0, #0\n";

test("a finding leads to a search, whose edit can be taken and undone while its author types", async (t) => {
  const tab = await firstVisit(t);
  const button = (name) => tab.report.getByRole("button", { name }).first();
  await tab.retype(SLIP);
  await tab.addOpponent(DUCK);
  await tab.page.locator("#improve").click();
  await shows(tab.report.locator(".search"), /Improving/);
  await button("Stop the search").click();
  await tab.report.locator(".search").waitFor({ state: "hidden" });
  assert.equal(await tab.report.locator(".changes").count(), 0);

  await button("Find an edit that mends this").click();
  await shows(tab.report.locator(".search"), /tried/);
  await tab.goToEndOf("step equ 12");
  await tab.type(" ; far");
  await tab.report.locator(".changes > .mends").waitFor({ timeout: 60_000 });
  await shows(tab.report.locator(".changes"), /Change top\+1 to top on line 5[^]*\+ +jmp top +; <b>again<\/b>/);
  await button(/^Take/).click();
  await tab.hasCode(/; far[^]*jmp top +;/);
  await shows(tab.report.locator(".changes"), /Taken/);
  await shows(tab.report.locator(".figures"), /^300/);

  await button("What Each Line Is Worth").click();
  await shows(tab.report.locator(".worth"), /mov bomb, @bomb\s+worth \d+ points/);
  await shows(tab.line("mov bomb"), /worth \d+ points/);
  await tab.goToEndOf("dat #0, #0");
  await tab.press("Control+z");
  await tab.hasCode(/jmp top\+1/);
  await button(/^Take/).waitFor();
  await shows(tab.report.locator(".worth"), /These figures are out of date/);
});

test("a part is a code action", async (t) => {
  const tab = await firstVisit(t);
  await tab.goToEndOf("after   end     look");
  await tab.click("Actions");
  await tab.page.getByRole("button", { name: /^Add imps/ }).click();
  await shows(tab.report.locator(".changes"), /Add imps\s*Taken/);
  assert.match(Object.values(await tab.stored()).join(), /after_imps +equ +look/);
});
