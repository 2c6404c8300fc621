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
  await code.open("slip.red");
  await code.sees(code.statusBar, /Hill nano/);

  await t.test("the lens starts a search in the report, which can be stopped", async () => {
    await page.locator(".codelens-decoration a", { hasText: "Improve this warrior" }).click();
    await code.sees(report.locator(".search"), /Improving/);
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

  await t.test("each line's worth stands beside it", async () => {
    await code.command("View: Focus First Editor Group");
    await code.command("corelab: Show What Each Line Is Worth");
    await code.sees(text, /worth\s\d+\spoints/);
  });
});
