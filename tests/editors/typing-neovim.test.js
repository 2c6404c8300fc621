import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { runNeovim, setUpNeovim } from "./support/neovim.js";
import { FORMATTED_WARRIOR, indentsOf, lines, PLAY, WARRIOR, wordsOf } from "./support/typing.js";

const user = setUpNeovim();
after(user.remove);

function typeInto(file, text) {
  runNeovim(user, "type.lua", file, text.trimEnd());
  const typed = readFileSync(join(user.workspace, file), "utf8");
  assert.deepEqual(wordsOf(typed), wordsOf(text));
  return typed;
}

test("a typed warrior has its labels at the margin and its other lines in one column", () => {
  assert.deepEqual(indentsOf(typeInto("typed.red", WARRIOR)), indentsOf(FORMATTED_WARRIOR));
});

test("Tab and long labels set the column, and a label may start like an opcode", () => {
  const text = lines("top\tmov\t0, 1", "jmp\ttop", "model_of_a dat 0", "nop 0", "alone:", "nop 1");
  assert.equal(
    typeInto("columns.red", text),
    lines(
      "top     mov     0, 1",
      "        jmp     top",
      "model_of_a dat 0",
      "           nop 0",
      "alone:",
      "        nop 1",
    ),
  );
});

test("a typed Dunk program has its labels at the margin, as numbered lines are", () => {
  assert.deepEqual(indentsOf(typeInto("typed.dunk", PLAY)), [0, 0, 0, 0, 5, 0, 0]);
  assert.deepEqual(indentsOf(typeInto("numbered.dunk", lines("00: PS", "01: IC", "02: GO 00"))), [0, 0, 0]);
});
