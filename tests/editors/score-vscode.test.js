import assert from "node:assert/strict";
import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { corelab, createHome, eventually } from "./support/common.js";
import { FEW_ROUNDS, sitter } from "./support/scoring.js";
import { startVSCode } from "./support/vscode.js";

const CONFIG = `opponents = ["idler.red"]\n${FEW_ROUNDS}`;
const TOOLTIP = ".workbench-hover, .workbench-hover-container";
const MARKUP = "[a](command:b) **c** $(bug)";

async function start(t, settings) {
  const user = createHome();
  user.write("corelab.toml", CONFIG);
  user.write("mine.red", sitter(MARKUP));
  const code = await startVSCode(t, user, { settings });
  const score = code.page.locator('[id="corelab.corelab.corelab.score"]');
  await code.open("mine.red");
  await code.sees(code.statusBar, /Hill 94/);
  return { user, code, score };
}

const showsNoToast = async ({ page }) =>
  assert.deepEqual(await page.locator(".notification-toast").allInnerTexts(), []);

test("the score in VS Code", async (t) => {
  const { user, code, score } = await start(t);
  const { page } = code;
  await code.isReadyForActions();
  const choose = async (action) => {
    await code.command("corelab: Show the Score's Commands…");
    await code.pick("", action);
  };

  await t.test("saving shows it in the status bar, with no toast", async () => {
    await code.press("Control+S");
    await code.sees(score, /Score 100\.0$/);
    await code.sees(code.statusBar, /Rank 1 of 2/);
    await showsNoToast(code);
  });

  await t.test("the rank's tooltip says whether it enters the hill", async () => {
    await code.statusBar.getByText(/Rank 1 of 2/).hover();
    await code.sees(page.locator(TOOLTIP).first(), /It does not enter the hill: it has the same score as/);
  });

  await t.test("the warrior's name is only text, in the tooltip and in the message of its action", async () => {
    const hover = page.locator(TOOLTIP).first();
    await score.hover();
    await code.sees(hover, /for \[a\]\(command:b\) \*\*c\*\* \$\(bug\) against .*This is the baseline/);
    assert.equal(await hover.locator("a, strong, .codicon-bug").count(), 0);

    await code.command("Source Action...");
    await code.sees(".action-widget", /Score 100\.0/);
    await page.locator(".action-widget .monaco-list-row", { hasText: "Score 100.0" }).click({ force: true });
    await code.sees(".notification-toast", /command:b/);
    assert.equal(await page.locator(".notification-list-item-message a").count(), 0);
    await code.command("Notifications: Clear All Notifications");
  });

  await t.test("an unsaved edit makes it old, and a save measures the change", async () => {
    await code.retype(5, "dat 0");
    await code.sees(score, /Score 100\.0 \(old\)/);
    await code.press("Control+S");
    await code.sees(score, /Score 0\.0 \(-100\.0\)/);
  });

  await t.test("a reload keeps the baseline", async () => {
    await code.reload();
    await code.open("mine.red");
    await code.sees(score, /Score 0\.0 \(-100\.0\)/);
  });

  await t.test("so does a new name", async () => {
    await code.rename("mine.red", "yours.red");
    await code.sees(score, /Score 0\.0 \(-100\.0\)/);
    await code.rename("yours.red", "mine.red");
    await code.sees(score, /Score 0\.0 \(-100\.0\)/);
  });

  await t.test("its commands compare with the baseline, and reset it", async () => {
    const baseline = page.locator(".monaco-diff-editor .editor.original .view-lines");
    await choose("Compare with the Baseline");
    await code.sees(baseline, /jmp +0/);
    await choose("Reset the Baseline");
    await code.sees(score, /Score 0\.0$/);
    await code.sees(baseline, /dat +0/);
    await code.command("View: Close Editor");
  });

  await t.test("another debugs a lost round", async () => {
    await choose("Debug a Lost Round");
    await code.sees(code.view.locator(".title"), /against .*Idler/);
    await code.stopsAt("mine.red", 5);
    await code.stopDebugging();
  });

  await t.test("a save with an error leaves no figure", async () => {
    await code.open("mine.red");
    await code.retype(5, "mvo 0, 1");
    await code.press("Control+S");
    await score.waitFor({ state: "hidden" });
    await showsNoToast(code);
  });

  await t.test("a mistake in corelab.toml says why there is none", async () => {
    user.write("corelab.toml", "hill = 7\n");
    await code.open("careless.red");
    await code.press("Control+S");
    await code.sees(score, /No score$/);
    await score.hover();
    await code.sees(page.locator(TOOLTIP), /there is no hill/);
  });

  await t.test("it spins while the rounds are played", async () => {
    user.write("corelab.toml", CONFIG.replace("10", "1000000"));
    await code.open("sower.red");
    await code.press("Control+S");
    await score.locator(".codicon-modifier-spin").waitFor();
    user.write("corelab.toml", CONFIG);
    await score.locator(".codicon-graph").waitFor();
  });
});

test("with Auto Save on, the change is measured from the baseline, with no toast", async (t) => {
  const { user, code, score } = await start(t, {
    "files.autoSave": "afterDelay",
    "files.autoSaveDelay": 200,
  });
  for (const [text, figure] of [
    ["jmp 1", /Score 0\.0 \(-100\.0\)/],
    ["jmp 10", /Score 0\.0 \(-100\.0\)/],
    ["jmp 0", /Score 100\.0$/],
  ]) {
    await code.retype(5, text);
    await eventually(() => assert.ok(user.read("mine.red").endsWith(`${text}\n`)));
    await code.sees(score, figure);
    await showsNoToast(code);
  }
});

test("a save that comes before the server has started is scored, and no other file is", async (t) => {
  const user = createHome();
  const [slow, mine] = ["slow", "mine.red"].map((file) => join(user.workspace, file));
  user.write("corelab.toml", CONFIG);
  user.write("mine.red", sitter("Mine"));
  user.write(
    "slow",
    `#!/bin/sh\nuntil [ "$1" != lsp ] || [ -e "$0.go" ]; do sleep 0.1; done\nexec '${corelab}' "$@"\n`,
  );
  chmodSync(slow, 0o755);
  const code = await startVSCode(t, user, {
    settings: { "corelab.path": slow, "workbench.editor.enablePreview": false },
  });
  await code.open("sower.red");
  await code.open("mine.red");
  const { mtimeMs } = statSync(mine);
  await code.press("Control+S");
  await eventually(() => assert.ok(statSync(mine).mtimeMs > mtimeMs));
  await code.isSaved();

  user.write("slow.go", "");
  await code.sees(code.statusBar, /Score 100\.0/);
  await code.open("sower.red");
  await code.sees(code.statusBar, /^(?![^]*Score)[^]*Hill 94/);
});
