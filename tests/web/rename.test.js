import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, firstVisit, newVisitor, PHONE, shows } from "./support.js";

/** Notes each file that the language server is told of, with what its disk held then. */
function listenToTheServer() {
  const [told, disks, post] = [(globalThis.told = []), new Map(), globalThis.Worker.prototype.postMessage];
  globalThis.Worker.prototype.postMessage = function (message) {
    if (message.kind === "start") disks.set(this, new Set(message.files.keys()));
    if (message.kind === "file") disks.get(this)[message.content ? "add" : "delete"](message.path);
    const { method = "", params } = message.kind === "lsp" ? JSON.parse(message.message) : {};
    if (/did(Open|RenameFiles|DeleteFiles)/.test(method)) {
      const disk = [...disks.get(this)].filter((path) => path.startsWith("/warriors/")).sort();
      told.push({ method, about: params.files ?? params.textDocument.uri, disk });
    }
    post.call(this, message);
  };
}

test("a renamed file keeps all that goes with it, in every tab", async (t) => {
  const visitor = await newVisitor(t);
  await visitor.context.addInitScript(listenToTheServer);
  const tab = await visitor.visit();
  const { page } = tab;
  const told = (count) => page.evaluate((count) => globalThis.told.slice(-count), count);
  await page.locator("#round").fill("3");
  await tab.press("Enter");
  await shows(tab.title, /round 3/);
  const other = await visitor.visit();
  await other.command("goto 7");
  await shows(other.position, /^cycle 7 /);
  await tab.goToEndOf("paint, >eye");
  await tab.press("F9");
  await tab.goToEndOf(";name");
  await tab.type("ing");
  await shows(tab.title, /^Scouting/);
  await tab.command("goto 3");
  await shows(tab.position, /^cycle 3 /);

  await t.test("the server hears of it between the move and the opening", async () => {
    await tab.rename("my spy");
    await shows(tab.files, /^my-spy.red\s+nettle.red$/);
    const [oldUri, newUri, disk] = [
      "file:///warriors/scout.red",
      "file:///warriors/my-spy.red",
      ["/warriors/my-spy.red"],
    ];
    assert.deepEqual(await told(2), [
      { method: "workspace/didRenameFiles", about: [{ oldUri, newUri }], disk },
      { method: "textDocument/didOpen", about: newUri, disk },
    ]);
  });

  await t.test("the round and the moment stay", async () => {
    for (const [each, cycle] of [
      [tab, /^cycle 3 /],
      [other, /^cycle 7 /],
    ]) {
      await shows(each.page.locator("#warrior option"), /^my-spy.red$/);
      await each.page.locator(".next-line").waitFor();
      await shows(each.title, /^Scouting against Nettle: hill 94, round 3/);
      await shows(each.position, cycle);
    }
  });

  await t.test("so do the breakpoint, the cursor and the history", async () => {
    await tab.press("Control+Enter");
    await shows(page.locator(".next-line"), /paint, >eye/);
    await page.locator(".cm-content").focus();
    await tab.type("!");
    await other.hasCode(/Scouting!\n/);
    await tab.press("Control+z", "Control+z", "Control+z", "Control+z");
    await other.hasCode(/Scout\n/);
  });

  await t.test("an opponent stays in the battle and among the rivals", async () => {
    await tab.addOpponent(";name Imp\nmov 0, 1\n");
    await shows(tab.title, /against Imp/);
    await tab.click("imp.red");
    await tab.rename("runner.red");
    await shows(tab.files, /^my-spy.red\s+runner.red$/);
    await tab.hasCode(/;name Imp/);
    await tab.reload();
    await shows(tab.title, /^Scout against Imp/);
    await tab.click(/^Score/);
    await shows(tab.report, /1 opponent on hill 94/);
    const keys = Object.keys(await tab.stored()).filter((key) => /^(file|renamed)/.test(key));
    assert.deepEqual(keys.sort(), ["file:/warriors/my-spy.red", "file:/warriors/runner.red"]);
  });

  await t.test("a name that is taken or empty, or finds no room, changes nothing", async () => {
    await tab.fillStorage();
    const before = await tab.stored();
    const refusals = {
      runner: /already have a file called runner.red/,
      "": /at least one letter/,
      "?!.red": /at least one letter/,
      spy: /storage is full/,
    };
    for (const [name, message] of Object.entries(refusals)) {
      await tab.rename(name);
      await shows(page.locator("#name-problem"), message);
      await tab.click("Cancel");
    }
    assert.deepEqual(await tab.stored(), before);
    assert.equal(await tab.notices.innerText(), "");
  });

  await t.test("the server hears of a deletion", async () => {
    await tab.click("runner.red");
    page.once("dialog", (dialog) => dialog.accept());
    await tab.click("Delete");
    const about = [{ uri: "file:///warriors/runner.red" }];
    assert.deepEqual(await told(1), [{ method: "workspace/didDeleteFiles", about, disk: ["/warriors/my-spy.red"] }]);
  });
});

test("a Dunk file is renamed at its task and step, but not to a level's name", async (t) => {
  const tab = await firstVisit(t);
  await tab.click("Dunk");
  await eventually(async () => assert.ok(await tab.page.locator("#rename").isDisabled()));
  const tasks = ";task G1=4 G2=0 R1=1 R2=2 BB=4\n;task G1=5 G2=0 R1=1 R2=2 BB=5\n";
  await tab.drop("Drop to edit it", { "mine.dunk": `${tasks}MV G1,7\n` });
  await shows(tab.page.locator("#level-card"), /mine.dunk[^]*Solved/);
  await tab.page.locator(".task").last().click();
  await shows(tab.position, /^step ([1-9]\d*) of \1$/);
  const [title, position] = [await tab.title.innerText(), await tab.position.innerText()];
  await tab.rename("layup");
  await shows(tab.page.locator("#name-problem"), /layup.dunk belongs to a level/);
  await tab.click("Cancel");
  await tab.rename("ours");
  await shows(tab.page.locator("#level-name"), /^ours.dunk$/);
  await shows(tab.title, RegExp(`^${title.replace("mine", "ours")}$`));
  await shows(tab.position, RegExp(`^${position}$`));
});

test("on a phone, the file's buttons fit", async (t) => {
  const tab = await firstVisit(t, PHONE);
  await tab.click("Code");
  const [warrior, last] = [
    await tab.page.locator("#warrior").boundingBox(),
    await tab.page.locator("#delete").boundingBox(),
  ];
  assert.ok(last.x + last.width <= PHONE.viewport.width && warrior.width > 80, JSON.stringify([warrior, last]));
});
