import assert from "node:assert/strict";
import { after, test } from "node:test";

import { run } from "./support/common.js";
import { openHelix, setUpHelix } from "./support/helix.js";

const user = setUpHelix();
after(user.remove);

/** The status line, with the cursor on this line. */
const cursorOn = (line) => new RegExp(` sel +${line}:\\d+`);

test("Helix finds the server, the formatter, the debugger and the queries", () => {
  for (const language of ["redcode", "dunk"]) {
    const health = run("hx", ["--health", language], { env: user.env });
    assert.doesNotMatch(health, /✘|None/);
    assert.equal(health.match(/my tools\/corelab/g).length, 3, health);
  }
});

test("Redcode has colours, an inline error and a hover", async (t) => {
  const helix = await openHelix(t, user, "typo.red:4:9");
  await helix.seesColour("start", "function");
  await helix.seesColour("mov", "keyword");
  await helix.sees(/mvo +0, 1 .*`mvo`/);
  helix.press("Space", "k");
  await helix.sees(/MOV\.I \$0, \$1/);
});

test("Dunk has colours, an inline error and a hover", async (t) => {
  const helix = await openHelix(t, user, "typo.dunk:2");
  await helix.seesColour("PS", "keyword");
  await helix.seesColour("G2", "register");
  await helix.sees(/MV R1,07 .*R1/);
  helix.press("Space", "k");
  await helix.sees(/pass/i);
});

test("the grid puzzles have colours", async (t) => {
  const helix = await openHelix(t, user, "warp.disco");
  await helix.seesColour("board", "keyword");
  await helix.seesColour("┎", "type");
  helix.command("open walk.progame");
  await helix.seesColour("inputs", "keyword");
});

for (const { language, file, start, entry, breakpoint, expression, value } of [
  {
    language: "Redcode",
    file: "sower.red",
    start: "round sower.red idler.red 4000 2",
    entry: 7,
    breakpoint: 8,
    expression: "core[seed].b",
    value: /^3044/m,
  },
  {
    language: "Dunk's first failing task",
    file: "drive.dunk",
    start: "launch drive.dunk",
    entry: 4,
    breakpoint: 5,
    expression: "D0*100+R2",
    value: /^706/m,
  },
  {
    language: "Dunk",
    file: "drive.dunk",
    start: "task drive.dunk 2",
    entry: 4,
    breakpoint: 5,
    expression: "D0*100+R2",
    value: /^706/m,
  },
]) {
  test(`${language} stops at a breakpoint and steps`, async (t) => {
    const helix = await openHelix(t, user, `${file}:${breakpoint}`);
    await helix.debugKey("b", new RegExp(`[●◯] +${breakpoint} `));
    helix.command(`debug-start ${start}`);
    await helix.sees(cursorOn(entry));
    await helix.debugKey("c", cursorOn(breakpoint));
    await helix.debugKey("n", cursorOn(breakpoint + 1));
    helix.command(`debug-eval ${expression}`);
    await helix.sees(value);
    helix.command("debug-eval back");
    await helix.sees(cursorOn(breakpoint));
  });
}

test("a new line starts under the opcode, and an operand is a text object", async (t) => {
  const helix = await openHelix(t, user, "sower.red:7:18");
  helix.type("miad");
  await helix.sees(/add\.ab +, seed/);
  helix.type("onop");
  await helix.sees(/7 {2}sow {5}add.*\n.* 8 {10}nop/);
});

test("a long answer can be read whole among the variables", async (t) => {
  const helix = await openHelix(t, user, "careless.red");
  helix.command("debug-start battle careless.red sower.red");
  await helix.sees(cursorOn(5));
  helix.command('debug-eval "list 0..9"');
  await helix.sees(/^\(All: Space G v\) /m);
  helix.press("Space", "G", "v");
  await helix.sees(/Answer[^]*0 +MOV\.I \$3, \$2[^]*\n.* 9 +DAT\.F/);
});
