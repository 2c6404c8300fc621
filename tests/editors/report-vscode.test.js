import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually } from "./support/common.js";
import { FEW_ROUNDS } from "./support/scoring.js";
import { startVSCode } from "./support/vscode.js";
import { clumsy } from "./support/warriors.js";

const config = (...opponents) => `opponents = ${JSON.stringify(opponents)}\n${FEW_ROUNDS}`;

test("the report in VS Code", async (t) => {
  const user = createHome();
  user.write("corelab.toml", config("idler.red"));
  user.write("clumsy.red", clumsy("<b>Clumsy</b>"));
  const code = await startVSCode(t, user);
  const { page, report } = code;
  const says = (selector, pattern) => code.sees(report.locator(selector), pattern);
  const button = (name, within = "body") => report.locator(within).getByRole("button", { name }).first();
  const lens = page.locator(".codelens-decoration a", { hasText: "Score 0.0" });
  const isCurrent = () => report.locator('.notice[data-kind="current"]').waitFor({ state: "attached" });
  const retype = async (line, text) => {
    await code.command("View: Focus First Editor Group");
    await code.retype(line, text);
  };
  await code.open("clumsy.red");
  await code.sees(code.statusBar, /Hill 94/);

  await t.test("a click on the score opens it, with names as text", async () => {
    await code.press("Control+S");
    // VS Code asks for no lenses once the editor has lost the focus.
    await lens.waitFor();
    await code.statusBar.getByText("Score 0.0").click();
    await says("h1", /^<b>Clumsy<\/b>$/);
    await says(".findings", /dies at cycle 12[^]*300\.0 points\s+In 100% of its losses it bombs itself/);
    await says(".opponents tbody", /<img src=x>Idler[^]*0\.0/);
    await says(".deaths tbody", /1 to 100\s+100%/);
    await says(".listing tbody", /again +jmp +aim\s+3\s+11$/m);
    assert.equal(await report.locator("b, img").count(), 0);
  });

  await t.test("the keyboard goes from the source to the editor", async () => {
    await button(/aim +add/).focus();
    await code.press("ArrowDown");
    await code.press("Enter");
    await code.sees(code.statusBar, /Ln 6, Col 1/);
  });

  await t.test("a lost round opens in the debugger at the fatal write, and the lens leads back", async () => {
    await button(/Debug round/, ".causes").click();
    await code.sees(code.view.locator(".title"), /against .*Idler/);
    await code.stopsAt("clumsy.red", "[67]");
    await code.sees(code.view.locator(".position"), /cycle 10 of 12/);
    await code.stopDebugging();
    await lens.click();
    await report.locator(".causes").waitFor();
  });

  await t.test("an error leaves it marked as old, with no round to open", async () => {
    await retype(4, "step equ 1+");
    await says(".notice", /This report is out of date\. The warrior has an error on line \d/);
    assert.ok(await button(/Debug round/).isDisabled());
  });

  await t.test("it follows the unsaved text, and the baseline", async () => {
    await code.type("\b");
    await says(".figures", /\+\d+\.\d\s+From the baseline's 0\.0/);
    await isCurrent();
    await button("Reset the Baseline").click();
    await eventually(async () => assert.doesNotMatch(await report.locator(".figures").innerText(), /baseline/));
  });

  await t.test("it follows the list of opponents, and their files", async () => {
    user.write("corelab.toml", config("idler.red", "sower.red"));
    await says(".opponents", /Sower/);
    await isCurrent();
    user.write("sower.red", user.read("sower.red").replace("Sower", "Reaper"));
    await says(".opponents", /Reaper/);
  });

  await t.test("a reload of the window fills it again", async () => {
    await code.press("Control+S");
    await code.command("View: Show Explorer");
    await code.reload();
    await says(".opponents", /Reaper/);
    await isCurrent();
  });
});

test("the report follows the opponent of a claim, on disk and in the editor", async (t) => {
  const user = createHome();
  user.write("corelab.toml", config("idler.red"));
  user.write("rival.red", "jmp 0\n");
  user.write("mine.red", "jmp 0\n;expect wins >= 90 against rival.red\n");
  const code = await startVSCode(t, user);
  const { report } = code;
  await code.open("mine.red");
  await code.sees(code.statusBar, /Hill 94/);
  await code.command("corelab: Show the Report");
  await code.sees(report.locator(".findings"), /it wins 0% of its rounds against rival/);
  user.write("rival.red", "dat 0\n");
  await eventually(async () => assert.doesNotMatch(await report.locator(".report").innerText(), /it wins 0%/));
  await code.command("View: Focus First Editor Group");
  await code.open("rival.red");
  await code.retype(1, "jmp 0");
  await code.sees(report.locator(".findings"), /it wins 0% of its rounds against rival/);
});

test("a long report shows its score so far, and can be cancelled", async (t) => {
  const user = createHome();
  user.write("imp.red", "mov 0, 1\n");
  user.write("mine.red", "jmp 0\n");
  user.write(
    "corelab.toml",
    'opponents = ["imp.red"]\nhill = "big"\n[hills.big]\ncore-size = 60000\n[score]\nrounds = 1000000\n',
  );
  const code = await startVSCode(t, user);
  const { report } = code;
  await code.open("mine.red");
  await code.sees(code.statusBar, /Hill big/);
  await code.command("corelab: Show the Report");
  await code.sees(report.locator(".notice"), /Score \d+ ± \d+ so far/);
  await report.getByRole("button", { name: "Cancel" }).click();
  await code.sees(report.locator(".notice"), /The report was cancelled, at a score of \d+ ± \d+/);
});

test("the report follows its warrior's file when that is deleted and restored", async (t) => {
  const user = createHome();
  user.write("corelab.toml", config("idler.red"));
  user.write("idler.red", "jmp 0\n");
  user.write("mine.red", "jmp 0\n");
  const code = await startVSCode(t, user);
  const { report } = code;
  await code.open("mine.red");
  await code.command("corelab: Show the Report");
  await code.sees(report.locator("h1"), /mine/);
  rmSync(join(user.workspace, "mine.red"));
  await code.sees(report.locator(".notice"), /deleted/);
  user.write("mine.red", "jmp 0\n");
  await eventually(async () => assert.doesNotMatch(await report.locator(".report").innerText(), /deleted|Playing/));
});
