import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { oniguruma, onigurumaWasm, textmate } from "../../editors/test-tools.js";
import { corelab, createHome, repository, run } from "./support/common.js";
import { lines } from "./support/typing.js";

const grammars = join(repository, "grammars");
const readJson = (path) => JSON.parse(readFileSync(join(grammars, path), "utf8"));
const LANGUAGES = ["redcode", "dunk", "disco", "progame"];

test("the keyword lists equal the languages' own tables", () => {
  const { topics } = JSON.parse(run(corelab, ["explain", "--json"]));
  for (const [language, lists] of Object.entries(readJson("keywords.json"))) {
    for (const [kind, words] of Object.entries(lists)) {
      const known = topics.filter((topic) => topic.language === language && topic.kind === kind);
      const bare = known.map(({ word }) => word.replace(/^[.;]/, ""));
      assert.deepEqual(words.toSorted(), bare.toSorted(), `${language}: ${kind}`);
    }
  }
});

test("the opening words, and none of the others, make a claim", (t) => {
  const { opening, later, beforePath } = readJson("claims.json");
  const user = createHome();
  t.after(user.remove);
  const words = [...later, ...opening, ...beforePath];
  user.write("words.red", lines(...words.map((word) => `;expect ${word}`), "jmp 0"));
  const { stdout } = spawnSync(corelab, ["test", "--json", "words.red"], { cwd: user.workspace, env: user.env });
  assert.deepEqual(
    JSON.parse(stdout).tests.map(({ line }) => words[line - 1]),
    opening,
  );
});

for (const language of LANGUAGES) {
  test(`tree-sitter gives the expected ${language} trees, and its queries compile`, () => {
    run("tree-sitter", ["test"], { cwd: join(grammars, `tree-sitter-${language}`) });
  });
}

const corpus = process.env.CORPUS ?? join(repository, "../shared/corpus");
test("tree-sitter parses 99% of real warriors", { skip: !existsSync(corpus) && "CORPUS names no folder" }, (t) => {
  const names = readdirSync(corpus, { recursive: true }).filter((name) => /\.red$/i.test(name));
  const options = { cwd: join(grammars, "tree-sitter-redcode"), encoding: "utf8", maxBuffer: 1 << 28 };
  const { stdout } = spawnSync(
    "tree-sitter",
    ["parse", "--no-ranges", ...names.map((name) => join(corpus, name))],
    options,
  );
  // A file that was taken for one long comment has no error node either.
  const isUnderstood = (tree) => /\((instruction|macro_call|equ)\b/.test(tree) && !/\((ERROR|MISSING)/.test(tree);
  const understood = stdout.split("(source_file").filter(isUnderstood).length;
  const summary = `${understood} of ${names.length} have code and no error node`;
  t.diagnostic(summary);
  assert.ok(understood / names.length >= 0.99, summary);
});

await oniguruma.loadWASM(readFileSync(onigurumaWasm));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => readJson(`textmate/${scope.replace("source.", "")}.tmLanguage.json`),
});

/** Each line, with every token as `text‹the last part of its scope›`. */
async function scopes(language, lines) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  let stack = textmate.INITIAL;
  return lines.map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens
      .map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex).trim(), scopes.at(-1)])
      .filter(([text]) => text)
      .map(([text, scope]) => `${text}‹${scope.split(".").at(-2)}›`)
      .join(" ");
  });
}

function testScopes(title, language, rows) {
  test(`TextMate: ${title}`, async () => {
    assert.deepEqual(await scopes(language, Object.keys(rows)), Object.values(rows));
  });
}

testScopes("Redcode instructions", "redcode", {
  "; NAME One": "; NAME‹directive› One‹unquoted›",
  ";namely": ";namely‹semicolon›",
  "step equ CORESIZE": "step‹enummember› equ‹control› CORESIZE‹language›",
  "top: mover Mov.AB *2*step, <1 ;name":
    "top: mover‹label› Mov‹opcode› .AB‹modifier› *‹mode› 2‹numeric› *‹operator› step‹other› ,‹separator› <‹mode› 1‹numeric› ;name‹semicolon›",
});

testScopes("text that pMARS never reads", "redcode", {
  "From: a@b.c": "From: a@b.c‹preamble›",
  ";redcode-94": ";redcode‹directive› -94‹unquoted›",
  "for 0": "for‹control› 0‹numeric›",
  "thanks for mov": "thanks for‹skipped› mov‹skipped›",
  " rof": "rof‹skipped›",
  rof: "rof‹control›",
  "last end 1": "last‹label› end‹control› 1‹numeric›",
  "mov on": "mov on‹trailer›",
});

testScopes("a claim is code, and prose is a comment", "redcode", {
  ";expect spares top..ptr until 80 ; why":
    ";expect‹directive› spares‹directive› top‹other› ..‹operator› ptr‹other› until‹directive› 80‹numeric› ; why‹semicolon›",
  ";EXPECT Given x = jmp #0: always x.b":
    ";EXPECT‹directive› Given‹directive› x‹other› =‹operator› jmp‹opcode› #‹mode› 0‹numeric› :‹separator› always‹directive› x‹other› .b‹modifier›",
  ";expect scores > 9 against by/":
    ";expect‹directive› scores‹directive› >‹operator› 9‹numeric› against‹directive› by/‹unquoted›",
  ";expect attacks at 9": ";expect attacks at 9‹semicolon›",
  "; expect survives": "; expect survives‹semicolon›",
  "dat 0 ;expect survives": "dat‹opcode› 0‹numeric› ;expect survives‹semicolon›",
  ";expect surv": ";expect surv‹unfinished-claim›",
});

testScopes("Dunk", "dunk", {
  ";task g1=0": ";task‹directive› g1‹register› =‹operator› 0‹numeric›",
  "00: gb done,G1": "00:‹line› gb‹opcode› done‹label› ,‹separator› G1‹register›",
});

testScopes("Alien Disco", "disco", {
  board: "board‹control›",
  "│p#o": "│‹warp› p‹dancer› #‹source› o‹target›",
  "moves L": "moves‹control› L‹move›",
});

testScopes("ProGame 0", "progame", { "Start 3,4": "Start‹control› 3‹numeric› ,‹separator› 4‹numeric›" });
