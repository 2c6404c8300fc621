import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { corelab, repository, run } from "../editors/support/common.js";
import { eventually, firstVisit, newVisitor, PHONE, shows, siteAddress } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)> [a](http://127.0.0.1:1/) ![b](x.png)";

test("a link holds a whole battle", async (t) => {
  const author = await firstVisit(t);
  await author.goToEndOf(";name");
  await author.type(" of mine");
  await author.addOpponent(`;name ${MARKUP}\n;strategy ${MARKUP}\nimp mov imp, 1 ; ${MARKUP}\n`);
  await author.page.locator("#round").fill("2");
  await author.press("Enter");
  await shows(author.title, /^Scout of mine against <img.*round 2/);
  await author.command("goto 777");
  const position = await shows(author.position, /^cycle 777 of/);
  const title = await author.title.innerText();
  const link = await author.share();

  const reader = await newVisitor(t);
  const tab = await reader.visit();
  await tab.goToEndOf(";name");
  await tab.type("master");

  await t.test("it opens at that moment, and its names and comments stay text", async () => {
    await tab.page.goto(link);
    await shows(tab.position, RegExp(`^${position}$`));
    assert.equal(await tab.title.innerText(), title);
    await tab.files.getByRole("button").last().click();
    await tab.hasCode(/imp mov imp, 1 ; <img/);
    await tab.page.locator(".token-function").last().hover();
    await shows(tab.page.locator(".cm-lsp-hover-tooltip"), /imp/);
    assert.equal(await tab.page.locator("main :is(img[src], a)").count(), 0);
    assert.equal(await tab.view.locator("img, a").count(), 0);
  });

  await t.test("the visitor's own warrior of that name is untouched, by a copy too", async () => {
    await tab.click("Back to mine");
    await shows(tab.title, /^Scoutmaster against Nettle/);
    await tab.page.goBack();
    await shows(tab.title, /^Scout of mine/);
    await tab.click("Edit a copy");
    await shows(tab.files, /^scout-2.red/);
    await tab.reload();
    await shows(tab.title, /^Scout of mine against <img.*round 2/);
    await tab.page.locator("#warrior").selectOption({ label: "scout.red" });
    await tab.hasCode(/Scoutmaster/);
  });

  await t.test("a cut or oversized one gets a message, and the visitor their own work", async () => {
    const cut = await reader.visit(link.slice(0, -40));
    await shows(cut.notices, /The link could not be opened.*cut/);
    await shows(cut.title, /^Scoutmaster/);
    await cut.page.goto(link + "A".repeat(1_000_000));
    await shows(cut.notices, /The link could not be opened.*(long|large)/);
  });

  await t.test("the binary opens it at the same cycle", () => {
    assert.match(run(corelab, ["debug", link], { input: "cycle\n" }), /^777$/m);
  });

  await t.test("one made at the end opens at the end", async () => {
    await tab.page.bringToFront();
    await tab.page.locator("#opponent").selectOption({ label: "Nettle" });
    await tab.page.locator("#round").fill("1");
    await tab.press("Enter");
    await shows(tab.title, /Nettle: hill 94, round 1 /);
    await tab.scrubToEnd();
    await shows(tab.message, /^Scoutmaster wins/);
    const end = await tab.position.innerText();
    await tab.page.goto(await tab.share());
    await tab.reload();
    await shows(tab.position, RegExp(`^${end}$`));
  });

  await t.test("one made between two turns opens between them", async () => {
    await tab.command("goto step 101");
    await shows(tab.position, /^cycle 50 of [\d,]+, Nettle's turn$/);
    await tab.page.goto(await tab.share());
    await tab.reload();
    await shows(tab.position, /^cycle 50 of [\d,]+, Nettle's turn$/);
  });

  await t.test("one made after a `set` holds it, even percent-encoded, and so does a copy", async () => {
    await tab.command("set core[4321] = spl 7, 8");
    await shows(tab.log, /SPL.B \$7, \$8/);
    await tab.page.goto((await tab.share()).replace("=", "%3D").replace(/.{20}$/, "%0A$&"));
    await tab.reload();
    await shows(tab.title, /with 1 value set by hand$/);
    await tab.click("Edit a copy");
    await tab.page.locator("#shared").waitFor({ state: "hidden" });
    await tab.click("Battle");
    await shows(tab.position, /^cycle 50 of [\d,]+, Nettle's turn$/);
    await tab.command("core[4321].a * 1000 + core[4321].b");
    await shows(tab.log, /7008/);
  });

  await t.test("a warrior with an error makes none", async () => {
    await author.goToEndOf("jmp.b");
    await author.type("er");
    await author.page.locator("#share").click();
    await shows(author.notices, /No link can be made.*sweeper/);
  });
});

test("a link from `corelab share` is watched on a phone, in both themes", async (t) => {
  const warriors = ["lookout", "ripple"].map((name) => join(repository, `examples/${name}.red`));
  const flags = ["--seed", "4000", "--round", "2", "--stop-at", "300", "--site", siteAddress()];
  const link = run(corelab, ["share", ...warriors, ...flags]).trim();
  const tab = await (await newVisitor(t, PHONE)).visit(link);
  const { page, view } = tab;
  await shows(tab.title, /^Lookout against Ripple: hill 94, round 2 of seed 4000$/);
  await shows(tab.position, /^cycle 300 /);

  const core = await view.locator(".core").boundingBox();
  assert.ok(
    core.width > 360 && core.height > 280 && core.y + core.height < PHONE.viewport.height,
    JSON.stringify(core),
  );
  await view.locator(".play").tap();
  await shows(tab.position, /^cycle \d+,\d+ /);
  await view.locator(".play").tap();

  const brightness = () =>
    view.locator(".chart").evaluate((canvas) => canvas.getContext("2d").getImageData(1, 1, 1, 1).data[1]);
  assert.ok((await brightness()) > 200);
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => assert.ok((await brightness()) < 60));

  for (const button of ["Code", "Battle", "Dunk"]) {
    await tab.click(button);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width, button);
  }
});

test("a hill of one's own arrives with its name and its formula", async (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "corelab-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "corelab.toml"), '[hills.pond]\nbase = "nano"\nscore = "100/S"\n');
  writeFileSync(join(cwd, "idler.red"), ";redcode-pond\n;name Idler\njmp 0\n");
  const link = run(corelab, ["share", "idler.red", "idler.red", "--site", siteAddress()], { cwd }).trim();
  const cache = { ...process.env, XDG_CACHE_HOME: cwd };
  const { score } = JSON.parse(run(corelab, ["bench", "idler.red", "--json"], { cwd, env: cache }));

  const tab = await (await newVisitor(t)).visit(link);
  await shows(tab.title, /hill pond, round 1/);
  assert.equal(await tab.page.locator("#hill").inputValue(), "pond");
  await tab.click(/^Score/);
  await eventually(async () => {
    const shown = Number((await tab.page.locator("#score-figure").innerText()).replaceAll(",", ""));
    assert.ok(score > 300 && Math.abs(shown - score) < 0.06, `${shown} against ${score}`);
  });
});
