import assert from "node:assert/strict";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { corelab, createHome, eventually, run } from "./support/common.js";
import { benchScore, FEW_ROUNDS, sitter } from "./support/scoring.js";
import { startVSCode } from "./support/vscode.js";
import { clumsy, watchman } from "./support/warriors.js";

// Its files have URIs that are not `file:` ones, as on github.dev.
test("VS Code in a browser, with no binary and no Node", async (t) => {
  const user = createHome();
  user.write("corelab.toml", `opponents = ["../hill"]\n${FEW_ROUNDS}`);
  user.write("../hill/sitter.red", sitter("Sitter"));
  user.write("watchman.red", watchman("survives", "reaches rest by 3"));
  user.write("untidy.red", ";assert 1\r\nmov   0,1\r\n");
  const code = await startVSCode(t, user, { hasBinary: false, isWebOnly: true });
  const { page, view, statusBar } = code;
  const position = view.locator(".position");

  await code.open("typo.red");
  await code.sees(statusBar, /Hill 94/);

  await t.test("an error, its fix and a hover", async () => {
    await code.underlines(1);
    await code.goTo(4, 10);
    await code.command("Show or Focus Hover");
    await code.sees(".monaco-hover", /MOV\.I \$0, \$1/);
    await code.press("Escape");
    await code.press("F8");
    await code.sees(".marker-widget", /mvo/);
    await code.press("Escape");
    await code.quickFix(/mov/i);
    await code.underlines(0);
    await code.command("File: Revert File");
    assert.ok(page.workers().some((worker) => worker.url().startsWith("blob:")));
  });

  await t.test("formatting", async () => {
    const formatted = run(corelab, ["fmt", "-"], { input: user.read("untidy.red") });
    assert.notEqual(formatted, user.read("untidy.red"));
    await code.open("untidy.red");
    await code.command("Format Document");
    await code.press("Control+S");
    await eventually(() => assert.equal(user.read("untidy.red"), formatted));
  });

  await t.test("the score is the binary's, and follows opponents outside the workspace", async () => {
    await code.open("sower.red");
    await code.press("Control+S");
    const before = benchScore(user, "sower.red");
    await code.sees(statusBar, before);
    user.write("../hill/clumsy.red", clumsy());
    assert.notDeepEqual(benchScore(user, "sower.red"), before);
    await code.sees(statusBar, benchScore(user, "sower.red"));
    assert.equal(await page.locator(".squiggly-warning").count(), 0);
  });

  await t.test("the score follows a folder that moves", async () => {
    user.write("corelab.toml", `opponents = ["near"]\n${FEW_ROUNDS}`);
    await code.sees(statusBar, /No score/);
    mkdirSync(join(user.workspace, "near"));
    renameSync(join(user.home, "hill"), join(user.workspace, "near/hill"));
    await code.sees(statusBar, benchScore(user, "sower.red"));
  });

  await t.test("F5 stops at a breakpoint, steps both ways, and the view leads to the source", async () => {
    await code.chooseFight("sitter.red");
    await code.sees(statusBar, /vs sitter\.red/);
    await code.goTo(8);
    await code.press("F9");
    await code.press("F5");
    await code.stopsAt("sower.red", 8);
    await code.sees(position, /cycle 1 of/);
    await code.press("F10");
    await code.stopsAt("sower.red", 9);
    await page.locator(".debug-toolbar .codicon-debug-step-back").click();
    await code.stopsAt("sower.red", 8);
    await code.command("Remove All Breakpoints");
    const { x, y } = await code.placeOfCell(3);
    await page.mouse.click(x, y);
    await code.sees(statusBar, /Ln 10, Col 1/);
  });

  await t.test("a link to that moment is the binary's, and has the code that is running", async () => {
    await code.retype(5, "stride equ 99");
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await code.command("corelab: Copy a Link to This Battle");
    await code.sees(".notifications-toasts", /Copied a link to cycle 1 /);
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const shared = ["share", "sower.red", "near/hill/sitter.red", "--stop-at-step", "2"];
    assert.equal(link, run(corelab, shared, { cwd: user.workspace }).trim());
    await code.command("Notifications: Clear All Notifications");
  });

  await t.test("saving replays the round with the new code", async () => {
    await code.retype(5, "stride equ 28");
    await code.press("Control+S");
    await eventually(async () => {
      const { x, y } = await code.placeOfCell(3);
      await page.mouse.move(x + 20, y + 20);
      await page.mouse.move(x, y);
      await view.locator(".tooltip", { hasText: "DAT.F #0, #28" }).waitFor({ timeout: 2000 });
    });
    await code.stopDebugging();
  });

  await t.test("a lost round opens from the report, and a step leads into the bundled opponent's source", async () => {
    writeFileSync(join(user.workspace, "corelab.toml"), FEW_ROUNDS);
    await code.command("View: Close All Editors");
    await code.open("sower.red");
    await code.sees(statusBar, benchScore(user, "sower.red"));
    await code.command("corelab: Show the Report");
    await code.report
      .locator(".causes")
      .getByRole("button", { name: /Debug round/ })
      .first()
      .click();
    await code.sees(view.locator(".title"), /Sower against/);
    await code.stopDebugging();
    await code.open("sower.red");
    await code.command("corelab: Debug a Lost Round");
    await code.stopsAt("sower.red", 7);
    await code.command("Debug: Step Into");
    await code.sees('.monaco-editor[data-uri*="/bundled/94/"] .codelens-decoration', /Run/);
    await code.stopDebugging();
  });

  await t.test("the baseline and the report follow a warrior that is renamed", async () => {
    await code.open("sower.red");
    const [change] = /\([+-][\d.]+/.exec(await statusBar.innerText());
    await code.command("corelab: Show the Report");
    await code.rename("sower.red", "reaper.red");
    await code.sees(".tabs-container", /Report: reaper\.red/);
    await code.press("Control+S");
    await eventually(async () => assert.ok((await statusBar.innerText()).includes(change)));
  });

  await t.test("the Test Explorer runs claims and Dunk's tasks", async () => {
    await code.command("View: Close All Editors");
    await code.command("Testing: Focus on Test Explorer View");
    const rows = page.locator(".test-explorer .monaco-list-row");
    const shows = (pattern) =>
      eventually(async () =>
        assert.match(await rows.evaluateAll((all) => all.map((row) => row.ariaLabel).join("\n")), pattern),
      );
    await shows(/watchman\.red/);
    await code.command("Test: Run All Tests");
    await shows(/watchman\.red \(Failed\)/);
    await shows(/drive\.dunk \(Failed\)/);
  });

  await t.test("a Dunk level can be started, and gives a hint", async () => {
    await code.command("corelab: Play a Dunk Level…");
    await code.pick("Layup", "Layup");
    await eventually(() => assert.match(user.read("layup.dunk"), /^;level layup/));
    await page.locator(".codelens-decoration a", { hasText: "Hint" }).click();
    await code.sees(".notifications-toasts", /MV|PS/);
  });
});
