import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { run } from "../editors/support/common.js";
import { eventually, firstVisit, newVisitor, shows } from "./support.js";

test("work survives a reload and a second tab, and is downloaded", async (t) => {
  const visitor = await newVisitor(t);
  const first = await visitor.visit();
  await first.goToEndOf(";name");
  await first.type(" one");
  await first.reload();
  await first.hasCode(/Scout one\n/);

  const second = await visitor.visit();
  await second.goToEndOf(";name");
  await second.type(" two");
  await first.hasCode(/Scout one two\n/);
  await second.click("New…");
  await second.type("Zoë\n");
  await shows(second.title, /^Zoë against/);
  await first.page.bringToFront();
  await first.goToEndOf(";name");
  await first.type(" three");
  await shows(first.page.locator("#warrior option"), /^scout.red\nzoë.red$/);

  const file = await first.download("Download");
  assert.equal(file.name, "scout.red");
  assert.match(readFileSync(file.path, "utf8"), /Scout one two three\n/);
  await first.click("Help");
  const all = await first.download("Download all my work");
  assert.match(run("unzip", ["-p", all.path]), /Scout one two three\n[^]*;name +Zoë/);
  await first.press("Escape");

  await first.page.locator("#warrior").selectOption({ label: "zoë.red" });
  await first.hasCode(/Zoë/);
  first.page.once("dialog", (dialog) => dialog.accept());
  await first.click("Delete");
  await second.hasCode(/Scout one two three/);
});

test("undo takes back only what was typed in its own tab", async (t) => {
  const visitor = await newVisitor(t);
  const [first, second] = [await visitor.visit(), await visitor.visit()];
  await first.goToEndOf(";author");
  await first.type(" and me");
  await second.hasCode(/you and me\n/);
  // One edit, on both sides of the other tab's.
  const around = (await second.code()).replace("Scout", "Scouts").replace("2256", "2240");
  await second.page.locator(".cm-content").click();
  await second.press("Control+a");
  await second.page.keyboard.insertText(around);
  await first.hasCode(/Scouts\n;author +you and me\n[^]*2240/);

  await first.press("Control+z", "Control+z", "Control+z");
  for (const tab of [first, second]) await tab.hasCode(/Scouts\n;author +you\n[^]*2240/);
  await first.press("Control+y");
  for (const tab of [first, second]) await tab.hasCode(/Scouts\n;author +you and[^]*2240/);
});

test("storage that is forbidden, full or damaged is dealt with", async (t) => {
  const forbidding = await newVisitor(t);
  await forbidding.context.addInitScript(`Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError") } })`);
  const forbidden = await forbidding.visit();
  await shows(forbidden.notices, /refuses to store your work/);
  await forbidden.goToEndOf(";name");
  await forbidden.type("ing");
  await shows(forbidden.title, /^Scouting/);
  assert.match(run("unzip", ["-p", (await forbidden.download("Download it all")).path]), /Scouting/);

  const tab = await firstVisit(t);
  const makeRoom = await tab.fillStorage();
  await tab.goToEndOf(";name");
  await tab.type(" the long-winded mast");
  await shows(tab.notices, /refuses to store your work/);
  await makeRoom();
  await tab.type("er");
  await shows(tab.notices, /^$/);
  await tab.page.evaluate(() => localStorage.setItem("corelab.1.match", '{"opponents": 7'));
  await tab.reload();
  await shows(tab.title, /^Scout the long-winded master against Nettle/);
});

test("files are dropped and opened, however they were saved", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;
  await tab.drop("Drop to fight it", { "wide.RED": Buffer.from("\ufeff;name Émile\r\nmov 0, 1\r\n", "utf16le") });
  await shows(tab.title, /^Scout against Émile/);
  await tab.drop("Drop to edit it", { "scout.red": Buffer.from(";name Señor\njmp 0\n", "latin1") });
  await shows(tab.title, /^Señor against Émile/);
  await shows(page.locator("#warrior option"), /^scout-2.red\nscout.red\nwide.red$/);

  await tab.click("New…");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tab.click("Open files…")]);
  const file = (name, buffer) => ({ name, mimeType: "text/plain", buffer });
  await chooser.setFiles([
    file("huge.red", Buffer.alloc(2 << 20, "x")),
    file("layup.dunk", Buffer.from(";task G1=4 G2=0 R1=1 R2=2 BB=4\nMV G1,7\n")),
  ]);
  await shows(tab.notices, /huge.red was not opened.*1 MiB/);
  await shows(page.locator("#level-card"), /layup-2.dunk[^]*Solved in 1 line\./);
  await eventually(async () => assert.equal(await page.locator("#progress").innerText(), "0 of 15 solved"));
});
