import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { eventually, firstVisit, newVisitor, PHONE, shows } from "./support.js";

function partsOf({ page }) {
  const [lesson, picture] = [page.locator("#lesson"), page.locator("#lesson-picture")];
  const within = (root, ...names) => Object.fromEntries(names.map((name) => [name, root.locator(`.${name}`)]));
  return {
    lesson,
    picture,
    ...within(lesson, "goals", "notice", "tally"),
    ...within(picture, "clock", "story", "cells"),
    async goTo(name, title) {
      await lesson.locator("select").selectOption(name);
      await shows(lesson.locator("h1"), title);
    },
  };
}

test("a first visit leads into the course", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;
  const { lesson, picture, goals, notice, tally, clock, story, cells, goTo } = partsOf(tab);

  await t.test("Enter opens the first lesson, which says what goes wrong in words that it has taught", async () => {
    await page.locator("#start-course:focus").waitFor();
    await tab.press("Enter");
    await shows(
      goals,
      /✗\s+The warrior is still alive after 400 cycles\s+The warrior died at cycle 1 when it ran DAT 0, 0/,
    );
    await shows(story, /^Next, Apprentice runs DAT 0, 0 in cell 0: the warrior dies\.$/);
    assert.equal(await cells.locator("li").count(), 40);
    assert.equal(await page.locator("#debugger").isVisible(), false);
    await lesson.getByRole("link", { name: "opcode" }).first().click();
    await shows(page.locator(".corelab-entry"), /^opcode/);
    await tab.press("Escape");
  });

  await t.test("a failure opens its moment, and hints come in steps", async () => {
    await tab.click("Show me");
    await shows(clock, /^Cycle 1 of 1$/);
    await tab.click("Hint");
    await shows(lesson.locator(".hint"), /^Hint 1\s+A warrior cannot stop[^\n]*$/);
    assert.equal(await page.getByRole("button", { name: "Our solution" }).count(), 0);
  });

  await t.test("it is judged as it is typed", async () => {
    await tab.goToEndOf("dat     0, 0");
    await tab.press("Shift+Home");
    await tab.type("jpm 0");
    await shows(notice, /^Line 6 has a mistake/);
    await tab.press("Shift+Home");
    await tab.type("jmp 0");
    await shows(notice, /^Solved, with a star!$/);
    await tab.click("Our solution");
    await shows(lesson.locator(".solution"), /jump to this same instruction/);
    await tab.click("Next lesson");
    await shows(lesson.locator("select option:checked"), /^2\. /);
  });

  await t.test("a file that has lost its first lines gets them back", async () => {
    await goTo("first-imp", /^A warrior that moves$/);
    await tab.retype("mov 0, 1");
    await tab.click("Put it back");
    await shows(notice, /^Solved, with a star!$/);
    await tab.click("Step ▸");
    await shows(cells.locator(".next"), /^▶\s+1\s+MOV 0, 1$/);
    await picture.getByRole("button", { name: "Play" }).click();
    await shows(clock, /^Cycle ([3-9]|\d\d+) of 400$/);
  });

  await t.test("progress, hints and code outlast a reload, and Undo takes back a fresh start", async () => {
    await tab.reload();
    await shows(tally, /^2 of \d+ solved$/);
    await tab.click("Start again");
    await shows(goals, /✗/);
    await tab.press("Control+z");
    await shows(notice, /^Solved/);
    await goTo("stay-alive", /^Stay alive$/);
    await shows(lesson.locator(".hint"), /^Hint 1/);
    await tab.hasCode(/jmp 0/);
  });

  await t.test("the debugger and the picture move together", async () => {
    await goTo("bug-wrong-field", /^Find a bug$/);
    await page.locator("#why:enabled").waitFor();
    await tab.click("Run");
    await shows(clock, /^Cycle 36 of 36$/);
    await tab.command("why");
    await shows(clock, /^Cycle 33 of 36$/);
    await tab.click("Step ▸");
    await shows(clock, /^Cycle 34 of 36$/);
    await tab.command("forward");
    await shows(clock, /^Cycle 35 of 36$/);
  });

  await t.test("the last lesson's warrior can be taken into the real game", async () => {
    await goTo("ladder", /^Climb the ladder$/);
    await shows(goals, /✗\s+Score 170 against Cinder/);
    const source = readFileSync(new URL("../../crates/course/lessons/ladder.md", import.meta.url), "utf8");
    await page
      .locator(".cm-content")
      .fill(`;redcode-94nop\n;lesson ladder\n${/## Solution\s+```([^`]+)/.exec(source)[1]}`);
    await tab.click("Keep this warrior");
    await shows(tab.files, /^apprentice\.red/);
    await shows(page.locator("#score-figure"), /^1[5-9]\d/);
    assert.doesNotMatch(await tab.code(), /;lesson/);
  });
});

test("a backup carries the course to another browser", async (t) => {
  const tab = await firstVisit(t);
  await tab.click("Learn");
  await shows(partsOf(tab).goals, /✗/);
  await tab.retype(";lesson stay-alive\njmp 0 ; mine");
  await shows(partsOf(tab).notice, /^Solved/);
  await tab.click("Help");
  const { path } = await tab.download("Download all my work");

  const other = await (await newVisitor(t)).visit();
  await other.page
    .locator("#backup-chooser")
    .setInputFiles({ name: "corelab.zip", mimeType: "application/zip", buffer: readFileSync(path) });
  await shows(other.notices, /progress in the course/);
  await other.click("Learn");
  await shows(partsOf(other).tally, /^1 of/);
  await other.hasCode(/; mine/);
});

test("on a phone the lesson, its code and its picture share one column", async (t) => {
  const tab = await firstVisit(t, PHONE);
  await tab.click("Learn");
  await shows(partsOf(tab).clock, /^Cycle 0/);
  await eventually(async () =>
    assert.equal(await tab.page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width),
  );
});
