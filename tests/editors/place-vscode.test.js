import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually, repository } from "./support/common.js";
import { FEW_ROUNDS } from "./support/scoring.js";
import { lines } from "./support/typing.js";
import { startVSCode } from "./support/vscode.js";

const AUTO_SAVE = { "files.autoSave": "afterDelay", "files.autoSaveDelay": 200 };
const MARKS = ".debug-top-stack-frame-line, .debug-focused-stack-frame-line";

async function start(t) {
  const user = createHome();
  user.write("corelab.toml", `opponents = ["sower.red"]\n${FEW_ROUNDS}`);
  user.write("pebble.red", readFileSync(join(repository, "examples/pebble.red"), "utf8"));
  user.write("sitter.red", lines(";name Sitter", ";assert 1", ...Array(8).fill("nop 0"), "jmp -8"));
  const code = await startVSCode(t, user, { settings: AUTO_SAVE });
  const { page, view } = code;
  const [title, position, message] = [".title", ".position", ".message"].map((part) => view.locator(part));
  const click = (button) => page.locator(`.debug-toolbar .codicon-debug-${button}`).click();
  const counts = (selector, count) => eventually(async () => assert.equal(await page.locator(selector).count(), count));
  const inConsole = async (line) => {
    await code.command("Debug Console: Focus on Debug Console View");
    await code.enter(line);
  };
  return { user, code, page, view, title, position, message, click, counts, inConsole };
}

test("one's place in VS Code's debugger, under Auto Save", async (t) => {
  const { user, code, page, view, title, position, click, counts, inConsole } = await start(t);

  await t.test("F5 on a typo leads to the typo, and to no launch.json", async () => {
    await code.open("typo.red");
    await code.underlines(1);
    await code.press("F5");
    await code.sees(".notification-toast", /It cannot start: typo\.red:5.*mvo/);
    assert.equal(await page.locator(".monaco-dialog-box").count(), 0);
    await page.getByRole("button", { name: "Go to the Error" }).click();
    await code.sees(code.statusBar, /Ln 5,/);
  });

  await t.test("the Call Stack's heading forgets a death at Step Back", async () => {
    await code.open("careless.red");
    await code.press("F5");
    await code.command("View: Show Run and Debug");
    await code.sees(".call-stack-state-message:visible", /Careless died/i);
    await code.isStopped();
    await click("step-back");
    await code.sees(".call-stack-state-message:visible", /paused on step/i);
    await code.stopDebugging();
  });

  await t.test("a half-typed number that dies early leaves the debugger where it was", async () => {
    await code.open("pebble.red");
    await code.command("corelab: Debug This File");
    await code.stopsAt("pebble.red", 10);
    await inConsole("goto 301");
    await code.stopsAt("pebble.red", 11);
    await code.open("pebble.red");
    await code.retype(8, "step equ -");
    await code.type("3");
    await code.sees(".repl", /now dies at cycle \d;/);
    await code.type("044");
    await code.sees(position, /cycle 301 of/);
    await code.sees(".repl", /lives on at cycle 80,000, as before\.\s+.*#-3044, \$3 in place of ADD\.AB #3044/);
    await counts(MARKS, 1);
    await code.sees(code.statusBar, /Ln 8,/);
  });

  await t.test("a new line above the code leaves one line marked, and a cell leads to its own", async () => {
    await click("step-over");
    await code.stopsAt("pebble.red", 12);
    await code.goTo(7);
    await code.type("\n\n; room");
    await eventually(() => assert.match(user.read("pebble.red"), /\n\n\n; room\n/));
    await code.stopsAt("pebble.red", 14);
    await counts(MARKS, 1);
    await code.sees(code.statusBar, /Ln 9,/);
    const { x, y } = await code.placeOfCell(1);
    await page.mouse.click(x, y);
    await code.sees(code.statusBar, /Ln 13,/);
    await click("step-over");
    await code.stopsAt("pebble.red", 12);
    await code.sees(".debug-variables", /ADD\.AB #-3044/);
  });

  await t.test(
    "the Breakpoints pane has what the console and the view set, and keeps it when switched off",
    async () => {
      const pane = page.locator(".debug-breakpoints");
      await inConsole("break 14 if cycle > 400");
      await code.sees(pane, /pebble\.red\s+14/);
      const { x, y } = await code.placeOfCell(3);
      await page.mouse.click(x, y, { button: "right" });
      await code.sees(pane, /watch core\[3\]/);
      for (const expected of [/There are no breakpoints/, /if cycle > 400[^>]*$/]) {
        await page.locator(".pane-header", { hasText: "Breakpoints" }).hover();
        await page.getByRole("button", { name: "Toggle Activate Breakpoints" }).click();
        await inConsole("breaks");
        await code.sees(".repl", expected);
      }
      await code.enter("continue");
      await code.sees(view.locator(".message"), /core\[3\] was written/);
      await code.enter("catch process");
      await code.sees(".repl", /tick "Any process dies"/);
    },
  );

  await t.test("a renamed warrior keeps its breakpoint, and goes on being reloaded", async () => {
    await code.rename("pebble.red", "rock.red");
    await code.retype(2, ";name Rock");
    await code.sees(title, /^Rock alone/);
    await code.command("View: Show Run and Debug");
    // The view shows a reload before VS Code has jumped to its stop, which would take the focus from the console.
    await code.stopsAt("rock.red", "\\d+");
    await code.sees(".debug-breakpoints", /rock\.red\s+14/);
    await inConsole("breaks");
    await code.sees(".repl", /^(?![^]*not part of the run)[^]*rock\.red:14/);
    await code.enter("delete");
    await code.sees(".debug-breakpoints", /^(?![^]*(rock\.red|watch core))/);
  });

  await t.test("every row of the disassembly is renewed, however far from the instruction", async () => {
    await code.enter("goto 0");
    await code.sees(position, /cycle 0 of/);
    await code.stopsAt("rock.red", 12);
    await code.command("Open Disassembly View");
    const rows = page.locator(".disassembly-view");
    const scrollTo = async (pattern) => {
      await rows.hover();
      await eventually(async () => {
        // A notch moves some three rows, whatever its size, so no row passes unseen.
        for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, 120);
        assert.match((await rows.innerText()).replaceAll("\u00a0", " "), pattern);
      });
    };
    await scrollTo(/\b131\s+DAT\.F \$0, \$0/);
    await inConsole("set core[131] = jmp 7");
    await code.enter("forward");
    await code.sees(position, /cycle 1 of/);
    await code.sees(rows, /MOV\.I \$2, @2/);
    await scrollTo(/\b131\s+JMP\.B \$7/);
    await scrollTo(/\b260\s+DAT/);
    await inConsole("set core[1] = nop 9");
    await code.sees(rows, /\b1\s+NOP\.F \$9/);
    await code.sees(".debug-variables", /NOP\.F \$9/);
    await code.stopDebugging();
  });
});

test("one's round in VS Code, under Auto Save", async (t) => {
  const { code, page, title, position, message, inConsole } = await start(t);
  let round;

  await t.test("after a death has opened the opponent's file, F5 still debugs the warrior", async () => {
    await code.open("sitter.red");
    await code.chooseFight("sower.red");
    await code.press("F5");
    await code.sees(message, /Sitter died/);
    await page.locator('.monaco-editor[data-uri$="/sower.red"]').waitFor();
    round = await title.innerText();
    await code.stopDebugging();
    await page.locator('.monaco-editor[data-uri$="/sower.red"]').click();
    await code.press("F5");
    await code.isStopped();
    assert.equal(await title.innerText(), round);
    await code.stopDebugging();
  });

  await t.test("after an edit, Play again and F5 both play the same round", async () => {
    for (const [name, begin] of [
      ["Again", () => code.playAgain()],
      ["Anew", () => code.press("F5")],
    ]) {
      await code.open("sitter.red");
      await code.retype(3, `nop ${name.length}`);
      await code.retype(1, `;name ${name}`);
      await begin();
      await code.sees(title, new RegExp(`^${round.replace("Sitter", name)}$`));
      await code.stopDebugging();
    }
  });

  await t.test("Play again plays after a rename too", async () => {
    await code.open("sitter.red");
    await code.press("F5");
    await code.sees(message, /died/);
    await code.isStopped();
    await code.rename("sitter.red", "stayer.red");
    await code.retype(1, ";name Stayer");
    await code.sees(title, /^Stayer/);
    await code.stopDebugging();
    await code.playAgain();
    await code.sees(position, /cycle [1-9]/);
    await code.stopDebugging();
  });

  await t.test("after a lost round, F5 plays that round, whomever it fought before", async () => {
    await code.open("stayer.red");
    await code.chooseFight("Alone");
    await page.locator(".codelens-decoration a", { hasText: "lost to Sower" }).click();
    await code.sees(message, /^Decisive blow/);
    const lost = await title.innerText();
    await code.stopDebugging();
    await code.open("stayer.red");
    await code.sees(code.statusBar, /Debug vs sower\.red/);
    await code.retype(4, "nop 1");
    await code.press("F5");
    await code.sees(message, /Stayer died/);
    assert.equal(await title.innerText(), lost);
    await code.stopDebugging();
  });

  await t.test("a lost round opens at its key moment", async () => {
    await code.command("View: Show Run and Debug");
    await code.open("stayer.red");
    await page.locator(".codelens-decoration a", { hasText: "lost to Sower" }).click();
    await code.sees(message, /^Decisive blow, by Sower at cycle [\d,]+/);
    await code.sees(position, /cycle [1-9]/);
  });

  await t.test("the console keeps the focus when it goes to the opponent's code", async () => {
    await code.isStopped();
    await inConsole("goto end");
    await code.sees(message, /wins|died/);
    await code.enter("why");
    await code.sees(".debug-call-stack .monaco-list-row.selected", /sower\.red\s+8:/);
    await code.enter("6*7*100");
    await code.sees(".repl", /4200/);
    await code.stopDebugging();
  });

  await t.test("no other debugger's setting is changed", async () => {
    await code.command("Preferences: Open Default Settings (JSON)");
    await page.locator('.monaco-editor.focused[data-uri*="defaultSettings"]').waitFor();
    await code.press("Control+F");
    await page.keyboard.type("debug.focusEditorOnBreak");
    await code.sees(".view-lines", /"debug\.focusEditorOnBreak": true/);
  });
});
