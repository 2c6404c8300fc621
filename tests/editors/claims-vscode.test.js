import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { createHome, eventually } from "./support/common.js";
import { FEW_ROUNDS, sitter } from "./support/scoring.js";
import { startVSCode } from "./support/vscode.js";
import { clumsy, watchman } from "./support/warriors.js";

const SUGGESTIONS = ".suggest-widget.visible";
const TOASTS = ".notifications-toasts";
const TEXT = ".view-lines";
const HILL_SIZE = 2000;
/** Long enough for a list of suggestions to open, if it were going to. */
const QUIET_MS = 700;

test("claims in VS Code", async (t) => {
  const user = createHome();
  user.write("corelab.toml", `opponents = ["idler.red"]\n${FEW_ROUNDS}`);
  user.write("clumsy.red", clumsy());
  user.write("watchman.red", watchman("survives", "given core[100] = jmp 1: reaches rest by 3"));
  user.write("prose.red", `${sitter("Prose")};expect a tie\n`);
  for (let number = 0; number < HILL_SIZE; number++) user.write(`hill/w${number}.red`, sitter(number));
  const code = await startVSCode(t, user, {
    settings: { "testing.saveBeforeTest": false },
  });
  const { page } = code;
  const rows = page.locator(".test-explorer .monaco-list-row");
  const entries = () => rows.evaluateAll((all) => all.map((row) => row.ariaLabel).join("\n"));
  const shows = (pattern) => eventually(async () => assert.match(await entries(), pattern));
  const isGone = (selector) => eventually(async () => assert.equal(await page.locator(selector).count(), 0));
  const isJudged = (...verdicts) =>
    eventually(async () => assert.deepEqual(Object.keys(await code.verdicts()), verdicts));
  const isAtCycle = (cycle) => code.sees(code.view.locator(".position"), new RegExp(`^cycle ${cycle} `));

  await code.open("clumsy.red");
  // What F5 would fight must stay out of a run that is of the warrior alone.
  await code.chooseFight("idler.red");

  await t.test("a line's hover gives its findings, and its self-hit can be debugged", async () => {
    await code.goTo(7, 10);
    await code.command("Show or Focus Hover");
    await code.sees(".monaco-hover", /With no opponent, this line [^]*Self-hit: .*cycle 11/);
    await code.press("Escape");
    await code.quickFix(/Debug from here: the self-hit at cycle 11/);
    await code.stopsAt("clumsy.red", 6);
    await isAtCycle(10);
    await code.stopDebugging();
    await code.open("clumsy.red");
  });

  await t.test("a claim is typed with suggestions, and shows that it passes", async () => {
    await code.goTo(9);
    await code.type(";expect ");
    await code.typeForSuggestions("spa", /spares/);
    await code.type("res ");
    await code.typeForSuggestions("ag", /again/);
    await code.type("ain until 9\n");
    await code.sees(TEXT, /;expect spares again until 9\sfirst overwritten at cycle 11/);
    await isJudged("✓ passed");
    assert.equal(await code.colourOf("until"), await code.colourOf(";assert"));
  });

  await t.test("a remark gets no suggestions", async () => {
    await code.type("; it spares ag");
    await sleep(QUIET_MS);
    assert.equal(await page.locator(SUGGESTIONS).count(), 0);
  });

  await t.test("toggling a comment sets a claim aside, and brings it back", async () => {
    await code.goTo(9, 10);
    // The key's meaning is set by the extension, which has heard of the cursor by the time it gives a hover.
    await code.command("Show or Focus Hover");
    await code.sees(".monaco-hover", /spares/);
    await code.press("Escape");
    await code.press("Control+/");
    await code.sees(TEXT, /; ;expect spares again until 9$/m);
    await isJudged();
    await code.press("Control+/");
    await code.sees(TEXT, /(?<!; );expect spares again until 9/);
    await isJudged("✓ passed");
  });

  await t.test("once broken it says why, and its lens stops where it fails", async () => {
    await code.press("End");
    await code.type("0");
    await code.sees(TEXT, /until 90\sthe warrior should not overwrite `again`/);
    await isJudged("✗ failed");
    await page
      .locator(".codelens-decoration a", {
        hasText: "Debug this claim where it fails",
      })
      .click();
    await code.stopsAt("clumsy.red", 6);
    await isAtCycle(10);
    await code.stopDebugging();
  });

  await t.test("the Test Explorer has Dunk, and of all the warriors only those with claims", async () => {
    await code.command("Testing: Focus on Test Explorer View");
    await eventually(async () => {
      const files = (await entries()).match(/^\S+\.(red|dunk)\b/gm);
      assert.deepEqual(files?.toSorted(), ["clumsy.red", "drive.dunk", "typo.dunk", "watchman.red"]);
    });
    user.write("hill/w7.red", `${sitter("Seven")};expect survives\n`);
    await shows(/^hill\/w7.red/m);
  });

  await t.test("a claim is debugged from there with its given", async () => {
    await code.open("watchman.red");
    await code.command("Test: Debug Tests in Current File");
    await code.sees(code.view.locator(".title"), /Watchman/);
    await isAtCycle(3);
    await code.sees(code.statusBar, /Ln 7,/);
    await code.stopDebugging();
  });

  await t.test("coverage marks the lines that the unsaved text's claims ran, until the next edit", async () => {
    await code.open("watchman.red");
    await code.retype(10, ";expect reaches look");
    await code.command("Test: Run Tests with Coverage in Current File");
    await code.sees(".test-coverage-list-item", /watchman\.red\s+50\.00%/);
    await eventually(async () =>
      assert.equal(await page.locator(".coverage-deco-gutter.coverage-deco-miss").count(), 2),
    );
    await code.command("View: Focus Active Editor Group");
    await code.retype(10, ";expect reaches rest");
    await isGone(".coverage-deco-gutter");
    await isGone(".codicon-testing-passed-icon:visible");
    assert.match(user.read("watchman.red"), /given/);
  });

  await t.test("one keystroke pins a warrior, or says why not", async () => {
    await code.open("sower.red");
    await code.press("Shift+Alt+E");
    await code.sees(TEXT, /;expect survives[^]*;expect reaches sow by \d+\sat cycle 1/);
    await isJudged("✓ passed");
    await code.press("Shift+Alt+E");
    await code.sees(TOASTS, /Nothing new to pin/);
    await code.open("typo.red");
    await code.press("Shift+Alt+E");
    await code.sees(TOASTS, /fix the error on line 5/);
  });

  await t.test("an untitled warrior that was tested leaves no tab behind, and a refusal is no dialog", async () => {
    await code.command("File: New Untitled Text File");
    await page.locator('.monaco-editor.focused[data-uri^="untitled:"]').waitFor();
    await code.command("Change Language Mode");
    await code.pick("Redcode", "Redcode");
    await code.sees(code.statusBar, /Hill 94/);
    await code.type(";expect survives\njmp 0");
    await isJudged("✓ passed");
    await code.command("Test: Run Tests in Current File");
    await code.command("corelab: Copy a Link to This Battle");
    await code.sees(TOASTS, /Save the warrior first/);
    await code.command("View: Revert and Close Editor");
    await sleep(2 * QUIET_MS);
    assert.doesNotMatch(await page.locator(".tabs-container").first().innerText(), /Untitled/);
  });
});
