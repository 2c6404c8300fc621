import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually } from "./support/common.js";
import { FORMATTED_PLAY, FORMATTED_WARRIOR, indentsOf, lines, PLAY, WARRIOR, wordsOf } from "./support/typing.js";
import { startVSCode } from "./support/vscode.js";

const FILES = ["typed.red", "tabbed.red", "chosen.red", "mended.red", "typed.dunk", "numbered.dunk"];

async function start(t, settings) {
  const user = createHome();
  for (const file of FILES) writeFileSync(join(user.workspace, file), "");
  const code = await startVSCode(t, user, { settings });
  // A language's rules load with its first file. And until the server answers, no list opens for Enter to get wrong.
  for (const file of ["typo.dunk", "typo.red"]) {
    await code.open(file);
    await code.underlines(1);
  }
  /** Waits until the file on disk passes `check`. */
  const holds = (file, check) => eventually(() => check(readFileSync(join(user.workspace, file), "utf8")));
  return { code, holds };
}

const isTyped = (typed, indents) => (text) => {
  assert.deepEqual(wordsOf(text), wordsOf(typed));
  assert.deepEqual(indentsOf(text), indents);
};
const isExactly = (expected) => (text) => assert.equal(text, expected);
const isTypedWarrior = isTyped(WARRIOR, indentsOf(FORMATTED_WARRIOR));
const isTypedPlay = isTyped(PLAY, [0, 0, 0, 0, 4, 0, 0]);

async function typeInto(code, file, text) {
  await code.open(file);
  await code.type(text.trimEnd());
  await code.press("Escape");
}

/** Each of `words` is drawn at the same distance from the left, whatever hints stand before it. */
async function shareColumn(code, ...words) {
  const places = await Promise.all(words.map((word) => code.leftOf(word)));
  assert.ok(Math.max(...places) - Math.min(...places) < 2, `${words} stand at ${places}`);
}

test("typing in VS Code", async (t) => {
  const { code, holds } = await start(t);
  const saveAsTyped = async () => {
    await code.command("File: Save without Formatting");
    await code.isSaved();
  };

  await t.test("Enter after a finished word starts a new line, with labels at the margin", async () => {
    await typeInto(code, "typed.red", WARRIOR);
    await saveAsTyped();
    await holds("typed.red", isTypedWarrior);
  });

  await t.test("saving formats the warrior, and its hints leave the columns straight", async () => {
    await code.press("Control+S");
    await holds("typed.red", isExactly(FORMATTED_WARRIOR.trimEnd()));
    await code.sees(".view-lines", /^3\s*last +djn +loop, +#step\s*\[= 14\]\s*\[djn\.b\]/m);
    await shareColumn(code, "equ", "add.ab", "mov", "djn", "jmp", "dat", "end");
    await shareColumn(code, "(3+4)", "#step,", "{bomb", "loop,", ">0");
    await shareColumn(code, "@bomb", "<bomb", "#0");
  });

  await t.test("Tab after a finished word goes to the next column", async () => {
    await typeInto(code, "tabbed.red", "top\tmov\t0, 1\njmp\ttop");
    await saveAsTyped();
    await holds("tabbed.red", isExactly("top     mov     0, 1\n        jmp     top"));
  });

  await t.test("the list still opens, and Down then Enter takes a suggestion", async () => {
    await code.open("chosen.red");
    await code.type("bomber jmp ");
    await code.typeForSuggestions("bom", /bomber/);
    await code.press("ArrowDown");
    await code.type("\n");
    await saveAsTyped();
    await holds("chosen.red", isExactly("bomber jmp bomber"));
  });

  await t.test("errors follow unsaved edits, and a quick fix defines a label", async () => {
    await typeInto(code, "mended.red", "mov bomb, 9\njmp -1");
    await code.underlines(1);
    await code.goTo(1, 6);
    await code.quickFix(/Define .?bomb.? as a new DAT/);
    await code.underlines(0);
    await code.sees(".view-lines", /^2\s*bomb +dat +#0, #0/m);
    await holds("mended.red", isExactly(""));
  });

  await t.test("a Dunk program comes out as typed, and formatted when saved", async () => {
    await typeInto(code, "typed.dunk", PLAY);
    await saveAsTyped();
    await holds("typed.dunk", isTypedPlay);
    await code.press("Control+S");
    await holds("typed.dunk", isExactly(FORMATTED_PLAY.trimEnd()));
    await code.sees(".view-lines", /^04\s*far: GO top\s*= 02/m);
    await shareColumn(code, "PS", "MV", "GB", "IC", "GO");
  });

  await t.test("numbered Dunk lines stay at the margin", async () => {
    const text = lines("00: PS", "01: MV G2,7", "02: GO 00");
    await typeInto(code, "numbered.dunk", text);
    await saveAsTyped();
    await holds("numbered.dunk", isExactly(text.trimEnd()));
  });
});

test("typing in VS Code with Auto Save on", async (t) => {
  const { code, holds } = await start(t, { "files.autoSave": "afterDelay", "files.autoSaveDelay": 200 });

  await t.test("saves in the middle of a warrior change nothing that is typed", async () => {
    await typeInto(code, "typed.red", WARRIOR);
    await holds("typed.red", isTypedWarrior);
  });

  await t.test("nor do those in the middle of a Dunk program", async () => {
    await typeInto(code, "typed.dunk", PLAY);
    await holds("typed.dunk", isTypedPlay);
  });
});
