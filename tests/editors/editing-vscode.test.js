import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually, repository } from "./support/common.js";
import { lines } from "./support/typing.js";
import { startVSCode } from "./support/vscode.js";

const SETTINGS = { "corelab.scoreOnSave": false, "[redcode]": { "editor.formatOnSave": false } };

/** Runs in the page. It sees every state of the status bar, where a test that polls would miss a short one. */
function watchForReload(statusBar) {
  const progress = { hasBegun: false, hasEnded: false };
  const observer = new statusBar.ownerDocument.defaultView.MutationObserver(() => {
    const isReloading = statusBar.textContent.includes("Reloading");
    progress.hasBegun ||= isReloading;
    progress.hasEnded = progress.hasBegun && !isReloading;
    if (progress.hasEnded) observer.disconnect();
  });
  observer.observe(statusBar, { subtree: true, childList: true, characterData: true });
  return progress;
}

test("editing during a session in VS Code", async (t) => {
  const user = createHome();
  user.write(".vscode/settings.json", "{}");
  user.write("pebble.red", readFileSync(join(repository, "examples/pebble.red"), "utf8"));
  user.write("doomed.red", lines(";name Doomed", "nop 0", "nop 0", "dat 0"));
  user.write("level.dunk", lines(";task G1=4 G2=2 R1=0 R2=1 BB=4"));
  user.write("solution.dunk", lines(";level level.dunk", "PS"));
  const code = await startVSCode(t, user, { settings: SETTINGS });
  const { page, view } = code;
  const [title, position] = [view.locator(".title"), view.locator(".position")];
  const toasts = page.locator(".notification-toast");
  const click = (button) => page.locator(`.debug-toolbar .codicon-debug-${button}`).click();
  let areLinesNumbered = true;
  /** The line numbers come and go, to show when the settings have been read. */
  const configure = async (settings) => {
    areLinesNumbered = !areLinesNumbered;
    const lineNumbers = areLinesNumbered ? "on" : "off";
    user.write(".vscode/settings.json", JSON.stringify({ ...settings, "editor.lineNumbers": lineNumbers }));
    await code.sees(".editor-instance .line-numbers", areLinesNumbered ? /\d/ : /^\s*$/);
  };
  /** Until the reload is over, VS Code may yet jump to the new stop, and the extension put the cursor back. */
  const saveAndReload = async () => {
    const progress = await code.statusBar.evaluateHandle(watchForReload);
    await code.press("Control+S");
    await eventually(async () => assert.deepEqual(await progress.jsonValue(), { hasBegun: true, hasEnded: true }));
  };
  const save = async (line, text) => {
    await code.retype(line, text);
    await saveAndReload();
  };

  await code.open("pebble.red");
  await code.chooseFight("sower.red");
  await code.goTo(11);
  await code.press("F9");
  await code.press("F5");
  await code.stopsAt("pebble.red", 11);
  await code.sees(title, /Pebble against Sower.*seed \d+/);
  const round = await title.innerText();

  await t.test("a restart with an error says so, and the session goes on", async () => {
    await code.retype(12, "xjmp.b aim");
    await click("restart");
    await code.sees(toasts, /Cannot restart.*xjmp/);
    await click("step-over");
    await code.stopsAt("pebble.red", 12);
    await code.command("Notifications: Clear All Notifications");
  });

  await t.test("so does a save with an error, until it is mended", async () => {
    await save(12, "yjmp.b aim");
    await code.sees(toasts, /Cannot reload.*yjmp/);
    await code.sees(code.statusBar, /Running old code/);
    await code.command("Notifications: Clear All Notifications");
    await save(12, "jmp aim");
    await code.sees(code.statusBar, /^(?![^]*Running old code)/);
  });

  await t.test("stops and breakpoints follow deleted lines, before and after the save", async () => {
    await code.goTo(4);
    for (const key of ["Shift+Down", "Shift+Down", "Shift+Down", "Delete"]) {
      await code.press(key.replace("Down", "ArrowDown"));
    }
    await click("step-over");
    await code.stopsAt("pebble.red", 7);
    await saveAndReload();
    await eventually(() => assert.doesNotMatch(user.read("pebble.red"), /strategy/));
    await click("continue");
    await code.stopsAt("pebble.red", 8);
    await code.sees(position, /cycle 4 of/);
  });

  await t.test("a save replays to the same cycle, shows the new values, and leaves the cursor", async () => {
    await code.command("Debug Console: Focus on Debug Console View");
    await page.locator(".repl-input-wrapper .monaco-editor.focused").waitFor();
    await code.open("pebble.red");
    await save(5, "step equ 3048");
    await code.sees(".repl", /first differ at cycle 1\b/);
    await code.sees(".debug-variables", /#-1904/);
    await code.sees(position, /cycle 4 of/);
    await page.locator(".debug-top-stack-frame-line").waitFor();
    await code.sees(code.statusBar, /Ln 5,/);
  });

  await t.test("a restart after that keeps the seed", async () => {
    await click("restart");
    await code.sees(position, /cycle 1 of/);
    assert.equal(await title.innerText(), round);
    await code.sees(code.statusBar, /Ln 8,/);
  });

  await t.test("a hover evaluates a label with its field", async () => {
    await code.retype(3, "; bomb.b");
    await code.goTo(3, 4);
    await code.command("Debug: Show Hover");
    await code.sees(".debug-hover-widget", /^\s*3048\b/);
    await code.press("Escape");
  });

  await t.test("the console's reload takes unsaved text", async () => {
    await code.retype(2, ";name Typed");
    await code.command("Debug Console: Focus on Debug Console View");
    await code.enter("reload");
    await code.sees(title, /Typed against/);
    await code.sees(code.statusBar, /Ln 8,/);
  });

  await t.test("an opponent and corelab.toml reload too, unless the setting is off", async () => {
    await code.open("sower.red");
    await save(2, ";name Reaper");
    await code.sees(title, /against Reaper/);

    await configure({ "corelab.reloadOnSave": false });
    await code.retype(2, ";name Unheard");
    await code.press("Control+S");
    await code.isSaved();
    await code.open("corelab.toml");
    await configure({});
    assert.match(await title.innerText(), /against Reaper/);
    await save(2, "# A remark");
    await code.sees(title, /against Unheard/);
  });

  await t.test("under Auto Save, an error is only in the status bar", async () => {
    await configure({ "files.autoSave": "afterDelay", "files.autoSaveDelay": 100 });
    await code.open("pebble.red");
    await code.retype(9, "jmp ai");
    await code.sees(code.statusBar, /Running old code/);
    await code.type("m");
    await code.sees(code.statusBar, /^(?![^]*Running old code)/);
    await code.type(", 1");
    await eventually(() => assert.match(user.read("pebble.red"), /jmp +aim, 1\n/));
    assert.deepEqual(await toasts.allInnerTexts(), []);
  });

  await t.test("a save that prevents a death leaves no trace of it", async () => {
    await configure({});
    await code.open("doomed.red");
    await code.command("corelab: Debug This File");
    await code.stopsAt("doomed.red", 2);
    await click("continue");
    await code.sees(".sidebar", /Doomed died/i);
    await code.stopsAt("doomed.red", 4);
    await save(3, "jmp -1");
    await code.sees(".sidebar", /^(?![^]*Doomed died)/i);
    await code.stopsAt("doomed.red", 3);
    await eventually(async () => assert.equal(await page.locator(".debug-top-stack-frame-line").count(), 1));
    await code.sees(code.statusBar, /Ln 3, Col (?!1\b)/);
  });

  await t.test("a change on disk reloads too", async () => {
    user.write("doomed.red", lines(";name Rewritten", "jmp 0"));
    await code.sees(title, /Rewritten against/);
  });

  await t.test("a Dunk level reloads its solution", async () => {
    await code.open("solution.dunk");
    await code.command("corelab: Debug This File");
    await view.getByLabel("R2 at 1").waitFor();
    await code.stopsAt("solution.dunk", 2);
    await code.open("level.dunk");
    await save(1, ";task G1=4 G2=2 R1=0 R2=6 BB=4");
    await view.getByLabel("R2 at 6").waitFor();
    await view.locator(".forward").click();
    await view.getByLabel("a pass from 4 to 2").waitFor();
    await code.stopDebugging();
  });
});
