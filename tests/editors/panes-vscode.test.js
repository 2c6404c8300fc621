import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually, repository } from "./support/common.js";
import { FEW_ROUNDS } from "./support/scoring.js";
import { lines } from "./support/typing.js";
import { startVSCode } from "./support/vscode.js";

const LOSS = { program: "${workspaceFolder}/ripple.red", opponents: ["lookout.red"], seed: 4000, round: 2 };

test("the view and the panes in VS Code", async (t) => {
  const user = createHome();
  user.write("corelab.toml", `opponents = ["sower.red"]\n${FEW_ROUNDS}`);
  user.write("leaper.red", lines(";assert 1", "add.ab #7, 2", "jmp 9", "dat 0, 100"));
  for (const file of ["ripple.red", "lookout.red"]) {
    user.write(file, readFileSync(join(repository, "examples", file), "utf8"));
  }
  const code = await startVSCode(t, user);
  const { page, view } = code;
  const [title, position] = [view.locator(".title"), view.locator(".position")];
  const toolbar = (button) => page.locator(`.debug-toolbar .codicon-debug-${button}`);

  await t.test("a double click on a lost round starts one session, in place of the old one", async () => {
    await code.open("careless.red");
    await code.sees(code.statusBar, /Hill 94/);
    await code.press("Control+S");
    await code.chooseFight("Alone");
    await code.command("corelab: Debug This File");
    await code.sees(title, /Careless alone/);
    await code.isStopped();
    await page.locator(".codelens-decoration a", { hasText: "lost to Sower" }).dblclick();
    await code.sees(title, /Careless against Sower/);
    await code.stopsAt("careless.red", 5);
    assert.equal(await page.locator(".debug-toolbar select").count(), 0);
  });

  await t.test("the console keeps the focus through a death and a step back", async () => {
    await code.command("Debug Console: Focus on Debug Console View");
    await code.enter("continue");
    await code.stopsAt("careless.red", 7);
    await code.enter("why");
    await code.stopsAt("careless.red", 5);
    await code.enter("6*7*100");
    await code.sees(".repl", /4200/);
    await code.command("View: Toggle Panel Visibility");
    await code.stopDebugging();
  });

  await t.test("quick clicks on a step button all count, and the view keeps the focus", async () => {
    await code.open("sower.red");
    await code.command("corelab: Debug This File");
    await code.stopsAt("sower.red", 7);
    await view.locator(".forward").click({ clickCount: 10 });
    await code.sees(position, /cycle 10 of/);
    await code.stopsAt("sower.red", 8);
    await code.press("Enter");
    await code.sees(position, /cycle 11 of/);
  });

  await t.test("a reopened view shows the speed at which it plays", async () => {
    await view.locator(".speed").selectOption("10");
    await view.locator(".play").click();
    await page.locator(".tab", { hasText: "Core" }).click({ button: "middle" });
    await page.locator("iframe.webview").waitFor({ state: "detached" });
    await code.command("corelab: Show the Core, Court or Board");
    await view.getByTitle("Pause").waitFor();
    assert.equal(await view.locator(".speed").inputValue(), "10");
    await code.stopDebugging();
  });

  await t.test("F5 in the view debugs the program beside it", async () => {
    await code.open("careless.red");
    await title.click();
    await code.press("F5");
    await code.sees(view.locator(".message"), /Careless died/);
    await code.stopDebugging();
  });

  await t.test("the disassembly follows a step", async () => {
    await code.open("sower.red");
    await code.command("corelab: Debug This File");
    await code.stopsAt("sower.red", 7);
    await code.command("Open Disassembly View");
    for (const field of ["0", "3044", "3044", "3044", "-1912"]) {
      await code.sees(".disassembly-view", new RegExp(`DAT\\.F #0, #${field}`));
      const before = await position.innerText();
      await toolbar("step-over").click();
      await eventually(async () => assert.notEqual(await position.innerText(), before));
    }
    await code.stopDebugging();
  });

  await t.test("a listing is Redcode, with no swatches and no diagnostics", async () => {
    await code.open("leaper.red");
    await code.press("F5");
    const listing = page.locator('.monaco-editor[data-uri^="debug:"]');
    await code.sees(listing, /DAT\.F \$0, \$107/);
    await listing.click();
    await code.sees(code.statusBar, /Redcode/);
    assert.equal(await listing.locator(".colorpicker-color-decoration, .squiggly-error").count(), 0);
    await code.stopDebugging();
  });

  await t.test("each line of the story goes to its step", async () => {
    const configurations = [{ type: "corelab", request: "launch", name: "Loss", ...LOSS }];
    user.write(".vscode/launch.json", JSON.stringify({ version: "0.2.0", configurations }));
    await code.knowsLaunch("Loss");
    await code.open("ripple.red");
    await code.press("F5");
    await code.sees(title, /^Ripple against Lookout/);
    await view.getByText("Go back to the cause").click();
    await view.getByRole("button", { name: /1\. First hit/ }).click();
    await code.sees(view.locator(".message"), /just before cycle 253 of Lookout/);
    await code.sees(position, /cycle 252 of/);
    await code.sees(view.locator(".story [aria-current]"), /First hit/);
  });

  await t.test("the core is usable in a small window", async () => {
    await page.setViewportSize({ width: 1024, height: 640 });
    await eventually(async () => {
      const { width, height } = await view.locator(".core").boundingBox();
      assert.ok(width > 250 && width < 400 && height > 150, `${width} by ${height}`);
    });
    await code.stopDebugging();
  });

  await t.test("a reload of the window leaves no empty column", async () => {
    await code.command("View: Show Explorer");
    await code.reload();
    await code.sees(code.statusBar, /Hill 94/);
    await eventually(async () => assert.equal(await page.locator(".editor-group-container").count(), 1));
  });
});
