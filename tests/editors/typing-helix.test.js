import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { eventually } from "./support/common.js";
import { openHelix, setUpHelix } from "./support/helix.js";
import { FORMATTED_PLAY, FORMATTED_WARRIOR, indentsOf, lines, PLAY, WARRIOR, wordsOf } from "./support/typing.js";

const user = setUpHelix();
after(user.remove);

async function typeInto(t, file, text, { as = user, existing = "" } = {}) {
  writeFileSync(join(as.workspace, file), existing);
  const helix = await openHelix(t, as, file);
  helix.type("ge");
  await helix.insert(text.trimEnd(), existing ? "o" : "i");
  return helix;
}

const AS_TYPED = "write --no-format";

test("a typed warrior gains no characters, and makes no staircase", async (t) => {
  const typed = await (await typeInto(t, "typed.red", WARRIOR)).save(AS_TYPED);
  assert.deepEqual(wordsOf(typed), wordsOf(WARRIOR));
  assert.deepEqual(indentsOf(typed), [0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8]);
});

test("labelled lines in a row make no staircase, with comments or mistakes either", async (t) => {
  const text = lines("a dat 0", "b dat 0 ; why", "c: dat 0", "d mvo 0, 1", "e dat 0", "f dat 0", "g dat 0", "nop 0");
  const typed = await (await typeInto(t, "labels.red", text)).save(AS_TYPED);
  assert.deepEqual(indentsOf(typed), [0, 8, 8, 8, 8, 8, 8, 8]);
});

test("Backspace takes a label to the margin, and the next line comes back", async (t) => {
  const text = lines("top nop 0", "nop 0", "\bi for 2", "dat i", "rof", "\blast jmp top", "end");
  const typed = await (await typeInto(t, "margin.red", text)).save(AS_TYPED);
  assert.deepEqual(indentsOf(typed), [0, 8, 0, 8, 8, 0, 8]);
});

test("a new line follows a column that long labels have widened", async (t) => {
  const existing = lines("            nop     0", "second_pass jmp     second_pass");
  const typed = await (await typeInto(t, "wide.red", "dat 0", { existing })).save(AS_TYPED);
  assert.deepEqual(indentsOf(typed), [12, 0, 12]);
});

test("a typed Dunk program gains no characters, and makes no staircase", async (t) => {
  const typed = await (await typeInto(t, "typed.dunk", PLAY)).save(AS_TYPED);
  assert.deepEqual(wordsOf(typed), wordsOf(PLAY));
  assert.deepEqual(indentsOf(typed), [0, 0, 0, 0, 0, 0, 0]);
});

test("Dunk's instructions stand one step in from a first label", async (t) => {
  const text = lines("top:", "PS ; why", "far: GO top", "\bout: PS", "IC");
  const typed = await (await typeInto(t, "labels.dunk", text)).save(AS_TYPED);
  assert.deepEqual(indentsOf(typed), [0, 4, 4, 0, 4]);
});

test("numbered Dunk lines stay at the margin", async (t) => {
  const text = lines("00: PS", "01: IC", "02: GO 00");
  assert.equal(await (await typeInto(t, "numbered.dunk", text)).save(AS_TYPED), text);
});

test("saving formats what was typed", async (t) => {
  assert.equal(await (await typeInto(t, "saved.red", WARRIOR)).save(), FORMATTED_WARRIOR);
  assert.equal(await (await typeInto(t, "saved.dunk", PLAY)).save(), FORMATTED_PLAY);
});

test("an earlier setup types as well, once it has been run again", async (t) => {
  const earlierLanguages = lines(
    "[[language]]",
    'name = "redcode"',
    'comment-token = ";"',
    'language-servers = ["corelab"]',
  );
  const upgraded = setUpHelix({ earlierLanguages });
  const helix = await typeInto(t, "upgraded.red", WARRIOR, { as: upgraded });
  t.after(upgraded.remove);
  assert.equal(await helix.save(), FORMATTED_WARRIOR);
});

test("errors and hints follow unsaved edits, and the hints leave the columns straight", async (t) => {
  const hinted = setUpHelix({ settings: "lsp.display-inlay-hints = true" });
  const existing = lines("step    equ     2*2", "top     add     #step, bomb");
  const helix = await typeInto(t, "unsaved.red", "jmp     top", { as: hinted, existing });
  t.after(hinted.remove);
  await helix.sees(/`bomb` is not defined/);
  await helix.insert("\bbomb    dat     0", "o");
  await helix.seesNo(/is not defined/);
  await helix.sees(
    /· step {4}equ {5}2\*2 \[= 4\]\n.*0 top {5}add {5}#step, bomb +\[step = 4\] ?\[add\.ab\]\n.*1 {9}jmp {5}top/,
  );
  assert.equal(readFileSync(join(hinted.workspace, "unsaved.red"), "utf8"), existing);
});

test("with Auto Save on, saves in the middle of a warrior change nothing that is typed", async (t) => {
  const saving = setUpHelix({ settings: "auto-save.after-delay = { enable = true, timeout = 200 }" });
  const [header, rest] = WARRIOR.split(/(?<=bomb\n)(?=mov bomb)/);
  const helix = await typeInto(t, "auto.red", header, { as: saving });
  t.after(saving.remove);
  const saved = () => readFileSync(join(saving.workspace, "auto.red"), "utf8");
  // Helix saves only outside insert mode.
  await eventually(() => assert.equal(saved(), header));
  await helix.insert(rest.trimEnd(), "o");
  await eventually(() => assert.deepEqual(wordsOf(saved()), wordsOf(WARRIOR)));
  assert.deepEqual(indentsOf(saved()), [0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8]);
});
