import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, firstVisit, shows } from "./support.js";

test("a warrior is typed key by key, with errors, fixes, completion, hovers and formatting", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;
  await shows(page.locator(".token-keyword"), /jmz/);

  await t.test("Enter and Tab lay it out, and take no completion unasked", async () => {
    await tab.retype("top");
    await tab.press("Tab");
    await tab.type("add #4, bomb\nmov bomb, @bomb\njmp top");
    await page.locator(".cm-tooltip-autocomplete").waitFor();
    await tab.type("\nbomb dat 0, 0");
    assert.equal(await tab.code(), "top     add #4, bomb\n        mov bomb, @bomb\n        jmp top\nbomb dat 0, 0");
  });

  await t.test("a mistake is shown with its fix, and the old run goes on meanwhile", async () => {
    await tab.type("\nmvo 0, 1");
    await shows(tab.problems, /Line 5\s+mvo is not an opcode/);
    await shows(page.locator(".cm-lintRange-error"), /mvo/);
    await shows(page.locator("#run-problem"), /old run goes on: scout.red:5/);
    await tab.problems.getByRole("button", { name: /mov/i }).click();
    await tab.hasCode(/\n +mov 0, 1$/);
    await page.locator("#run-problem").waitFor({ state: "hidden" });
    await eventually(async () => assert.equal(await page.locator(".cm-lintRange-error").count(), 0));
  });

  await t.test("the keyboard reaches fixes, completions and hovers", async () => {
    await tab.press("Control+End");
    await tab.type("\nspl 0 1");
    await shows(tab.problems, /no comma/);
    await tab.press("Control+Home", "Control+End", "ArrowLeft", "Control+.");
    await shows(page.locator("#action-list button:focus"), /comma|,/);
    await tab.press("Enter");
    await tab.hasCode(/spl 0, 1$/);

    await tab.press("Control+End");
    await tab.type("\njmp bo");
    await shows(page.locator(".cm-tooltip-autocomplete:not([class*=disabled]) li"), /^bomb/);
    await tab.press("ArrowDown");
    await tab.press("Enter");
    await tab.hasCode(/jmp bomb$/);

    await tab.press("Home", "F1");
    await shows(page.locator(".cm-lsp-hover-tooltip"), /JMP/);
  });

  await t.test("the pointer gets a hover too", async () => {
    await tab.press("Escape", "Control+End");
    await page.locator(".token-keyword", { hasText: "add" }).hover();
    await shows(page.locator(".cm-lsp-hover-tooltip"), /ADD\.AB #4, \$3/);
  });

  await t.test("it is formatted and renamed", async () => {
    await tab.click("Format");
    await tab.hasCode(/^bomb {4}dat +0, +0$/m);
    await tab
      .line("top")
      .first()
      .click({ position: { x: 36, y: 8 } });
    await tab.press("F2");
    await tab.type("again\n");
    await tab.hasCode(/^again +add[^]*jmp +again$/m);
  });
});

test("Tab passes through the whole page, and the battle is played without a pointer", async (t) => {
  const tab = await firstVisit(t);
  const text = await tab.code();
  const visited = [];
  await tab.page.locator("#start-course:focus").waitFor();
  await tab.press("Tab");
  while (visited.at(-1) !== "watch" && visited.length < 60) {
    await tab.press("Tab");
    visited.push(await tab.page.evaluate("(it => it.id || it.role || it.className)(document.activeElement)"));
  }
  for (const stop of ["share", "warrior", "textbox", "command", "opponent", "play", "img", "watch"]) {
    assert.ok(visited.includes(stop), `${stop} is not among ${visited}`);
  }
  assert.equal(await tab.code(), text);

  await tab.press("Enter");
  await shows(tab.position, /^cycle [1-9]/);
  await tab.press("Control+Enter");
  await tab.view.getByTitle("Play", { exact: true }).waitFor();
});

test("a step shows its rank, and a better one is taken from the list", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;
  await tab.retype("gap equ 3315\ntop add #gap, bomb\nmov bomb, @bomb\njmp top\nbomb dat 0, 0");
  await tab.press("Control+Home", "End", "ArrowLeft", "F1");
  await shows(page.locator(".cm-lsp-hover-tooltip"), /A step of 3315 ranks \d+ of 320/);
  await tab.press("End", "Control+Space");
  await shows(page.locator(".cm-tooltip-autocomplete:not([class*=disabled]) li").first(), /^395/);
  await tab.press("ArrowDown");
  await tab.press("Enter");
  await tab.hasCode(/^gap equ 395\n/);
});
