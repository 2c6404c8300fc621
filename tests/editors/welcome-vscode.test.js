import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually, repository, run } from "./support/common.js";
import { FEW_ROUNDS } from "./support/scoring.js";
import { startVSCode } from "./support/vscode.js";

const FILES = { redcode: "sower.red", dunk: "drive.dunk", disco: "warp.disco", progame: "walk.progame" };

/** The width of the picture at `address`, which the page must be able to load. */
function widthOfPicture(page, address) {
  return page.locator("body").evaluate(async (body, src) => {
    const picture = Object.assign(body.ownerDocument.createElement("img"), { src });
    await picture.decode();
    return picture.naturalWidth;
  }, address);
}

test("a newcomer's first minutes in VS Code", async (t) => {
  const user = createHome();
  user.write("corelab.toml", FEW_ROUNDS);
  const code = await startVSCode(t, user);
  const { page } = code;

  await t.test("each language's files have its icon", async () => {
    for (const [language, file] of Object.entries(FILES)) {
      const label = page.locator(".explorer-folders-view .monaco-icon-label", { hasText: file });
      await eventually(async () => {
        const image = await label.evaluate(
          (element) => element.ownerDocument.defaultView.getComputedStyle(element, "::before").backgroundImage,
        );
        assert.match(image, new RegExp(`${language}\\.svg`));
        assert.ok((await widthOfPicture(page, /url\("(.*)"\)/.exec(image)[1])) > 0);
      });
    }
  });

  const step = (title) => page.locator(".getting-started-step", { hasText: title });
  async function take(title, button) {
    await step(title).locator(".step-title").click();
    // A timer gives it the focus, which it would take from whatever the button opens.
    await code.timersHaveRun(0);
    await step(title).locator(".monaco-button", { hasText: button }).click();
  }
  const isTicked = (title) => step(title).locator(".codicon.complete").waitFor();

  await t.test("the walkthrough leads from an empty file to a lost round", async () => {
    await code.command("Welcome: Open Walkthrough...");
    await code.pick("corelab", "Get Started with corelab");
    const example = code.view.locator("pre");
    await code.sees(example, /;name First/);
    const warrior = (await example.innerText()).replaceAll("\u00a0", " ");

    await take("Write a warrior", "New Redcode File");
    await code.sees(code.statusBar, /Redcode/);
    await page.keyboard.insertText(warrior);
    await code.press("Control+S");
    const name = page.locator(".quick-input-box input");
    await eventually(async () => assert.match(await name.inputValue(), /\.red$/));
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "sower.red" }).waitFor();
    await name.fill(join(user.workspace, "first.red"));
    await page.locator(".quick-input-action").getByText("OK").click();
    await eventually(() => assert.match(user.read("first.red"), /jmp +aim/));
    await isTicked("Write a warrior");

    await take("Watch it run", "Watch It Run");
    const view = page.frameLocator('iframe.webview[src*="extensionId=corelab"]').frameLocator("#active-frame");
    await view.locator(".core").waitFor();
    await page.locator('.monaco-editor[data-uri$="/first.red"]').waitFor();
    await isTicked("Watch it run");
    await code.stopDebugging();

    await take("Learn why it loses", "Debug a Lost Round");
    await code.stopsAt("first.red", 4);
    await isTicked("Learn why it loses");
    await code.stopDebugging();
  });

  await t.test("the walkthrough opens a Dunk level", async () => {
    await take("Solve a Dunk puzzle", "Play a Dunk Level");
    // The page is narrow by now, so the level will open over it.
    await isTicked("Solve a Dunk puzzle");
    await code.pick("Layup", "Layup");
    await page.locator('.monaco-editor.focused[data-uri$="/layup.dunk"]').waitFor();
    assert.match(user.read("layup.dunk"), /^;level layup/);
  });

  await t.test("the extension's page has its icon", async () => {
    await code.command("Extensions: Show Installed Extensions");
    const icon = page.locator(".extension-list-item", { hasText: "corelab" }).locator("img.icon");
    assert.equal(await widthOfPicture(page, await icon.getAttribute("src")), 256);
  });

  await t.test("the package holds both licences, and those of the npm packages in it", () => {
    const packed = (file) => run("unzip", ["-p", code.vsix, file]);
    assert.match(packed("extension.vsixmanifest"), /<License>extension\/LICENSE\.txt</);
    for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
      assert.ok(packed("extension/LICENSE.txt").includes(readFileSync(join(repository, licence), "utf8")), licence);
    }
    assert.match(
      packed("extension/dist/THIRD-PARTY-NOTICES.txt"),
      /vscode-languageclient@[^]*Copyright \(c\) Microsoft/,
    );
  });
});
