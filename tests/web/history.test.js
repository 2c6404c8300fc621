import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { eventually, firstVisit, newVisitor, PHONE, shows } from "./support.js";

const SITTER = ";name Sitter\njmp 0\n";

/** Scout against one harmless opponent, which makes a score quick. */
async function scoring(tab) {
  await tab.addOpponent(SITTER);
  await tab.page.locator("#panes").getByText("Score").click();
  await shows(tab.report.locator(".figures strong"), /^\d/);
}

async function retypeStep(tab, old, digits) {
  await tab.goToEndOf(old);
  await tab.press("Backspace", "Backspace", "Backspace");
  await tab.type(digits);
  await tab.hasCode(RegExp(`2${digits}\\b`));
  await shows(tab.report.locator(".figures"), /baseline/);
  await tab.report.locator(".notice").waitFor({ state: "hidden" });
}

async function openHistory(tab) {
  await tab.report.getByRole("button", { name: "History…" }).click();
  return tab.page.locator("#versions");
}

test("the history and the baseline outlast the page and a rename, and a version can come back", async (t) => {
  const visitor = await newVisitor(t);
  let tab = await visitor.visit();
  await scoring(tab);
  await retypeStep(tab, "2256", "240");
  await tab.rename("ranger");
  await shows(tab.files, /ranger\.red/);
  await eventually(async () => assert.match(Object.values(await tab.stored()).join(), /"path":"\/warriors\/ranger/));
  await tab.page.close();

  tab = await visitor.visit();
  await tab.page.locator("#panes").getByText("Score").click();
  await shows(tab.report.locator(".figures"), /From the baseline's/);
  const versions = await openHistory(tab);
  await shows(
    versions,
    /^Version \d: scored [\d.]+, just now\s*in the editor\s+.*2240[^]*Version 1: scored .*\s*baseline/,
  );
  await versions.getByText(/^Version 1/).click();
  await shows(tab.page.locator("#version-text :is(del, ins)"), /2256\n.*2240$/);
  await tab.click("Restore it");
  await tab.hasCode(/2256/);
  await tab.press("Control+z");
  await tab.hasCode(/2240/);

  await (await openHistory(tab)).getByText("in the editor", { exact: true }).click();
  await tab.click("Make it the baseline");
  await shows(tab.report.locator(".figures"), /^(?![^]*baseline)/);

  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.click("Delete");
  await eventually(async () => assert.doesNotMatch(Object.keys(await tab.stored()).join(), /kept:/));
});

test("a backup brings a warrior's history into a new browser", async (t) => {
  const old = await firstVisit(t);
  await scoring(old);
  await retypeStep(old, "2256", "240");
  await old.click("Help");
  const { path } = await old.download("Download all my work");

  const tab = await firstVisit(t, PHONE);
  await tab.click("Help");
  await tab.page.locator("#backup-chooser").setInputFiles({
    name: "corelab.zip",
    mimeType: "application/zip",
    buffer: readFileSync(path),
  });
  await shows(tab.notices, /Also restored: .*histories/);
  await tab.page.locator("#panes").getByText("Score").click();
  await shows(await openHistory(tab), /2240[^]*Version 1/);
});

test("a new warrior is not measured against the template that it began as", async (t) => {
  const tab = await firstVisit(t);
  await scoring(tab);
  await tab.click("New…");
  await tab.click("Add");
  await tab.hasCode(/An imp: it copies itself/);
  await shows(tab.report.locator("h1"), /^Warrior/);
  await tab.retype("add #4, 3\nmov 2, @2\njmp -2\n");
  await shows(tab.report.locator(".listing"), /jmp -2/);
  await tab.report.locator(".notice").waitFor({ state: "hidden" });
  assert.doesNotMatch(await tab.report.locator(".figures").innerText(), /baseline/);
});

test("choosing a hill keeps the author's assert, says what it added, and takes one Undo", async (t) => {
  const tab = await firstVisit(t);
  const written = ";redcode-94\n;assert CORESIZE == 8000 && MAXLENGTH >= 100\njmp 0";
  await tab.retype(written);
  await tab.page.locator("#hill").selectOption("tiny");
  await shows(tab.title, /hill tiny/);
  await shows(tab.notices, /so it was changed to: ;assert \(CORESIZE == 8000 && MAXLENGTH >= 100\) \|\| /);
  await tab.line("jmp").click();
  await tab.press("Control+z");
  await tab.hasCode(/^;redcode-94\n;assert CORESIZE == 8000 && MAXLENGTH >= 100\n\s*jmp 0$/);
  await shows(tab.title, /hill 94/);

  await tab.page.locator("#hill").selectOption("nano");
  await shows(tab.title, /hill nano/);
  await tab.notices.getByRole("button", { name: "Undo" }).click();
  await tab.hasCode(/^;redcode-94\n;assert CORESIZE == 8000 && MAXLENGTH >= 100\n/);
  await shows(tab.title, /hill 94/);
});

test("what the console and the view set is in the margin, and outlasts the round", async (t) => {
  const tab = await firstVisit(t);
  await tab.retype("top add #4, 3\nmov 2, @2\njmp top\ndat 0, 0");
  await shows(tab.log, /first differ/);
  for (const line of ["break 3 if cycle > 20", "watch core[11]", "catch process"]) await tab.command(line);
  await tab.page.locator('.breakpoint[title="if cycle > 20"]').waitFor();
  await tab.page.locator("#round").fill("2");
  await tab.press("Enter");
  await shows(tab.title, /round 2/);
  await tab.command("catch");
  await shows(tab.log, /process on/);
  await tab.command("continue");
  await shows(tab.message, /core\[11\] was written/);
  await tab.command("continue");
  await tab.command("cycle");
  await shows(tab.log, /\n23$/);
  await tab.command("delete");
  await tab.page.locator(".breakpoint").waitFor({ state: "detached" });
  await tab.page.locator("#round").fill("3");
  await tab.press("Enter");
  await shows(tab.title, /round 3/);
  await tab.command("breaks");
  await shows(tab.log, /There are no breakpoints/);
});

test("what is saved while the battle is in view is a version, beside the text that was opened", async (t) => {
  const tab = await firstVisit(t);
  await tab.goToEndOf("2256");
  await tab.type("+8");
  await tab.press("Control+s");
  await eventually(async () => assert.match(Object.values(await tab.stored()).join(), /"versions".*2256\+8/));
  await tab.retype("mov 0, 1");
  await tab.page.reload();
  await tab.hasCode(/^\s*mov 0, 1$/);
  await scoring(tab);
  await shows(await openHistory(tab), /mov 0, 1[^]*2256\+8[^]*Version 1/);
});

test("a baseline that is chosen in one tab holds in another", async (t) => {
  const visitor = await newVisitor(t);
  const one = await visitor.visit();
  await scoring(one);
  await retypeStep(one, "2256", "240");
  const other = await visitor.visit();
  await other.page.locator("#panes").getByText("Score").click();
  await other.report.getByRole("button", { name: "Reset the Baseline" }).click();
  await shows(one.report.locator(".figures"), /^(?![^]*baseline)/);
});
