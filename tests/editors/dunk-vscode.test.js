import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { createHome, eventually } from "./support/common.js";
import { startVSCode } from "./support/vscode.js";

const SUGGESTIONS = ".suggest-widget.visible";
const TOASTS = ".notifications-toasts";
const OPEN_LANE = ";task G1=4 G2=0 R1=1 R2=2 BB=4\n";
const GUARDED_LANE = ";task G1=4 G2=0 R1=1 R2=6 BB=4\n";

async function start(t, files, settings) {
  const user = createHome();
  const { read, write } = user;
  const place = (file) => join(user.workspace, file);
  for (const file of ["drive.dunk", "typo.dunk"]) rmSync(place(file));
  for (const [file, text] of Object.entries(files)) write(file, text);
  const code = await startVSCode(t, user, { settings });
  return { code, page: code.page, place, write, read };
}

async function retype(code, line, text) {
  await code.command("View: Focus Active Editor Group");
  await code.retype(line, text);
}

test("a newcomer plays Dunk in VS Code", async (t) => {
  const { code, page, read } = await start(t, { "typed.dunk": "" });
  const isWhole = (element) => element.scrollWidth <= element.clientWidth;

  await t.test("a command opens a level with its goal and court, ready to type in", async () => {
    await code.command("corelab: Play a Dunk Level…");
    await code.pick("Relay", "Relay");
    await code.sees(".view-lines", /No pass clears both[^]*task 2 +G1\* R1/);
    await code.type("MV G1,7\n");
  });

  await t.test("the reason for a failure is there to its last word", async () => {
    await code.sees(".view-lines", /task 1 stolen at line 13: R1 at 3 takes the ball as G1 runs from 1 to 7/);
  });

  await t.test("a hint builds on the unsaved text, and can be read whole", async () => {
    await page.locator(".codelens-decoration a", { hasText: "Hint" }).click();
    await code.sees(
      TOASTS,
      /Insert `PS` before `MV G1,0?7` on line 13\. With 1 more change it can then score in every/,
    );
    assert.ok(await page.locator(`${TOASTS} .notification-list-item-message`).evaluate(isWhole));
    await code.command("Notifications: Clear All Notifications");
    await retype(code, 13, "PS\nMV G1,7");
    await code.command("corelab: Give Me a Hint");
    await code.sees(TOASTS, /Add `PS` after `MV G1,0?7` on line 14\. Then it scores in every task\./);
  });

  await t.test("a pass shows its steps and par", async () => {
    await code.type("\nPS");
    await code.sees(".view-lines", /scored in all 2 tasks, in 6 steps; 3 lines, par 3/);
  });

  await t.test("the save that comes with a run does not withdraw its results", async () => {
    await code.command("Test: Run Tests in Current File");
    await eventually(() => assert.match(read("relay.dunk"), /MV G1,7/));
    const pass = page.locator(".glyph-margin-widgets .codicon-testing-passed-icon");
    await pass.waitFor();
    // Long enough for the watcher to report the save.
    await sleep(1500);
    assert.ok(await pass.isVisible());
  });

  await t.test("choosing the level again leaves the player's file alone", async () => {
    await code.open("typed.dunk");
    await code.command("corelab: Play a Dunk Level…");
    await code.pick("Relay", "Relay");
    await code.sees(".view-lines", /MV G1,7/);
    assert.match(read("relay.dunk"), /MV G1,7/);
  });

  await t.test("a blank after ;level lists the levels, and Enter still starts a line", async () => {
    await code.open("typed.dunk");
    await code.type(";level ");
    await code.sees(SUGGESTIONS, /layup[^]*assist/);
    await code.type("\nMV \n");
    assert.equal(await page.locator(SUGGESTIONS).count(), 0);
    await code.command("File: Save without Formatting");
    await eventually(() => assert.match(read("typed.dunk"), /^;level \nMV \n$/));
  });
});

test("VS Code's test results are never those of another text", async (t) => {
  const files = {
    "mine.dunk": ";level layup\nPS\n",
    "lane.level": OPEN_LANE,
    "home/play.dunk": ";level ../lane.level\nMV G1,7\n",
    "away/play.dunk": `${GUARDED_LANE}MV G1,7\n`,
  };
  const { code, page, place, write, read } = await start(t, files, { "testing.saveBeforeTest": false });
  const rows = page.locator(".test-explorer .monaco-list-row");
  const entries = () => rows.evaluateAll((all) => all.map((row) => row.ariaLabel).join("\n"));
  const shows = (pattern) => eventually(async () => assert.match(await entries(), pattern));
  const showsNo = (pattern) => eventually(async () => assert.doesNotMatch(await entries(), pattern));
  const nothingIsGreen = () =>
    eventually(async () => assert.equal(await page.locator(".codicon-testing-passed-icon:visible").count(), 0));
  const runFile = async (outcome) => {
    await code.command("Test: Run Tests in Current File");
    await shows(new RegExp(`^mine.dunk \\(${outcome}\\)`, "m"));
  };

  await t.test("files of one name are told apart", async () => {
    await code.open("mine.dunk");
    await code.command("Testing: Focus on Test Explorer View");
    await shows(/^away\/play.dunk/m);
    await shows(/^home\/play.dunk/m);
  });

  await t.test("a run tests the unsaved text", async () => {
    await retype(code, 2, "MV G1,7");
    await runFile("Passed");
    await retype(code, 2, "MV G1,2");
    await runFile("Failed");
    await code.sees(".monaco-editor", /collision at line 2: G1 runs from 4 into R2 at 2/);
    assert.equal(read("mine.dunk"), files["mine.dunk"]);
  });

  for (const [change, line, text, outcome] of [
    ["an edit", 2, "MV G1,6", "Failed"],
    ["a syntax error", 2, "MV G1,", "Errored"],
    ["a level that does not exist", 1, ";level nowhere", "Errored"],
    ["another level", 1, ";level relay", "Failed"],
  ]) {
    await t.test(`${change} takes the green away`, async () => {
      await retype(code, 1, ";level layup");
      await retype(code, 2, "MV G1,7");
      await runFile("Passed");
      await retype(code, line, text);
      await nothingIsGreen();
      await runFile(outcome);
    });
  }

  await t.test("so does a change to the level file of a solution that is not on show", async () => {
    await code.command("Test: Run All Tests");
    await shows(/^home\/play.dunk \(Passed\)/m);
    await shows(/^away\/play.dunk \(Failed\)/m);
    write("lane.level", GUARDED_LANE);
    await nothingIsGreen();
    await code.command("Test: Rerun Last Run");
    await shows(/^home\/play.dunk \(Failed\)/m);
  });

  await t.test("a failed test is debugged at its task", async () => {
    await code.open("mine.dunk");
    await code.command("Test: Debug Tests in Current File");
    await code.view.getByLabel("R2 at 5").waitFor();
    await code.stopDebugging();
    await code.command("Testing: Focus on Test Explorer View");
  });

  await t.test("moved and deleted folders leave no entries", async () => {
    renameSync(place("home"), place("moved"));
    rmSync(place("away"), { recursive: true });
    await shows(/^moved\/play.dunk/m);
    await showsNo(/home|away/);
  });
});
