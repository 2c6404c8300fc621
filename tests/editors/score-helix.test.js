import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { corelab, repository } from "./support/common.js";
import { openHelix, setUpHelix } from "./support/helix.js";
import { benchScore, FEW_ROUNDS, sitter } from "./support/scoring.js";
import { openTerminal } from "./support/terminal.js";

const user = setUpHelix();
after(user.remove);

/** Long enough for a score of a few rounds, and for whatever the server sends after it. */
const SCORING_MS = 1000;

/** So many that Careless, who dies at once, takes as long to score as a real warrior. */
const MANY_ROUNDS = "\n[score]\nrounds = 200000\n";

function savesAndSees(helix, message) {
  helix.command("write");
  return helix.sees(message);
}

/** Saves, types the command that the score's message gives, and sees the debugger stop at the first instruction. */
async function debugsLoss(helix, offer) {
  await savesAndSees(helix, offer);
  helix.command(/See a loss: :(.*)/.exec(helix.screen())[1].trim());
  await helix.sees(/ sel +5:\d+/);
  helix.command("debug-eval core[0]");
  await helix.sees(/MOV\.I/);
}

const OFFER = /Score 0\.0 for Careless, rank 2 of 2\. See a loss: :debug-start lost careless\.red\b/;

test("the score fits on 80 columns, with a command that debugs a lost round", async (t) => {
  user.write("corelab.toml", `opponents = ["sower.red"]\n${MANY_ROUNDS}`);
  await debugsLoss(await openHelix(t, user, "careless.red", 80), OFFER);
});

test("so it does with a change that may be luck", async (t) => {
  user.write("luck/corelab.toml", `opponents = ["../sower.red"]\n${FEW_ROUNDS}`);
  user.write("luck/stone.red", user.read("sower.red"));
  const helix = await openHelix(t, { ...user, workspace: join(user.workspace, "luck") }, "stone.red:5", 80);
  await helix.insert("\b\b\b\b2364", "A");
  await savesAndSees(helix, /may be luck.*:debug-start lost stone\.red/);
});

test("a quick score is not wiped by the end of its own progress", async (t) => {
  user.write("quick/corelab.toml", `opponents = ["../sower.red"]\n${FEW_ROUNDS}`);
  user.write("quick/careless.red", user.read("careless.red"));
  const helix = await openHelix(t, { ...user, workspace: join(user.workspace, "quick") }, "careless.red");
  await helix.sees(/with no opponent/);
  for (let save = 0; save < 3; save++) {
    helix.command("write");
    await sleep(SCORING_MS);
    await helix.sees(OFFER);
  }
});

test("an earlier setup gains that command when it is run again", async (t) => {
  const current = readFileSync(join(repository, "editors/helix/languages.toml"), "utf8");
  const earlierLanguages = current.replace(/\[\[language\.debugger\.templates\]\]\nname = "lost"[^]*?\n\n/, "");
  assert.notEqual(earlierLanguages, current);
  const upgraded = setUpHelix({ earlierLanguages });
  upgraded.write("corelab.toml", `opponents = ["sower.red"]\n${MANY_ROUNDS}`);
  const helix = await openHelix(t, upgraded, "careless.red");
  t.after(upgraded.remove);
  await debugsLoss(helix, OFFER);
});

test("imp[1].red in the folder `hill [2024]` has errors, a score and a lost round", async (t) => {
  user.write("hill [2024]/corelab.toml", `opponents = ["../sower.red"]\n${MANY_ROUNDS}`);
  user.write("hill [2024]/imp[1].red", user.read("careless.red"));
  const helix = await openHelix(t, { ...user, workspace: join(user.workspace, "hill [2024]") }, "imp[1].red:8");
  await helix.insert("mvo 0, 1", "o");
  await helix.sees(/`mvo`/);
  helix.press("u");
  await helix.seesNo(/mvo/);
  await debugsLoss(helix, /See a loss: :debug-start lost 'imp\[1\]\.red'/);
});

test("the score is that of corelab bench, and follows corelab.toml", async (t) => {
  const inFolder = { ...user, workspace: join(user.workspace, "list") };
  user.write("list/mine.red", sitter("Mine"));
  user.write("list/corelab.toml", 'opponents = ["../idler.red"]\n');
  const helix = await openHelix(t, inFolder, "mine.red");
  await savesAndSees(helix, /Score 100\.0/);
  user.write("list/corelab.toml", 'opponents = ["../idler.red", "../sower.red"]\n');
  await savesAndSees(helix, benchScore(inFolder, "mine.red"));
});

test("a warrior that is saved before its server has started is scored all the same", async (t) => {
  const user = setUpHelix();
  t.after(user.remove);
  user.write("corelab.toml", `opponents = ["idler.red"]\n${FEW_ROUNDS}`);
  user.write("early.red", ";name Early\nnop 0\n");
  const binary = join(user.home, "my tools/corelab");
  const waiting = `until grep -q jmp "${user.workspace}/early.red"; do sleep 0.1; done`;
  writeFileSync(binary, `#!/bin/sh\n[ "$1" != lsp ] || ${waiting}\nexec "${corelab}" "$@"\n`);
  const terminal = openTerminal(t, user, ["hx", "early.red:2"], 150);
  await terminal.sees(/NOR/);
  terminal.type("Ijmp 0 ;");
  terminal.type("\x1b[27u");
  await terminal.sees(/NOR.*\[\+\]/);
  terminal.command("write --no-format");
  await terminal.sees(/Score 100\.0 for Early/);
});
