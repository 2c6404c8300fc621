import assert from "node:assert/strict";
import { test } from "node:test";

import { createHome } from "./support/common.js";
import { startVSCode } from "./support/vscode.js";

const STARTED_EARLIER = ";redcode-lesson40\n;lesson addresses\njmp 0 ; my own try\n";

test("the course in VS Code", async (t) => {
  const user = createHome();
  user.write("addresses.red", STARTED_EARLIER);
  user.write("stone.red", "jmp 0 ; no lesson\n");
  const code = await startVSCode(t, user);
  const sees = (selector, pattern) => code.sees(code.view.locator(selector), pattern);
  const click = (name) => code.view.getByRole("button", { name }).first().click();

  await t.test("a command starts the first lesson, which is judged before it is saved", async () => {
    await code.command("corelab: Learn Core War");
    await sees(".goals", /✗\s+The warrior is still alive/);
    await sees(".cells .next", /0\s+DAT 0, 0/);
    await code.retype(6, "jmp 0");
    await sees(".notice", /Solved, with a star!/);
    assert.match(user.read("stay-alive.red"), /dat +0, 0/);
  });

  await t.test("the next lesson's file is opened as it was left", async () => {
    await click("Next lesson");
    await code.sees(".view-lines", /my own try/);
    await sees(".goals", /✗\s+The first jump/);
    assert.equal(user.read("addresses.red"), STARTED_EARLIER);
  });

  await t.test("the lesson and the progress outlast a reload", async () => {
    await code.reload();
    await sees(".goals", /✗\s+The first jump/);
    await sees(".tally", /1 of \d+ solved/);
  });

  await t.test("a file that only has a lesson's name is left alone, and a renamed lesson is found again", async () => {
    await code.rename("addresses.red", "two.red");
    await code.view.locator("select").selectOption("stone");
    await sees("h1", /Throw stones/);
    assert.match(user.read("stone-2.red"), /;lesson stone/);
    assert.equal(user.read("stone.red"), "jmp 0 ; no lesson\n");
    await code.view.locator("select").selectOption("addresses");
    await code.sees(".view-lines", /my own try/);
  });

  await t.test("F5 plants what the goal needs, so a breakpoint is reached", async () => {
    await code.view.locator("select").selectOption("bug-missed-target");
    await sees(".goals", /Debug it/);
    await code.goTo(8);
    await code.press("F9");
    await code.press("F5");
    await code.stopsAt("bug-missed-target.red", 5);
    await code.press("F5");
    await code.stopsAt("bug-missed-target.red", 8);
    await code.stopDebugging();
  });
});
