import assert from "node:assert/strict";
import { test } from "node:test";

import { createHome } from "./support/common.js";
import { FEW_ROUNDS, sitter } from "./support/scoring.js";
import { lines } from "./support/typing.js";
import { startVSCode } from "./support/vscode.js";

const LAUNCH = { type: "corelab", request: "launch", name: "Mine", program: "${file}", stopOnEntry: true };

const FILES = {
  "corelab.toml": `hill = "94"\nopponents = ["rival.red"]\n${FEW_ROUNDS}`,
  "mine.red": lines(";name Mine", ";assert 1", "        jmp     0"),
  "rival.red": sitter("Rival"),
  "level.dunk": lines(";task G1=4 G2=2 R1=0 R2=1 BB=4"),
  "solution.dunk": lines(";level level.dunk", "PS"),
};

test("unsaved text in VS Code", async (t) => {
  const user = createHome();
  for (const [file, text] of Object.entries(FILES)) user.write(file, text);
  const code = await startVSCode(t, user, { settings: { "debug.saveBeforeStart": "none" } });
  const { page, view } = code;
  const title = view.locator(".title");
  const retypeIn = async (file, line, text) => {
    await code.open(file);
    await code.retype(line, text);
  };

  await t.test("corelab.toml has diagnostics as it is typed, and no formatter of ours", async () => {
    await retypeIn("corelab.toml", 1, "hill = 7");
    await code.underlines(1);
    await code.retype(1, 'hill = "tiny"');
    await code.underlines(0);

    await code.command("Format Document");
    await code.sees(".monaco-dialog-box, .notification-toast", /There is no formatter/);
    await code.press("Escape");
  });

  await t.test("it governs the warriors before it is saved, after a restart of the server too", async () => {
    await code.open("mine.red");
    await code.sees(code.statusBar, /Hill tiny/);
    await code.command("corelab: Restart the Language Server");
    await retypeIn("corelab.toml", 1, 'hill = "nano"');
    await code.open("mine.red");
    await code.sees(code.statusBar, /Hill nano/);
  });

  await t.test("a launch has the unsaved warrior, opponent and corelab.toml", async () => {
    await retypeIn("rival.red", 2, ";name Typed Rival");
    await retypeIn("mine.red", 1, ";name First");
    await code.chooseFight("rival.red");
    await code.command("corelab: Debug This File");
    await code.sees(title, /First against Typed Rival.*nano/);
    await code.stopsAt("mine.red", 3);
  });

  await t.test("a restart has the text of its own moment", async () => {
    await retypeIn("mine.red", 1, ";name Second");
    await code.open("rival.red");
    await code.command("File: Revert File");
    await page.locator(".debug-toolbar .codicon-debug-restart").click();
    await code.sees(title, /Second against Rival.*nano/);
    await code.stopDebugging();
  });

  await t.test("so has a launch.json, and a Dunk level", async () => {
    user.write(".vscode/launch.json", JSON.stringify({ version: "0.2.0", configurations: [LAUNCH] }));
    await code.knowsLaunch("Mine");
    await retypeIn("level.dunk", 1, ";task G1=4 G2=2 R1=0 R2=6 BB=4");
    await code.open("solution.dunk");
    await code.press("F5");
    await view.getByLabel("R2 at 6").waitFor();
    await code.sees(code.statusBar, /Mine \(my warriors\)/);
    await code.stopDebugging();
  });

  await t.test("nothing was saved", () => {
    for (const [file, text] of Object.entries(FILES)) assert.equal(user.read(file), text);
  });
});
