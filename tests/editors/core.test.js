import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { corelab, createHome, eventually, repository, run } from "./support/common.js";
import { debugClient, languageClient, startCore } from "./support/core.js";
import { FEW_ROUNDS, sitter } from "./support/scoring.js";
import { clumsy } from "./support/warriors.js";

const URI = "file:///w/a.red";
const textDocument = { uri: URI };
const FIELDS = {
  r: "rounds",
  F: "seed",
  s: "coreSize",
  c: "cycles",
  p: "processes",
  l: "length",
  d: "distance",
  R: "readLimit",
  W: "writeLimit",
};
/** A million ties take many minutes. */
const ENDLESS = {
  "/w/corelab.toml": 'opponents = ["b.red"]\n[score]\nrounds = 1000000\n',
  "/w/b.red": "spl 0\nmov 0, 1",
};
const insertion = (version, text) => ({
  textDocument: { uri: URI, version },
  contentChanges: [{ range: { start: { line: 4, character: 0 }, end: { line: 4, character: 0 } }, text }],
});

test("the module gives the recorded results of the random battles, as the binary does", async (t) => {
  const { core } = startCore(t);
  const cases = readFileSync(join(repository, "tests/cases/random-battles.jsonl"), "utf8").trim().split("\n");
  assert.ok(cases.length > 900);
  for (const { name, args, files, stdout } of cases.map((line) => JSON.parse(line))) {
    const [program, ...opponents] = args.filter((word) => word in files);
    const rules = args.flatMap((word, index) => (/^-[^bk]$/.test(word) ? [[FIELDS[word[1]], args[index + 1]]] : []));
    const launch = { program, opponents, sources: files, hill: "94", ...Object.fromEntries(rules) };
    const { warriors } = await core.ask("corelab/battle", { launch });
    const line = ({ wins, ties, score, survived, losses }) =>
      (warriors.length === 2 ? [wins, ties] : [score, ...survived, losses]).join(" ");
    assert.equal(warriors.map(line).join("\n"), stdout, name);
  }
});

test("the module and the binary make the same links and the same score", async (t) => {
  const user = createHome();
  t.after(user.remove);
  user.write("corelab.toml", FEW_ROUNDS);
  const binary = (...args) => run(corelab, args, { cwd: user.workspace, env: user.env }).trim();
  const files = Object.fromEntries(["sower.red", "idler.red", "corelab.toml"].map((it) => [`/w/${it}`, user.read(it)]));
  const { core } = startCore(t, files);

  const link = binary("share", "sower.red", "idler.red", "--stop-at", "9");
  const launch = { cwd: "/w", program: "sower.red", opponents: ["idler.red"], stopAt: 9 };
  assert.equal((await core.ask("corelab/link", { launch })).link, link);
  assert.equal((await core.ask("corelab/openLink", { link })).files[1].text, user.read("idler.red"));
  await assert.rejects(core.ask("corelab/openLink", { link: link.slice(0, -5) }), /cut short/);

  const client = await languageClient(core);
  client.open(URI, user.read("sower.red"));
  const { result } = await client.request("workspace/executeCommand", { command: "corelab.report", arguments: [URI] });
  assert.equal(result.bench.score, JSON.parse(binary("bench", "--json", "sower.red")).score);
});

test("a study's warnings come back from another worker, and a score follows the files that it read there", async (t) => {
  const { core } = startCore(t, { "/w/corelab.toml": `opponents = ["b.red"]\n${FEW_ROUNDS}`, "/w/b.red": sitter("B") });
  const client = await languageClient(core);
  client.open("file:///w/clumsy.red", clumsy());
  await client.diagnosed("dies-alone");

  client.open(URI, sitter("A"));
  client.notify("textDocument/didSave", { textDocument });
  await client.status(({ score }) => score === "100.0");
  core.files.set("/w/b.red", clumsy());
  await client.status(({ score }) => score === "300.0");
});

test("endless work holds up no diagnostic or hover, and cancelling it ends its worker", async (t) => {
  const { core, workers } = startCore(t, ENDLESS);
  const client = await languageClient(core);
  client.open(URI, sitter("A"));
  const hover = () => client.request("textDocument/hover", { textDocument, position: { line: 4, character: 9 } });
  await hover();
  const busy = workers[1];
  const report = client.request("workspace/executeCommand", { command: "corelab.report", arguments: [URI] });

  client.notify("textDocument/didChange", insertion(2, "mov 0 1\n"));
  await client.diagnosed("missing-comma");
  assert.ok("result" in (await hover()));
  assert.ok(workers.includes(busy));
  client.notify("$/cancelRequest", { id: report.id });
  assert.equal((await report).error.code, -32800);
  await eventually(() => assert.ok(!workers.includes(busy)));
});

test("after a fault, requests fail and a new server has the texts as they were edited", async (t) => {
  const faults = [];
  const { core, workers } = startCore(t, ENDLESS, { onFault: (message) => faults.push(message) });
  const client = await languageClient(core);
  client.open(URI, sitter("A"));
  client.notify("textDocument/didChange", insertion(2, "unused "));
  const report = client.request("workspace/executeCommand", { command: "corelab.report", arguments: [URI] });
  const symbols = () => client.request("textDocument/documentSymbol", { textDocument });

  workers[0].breakIt();
  assert.match((await report).error.message, /corelab failed/);
  assert.equal(faults.length, 1);
  assert.ok(client.inbox.some(({ method }) => method === "corelab/reportIsOld"));
  assert.match(JSON.stringify((await symbols()).result), /unused/);

  // After a second fault so soon it rests, until the text changes.
  await eventually(() => assert.ok(workers.length <= 3));
  for (const worker of [...workers]) worker.breakIt();
  await eventually(async () => assert.match((await symbols()).error.message, /corelab failed/));
  client.notify("textDocument/didChange", insertion(3, "very_"));
  assert.match(JSON.stringify((await symbols()).result), /very_unused/);
});

test("a running debugger can be paused, and a fault ends its session in good order", async (t) => {
  const { core, workers } = startCore(t, { "/w/a.red": sitter("A") });
  const client = debugClient(core);
  await client.request("initialize", { adapterID: "corelab" });
  await client.request("launch", { program: "/w/a.red", opponents: ["/w/a.red"], cycles: 1e9 });
  await client.request("configurationDone");
  assert.equal(typeof (await client.request("corelab/launch")).body.seed, "number");
  await eventually(async () => assert.ok((await client.request("corelab/view")).body.step > 0));
  await client.request("pause", { threadId: 1 });
  assert.equal((await client.event("stopped")).body.reason, "pause");

  workers[0].breakIt();
  assert.match((await client.request("threads")).message, /corelab failed/);
  await client.event("terminated");
  assert.ok((await client.request("disconnect")).success);
});

test("files that are fetched on demand give no answer that lacks them", async (t) => {
  const far = {
    "/w/corelab.toml": `opponents = ["../hill"]\n${FEW_ROUNDS}`,
    "/hill/b.red": clumsy(),
    "/other.red": "",
  };
  const fetch = async (looks) => {
    for (const path of Object.keys(far)) {
      if (looks.some((look) => `${path}/`.startsWith(`${look.path}/`))) core.files.set(path, far[path]);
    }
  };
  const { core } = startCore(t, {}, { fetch });
  const client = await languageClient(core);
  client.open(URI, sitter("A"));
  const { result } = await client.request("corelab/opponents", textDocument);
  assert.deepEqual(result.opponents, [{ name: "Clumsy", path: "/w/../hill/b.red" }]);
  assert.equal(core.files.get("/other.red"), undefined);
});

test("text that nests deeply gets an error, and breaks no worker", async (t) => {
  const { core } = startCore(t, {}, { onFault: assert.fail });
  const client = await languageClient(core);
  const chain = Array.from({ length: 5000 }, (_, n) => `e${n} equ e${n + 1}\n`).join("");
  const texts = [
    `dat ${"(".repeat(5000)}1${")".repeat(5000)}`,
    `dat ${"-".repeat(5000)}1`,
    `${chain}dat e0`,
    `${"for 1\n".repeat(5000)}dat 0\n${"rof\n".repeat(5000)}`,
  ];
  for (const [number, text] of texts.entries()) {
    const uri = `file:///w/${number}.red`;
    client.open(uri, text);
    assert.ok("result" in (await client.request("textDocument/codeLens", { textDocument: { uri } })));
  }
});
