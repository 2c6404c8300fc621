import assert from "node:assert/strict";
import { test } from "node:test";

import { createHome, eventually } from "./support/common.js";
import { startVSCode } from "./support/vscode.js";
import { DUCK, SLIP } from "./support/warriors.js";

test("improving a warrior in VS Code", async (t) => {
  const user = createHome();
  user.write("corelab.toml", 'opponents = ["duck.red"]\n');
  user.write("duck.red", DUCK);
  user.write("slip.red", SLIP);
  const code = await startVSCode(t, user);
  const { page, report } = code;
  const text = page.locator(".editor-group-container .view-lines").first();
  await code.command("View: Show Explorer");
  const inExplorer = (file) => page.locator(".explorer-folders-view").getByText(file, { exact: true });
  await inExplorer("slip.red").click();
  await code.sees(code.statusBar, /Hill nano/);

  await t.test("the lens starts a search in the report, which can be stopped", async () => {
    await page.locator(".codelens-decoration a", { hasText: "Improve this warrior" }).click();
    await code.sees(report.locator(".search"), /Improving/);
    // It was a preview, which the next file would replace.
    await page
      .locator(".tab", { hasText: /^slip\.red/ })
      .locator(".monaco-icon-label:not(.italic)")
      .waitFor();
    await report.getByRole("button", { name: "Stop the search" }).click();
    await report.locator(".search").waitFor({ state: "hidden" });
  });

  await t.test("an edit comes with its points, and goes into the text", async () => {
    await report.getByRole("button", { name: "Improve This Warrior" }).click();
    await report.locator(".changes").waitFor({ timeout: 60_000 });
    await code.sees(report.locator(".changes"), /\+\d+\.\d\s*Change top\+1 to top on line \d/);
    await report.getByRole("button", { name: /^Take/ }).click();
    await code.sees(report.locator(".changes"), /Taken/);
    await eventually(async () => assert.doesNotMatch(await text.innerText(), /top\+1/));
  });

  await t.test("one Undo takes it back, and it is still on offer after a rename", async () => {
    await code.press("Control+z");
    await code.sees(text, /top\+1/);
    await code.rename("slip.red", "mended.red");
    await report.getByRole("button", { name: /^Take/ }).click();
    await code.sees(report.locator(".changes"), /Taken/);
  });

  await t.test("each line's worth stands beside it", async () => {
    await code.command("View: Focus First Editor Group");
    await code.command("corelab: Show What Each Line Is Worth");
    await code.sees(text, /worth\s\d+\spoints/);
  });

  await t.test("a part goes in while its author types fast", async () => {
    await code.goTo(6, 9);
    await code.timersHaveRun(1000);
    await code.isReadyForActions();
    await code.press("Control+.");
    await page.locator(".action-widget .monaco-list-row", { hasText: "Add an SPL" }).click({ force: true });
    await code.goTo(2, 11);
    const note = " " + "z".repeat(200);
    await page.keyboard.type(note, { delay: 25 });
    await code.sees(text, /spl(\.b)?\s+#0/);
    await code.press("Control+s");
    await eventually(() => assert.match(user.read("mended.red"), new RegExp(`;name Slip${note}\n[^]*spl`)));
  });
});
