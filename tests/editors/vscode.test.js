import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually } from "./support/common.js";
import { startVSCode } from "./support/vscode.js";

/** A picture of the core, as a text that can be compared. */
const corePicture = (code) => code.view.locator(".core").evaluate((canvas) => canvas.toDataURL());

function writeSettings({ workspace }, settings) {
  mkdirSync(join(workspace, ".vscode"), { recursive: true });
  writeFileSync(join(workspace, ".vscode/settings.json"), JSON.stringify(settings));
}

async function showsErrorAndHover(code, { file, error, place, hover }) {
  await code.open(file);
  await code.underlines(1);
  await code.goTo(...place);
  await code.command("Show or Focus Hover");
  await code.sees(".monaco-hover", hover);
  await code.press("Escape");
  await code.press("F8");
  await code.sees(".marker-widget", error);
  await code.press("Escape");
}

async function haveDistinctColours(code, ...words) {
  await eventually(async () => {
    const colours = await Promise.all(words.map((word) => code.colourOf(word)));
    assert.equal(new Set(colours).size, words.length, `${words}: ${colours}`);
  });
}

async function breakAt(code, file, line) {
  await code.open(file);
  await code.goTo(line);
  await code.press("F9");
  await code.page.locator(".glyph-margin-widgets .codicon-debug-breakpoint").waitFor();
  await code.press("F5");
  await code.stopsAt(file, line);
}

test("VS Code, with the binary inside the extension", async (t) => {
  const user = createHome();
  writeSettings(user, {});
  const code = await startVSCode(t, user);
  const { page, view } = code;
  const position = view.locator(".position");

  await t.test("Redcode has colours, an error and a hover", async () => {
    await showsErrorAndHover(code, { file: "typo.red", error: /mvo/, place: [4, 10], hover: /MOV\.I \$0, \$1/ });
    await haveDistinctColours(code, "start", "mov", "0");
  });

  await t.test("Dunk has colours, an error and a hover", async () => {
    await showsErrorAndHover(code, { file: "typo.dunk", error: /R1/, place: [2, 1], hover: /pass/i });
    await haveDistinctColours(code, "PS", ";task", "07");
  });

  await t.test("the status bar shows the hill and the opponents, and chooses them", async () => {
    await code.open("typo.red");
    await code.statusBar.getByText("Hill 94").click();
    await code.pick("nano", "nano");
    await code.sees(code.statusBar, /Hill nano/);
    await code.sees(".view-lines", /;redcode-nano/);
    await code.command("File: Revert File");

    await code.command("corelab: Choose Opponents…");
    await code.toggle("idler.red");
    await eventually(() => assert.match(user.read("corelab.toml"), /idler\.red/));
    // The first choice of opponents also settles whom F5 fights.
    await code.sees(code.statusBar, /Debug vs/);
    await code.chooseFight("idler.red");
    await code.sees(code.statusBar, /vs idler\.red/);
  });

  await t.test("F5 with no launch.json stops at a breakpoint, steps and steps back", async () => {
    await breakAt(code, "sower.red", 8);
    await code.sees(position, /cycle 1 of/);
    await code.press("F10");
    await code.stopsAt("sower.red", 9);
    await code.sees(position, /cycle 2 of/);
    await page.locator(".debug-toolbar .codicon-debug-step-back").click();
    await code.stopsAt("sower.red", 8);
    await code.sees(position, /cycle 1 of/);
    await code.command("Remove All Breakpoints");
  });

  await t.test("a warrior's name stays text, and the view runs no inline script", async () => {
    await code.sees(view.locator(".warriors"), /<img src=x>Idler/);
    assert.equal(await view.locator("img").count(), 0);
    const ran = await view.locator("body").evaluate((body) => {
      body.setAttribute("onclick", "this.dataset.ran = 'yes'");
      body.click();
      return body.dataset.ran;
    });
    assert.equal(ran, undefined);
  });

  await t.test("a cell shows its instruction and writer, leads to its source, and can be watched", async () => {
    const tooltip = view.locator(".tooltip");
    const { x, y } = await code.placeOfCell(3);
    await page.mouse.move(x, y);
    await code.sees(tooltip, /3 \(seed\): DAT\.F #0, #3044[^]*Written by Sower at cycle [\d,]+, from sower\.red:7/);

    await page.mouse.click(x, y, { button: "right" });
    await code.sees(tooltip, /stop watching/);
    await view.locator(".play").click();
    await code.sees(view.locator(".message"), /core\[3\]/);

    await page.mouse.click(x, y, { button: "right" });
    await code.sees(tooltip, /stop on writes/);
    await page.mouse.click(x, y);
    await code.sees(code.statusBar, /Ln 10, Col 1/);
  });

  await t.test("play, pause and the scrubber move the debugger and the picture", async () => {
    await view.locator(".rewind").click();
    await code.sees(position, /cycle 0 of/);
    const atStart = await corePicture(code);

    await view.locator(".speed").selectOption("50");
    await view.getByTitle("Play", { exact: true }).click();
    await code.sees(position, /cycle \d\d+ of/);
    await view.getByTitle("Pause").click();
    await code.isStopped();
    assert.notEqual(await corePicture(code), atStart);

    await view.locator(".scrubber").fill("3004");
    await code.sees(position, /cycle 1,502 of/);
    await code.stopsAt("sower.red", 9);
    await view.locator(".rewind").click();
    await eventually(async () => assert.ok((await corePicture(code)) === atStart));
  });

  await t.test("the core follows the theme", async () => {
    const dark = await corePicture(code);
    await code.command("Preferences: Toggle between Light/Dark Themes");
    await eventually(async () => assert.ok((await corePicture(code)) !== dark));
    await code.stopDebugging();
  });

  await t.test("a death stops the run, and one click goes back to its cause", async () => {
    await code.open("careless.red");
    await code.press("F5");
    await code.sees(view.locator(".message"), /Careless died at cycle 3/);
    await view.getByText("Go back to the cause").click();
    await code.stopsAt("careless.red", 5);
    await code.stopDebugging();
  });

  await t.test("after a session has ended, Play runs it again", async () => {
    await code.playAgain();
    await code.isStopped();
    await code.sees(view.locator(".message"), /Careless died at cycle 3/);
    await code.stopDebugging();
  });

  await t.test("saving scores a warrior, and a lens debugs a round that it lost", async () => {
    await code.open("careless.red");
    await code.press("Control+S");
    await code.sees(code.statusBar, /Score 0\.0/);
    await page.locator(".codelens-decoration a", { hasText: "lost to Sower" }).click();
    await code.sees(view.locator(".title"), /Careless against Sower/);
    await code.stopDebugging();
  });

  await t.test("a setting takes effect at once", async () => {
    await code.open("sower.red");
    await code.sees(".view-lines", /stride\s*= 3044/);
    writeSettings(user, { "corelab.inlayHints.values": false });
    await code.sees(".view-lines", /#stride, seed/);
  });

  await t.test("Dunk takes the first failing task, stops, steps, and shows the court", async () => {
    await breakAt(code, "drive.dunk", 5);
    await code.press("F10");
    await code.stopsAt("drive.dunk", 6);
    await view.getByLabel("G1 at 4").waitFor();
    await view.locator(".forward").click();
    await view.getByLabel(/R2 at 6.*a run from 4 to 7, stolen by R2/).waitFor();
    await view.locator(".way.run").waitFor();
    await code.sees(view.locator("body"), /steal/);
    await code.stopDebugging();
  });

  await t.test("a lens debugs one task", async () => {
    await code.open("drive.dunk");
    await page.locator(".codelens-decoration a", { hasText: "Debug task 2" }).click();
    await view.getByLabel("R2 at 6").waitFor();
    await code.stopsAt("drive.dunk", 4);
    await code.stopDebugging();
  });

  await t.test("Dunk's tasks are tests", async () => {
    await code.command("Testing: Focus on Test Explorer View");
    await code.command("Test: Run Tests in Current File");
    const explorer = page.locator(".test-explorer");
    await explorer.getByLabel("drive.dunk (Failed)").locator(".monaco-tl-twistie").click();
    await explorer.getByLabel("R2=1 BB=4 (Passed)").waitFor();
    await explorer.getByLabel("R2=6 BB=4 (Failed)").waitFor();
    await code.sees(".monaco-editor", /stolen at line 6: R2 at 6 takes the ball/);
  });

  for (const { file, words, end } of [
    { file: "warp.disco", words: ["board", "p", "o"], end: "Pieces on 2,1, targets on 2,1" },
    { file: "walk.progame", words: ["target", "8"], end: "Pieces on 4,8, targets on 4,8" },
  ]) {
    await t.test(`${file} has colours, and plays on a board`, async () => {
      await code.open(file);
      await haveDistinctColours(code, ...words);
      await code.command("corelab: Watch It Run");
      await view.getByLabel(end).waitFor();
      await code.stopDebugging();
    });
  }
});

test("VS Code falls back on WebAssembly, and an untrusted workspace cannot name a binary", async (t) => {
  const user = createHome();
  user.write("broken", "#!/bin/sh\ntouch \"$0.ran\"\necho 'needs a newer libc' >&2\nexit 1\n");
  chmodSync(join(user.workspace, "broken"), 0o755);
  writeSettings(user, { "corelab.path": join(user.workspace, "broken") });
  const settings = { "security.workspace.trust.startupPrompt": "never" };
  const code = await startVSCode(t, user, { hasBinary: false, isTrusted: false, settings });

  await code.open("typo.red");
  await code.underlines(1);
  assert.ok(!existsSync(join(user.workspace, "broken.ran")));

  await code.command("Workspaces: Manage Workspace Trust");
  await code.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await code.sees(code.statusBar, /^(?![^]*Restricted Mode)/);
  await code.sees(".notifications-toasts", /does not start[^]*needs a newer libc[^]*runs as WebAssembly/);
  await code.press("Escape");
  await breakAt(code, "sower.red", 8);
  await code.sees(code.view.locator(".position"), /cycle 1 of/);
});
