import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { corelab, repository, run } from "../editors/support/common.js";
import { eventually, firstVisit, shows } from "./support.js";

const STARTER = join(repository, "editors/web/starter.red");
const IMP = ";name Imp\nmov 0, 1\n";

test("the first battle is watched, debugged and edited", async (t) => {
  const tab = await firstVisit(t);
  const { page, view } = tab;

  await t.test("one click plays it, and the starter wins", async () => {
    await shows(tab.title, /^Scout against Nettle: hill 94, round 1 of seed 4000$/);
    assert.equal(await tab.problems.innerText(), "");
    await tab.click("Watch them fight");
    await shows(view.locator(".warriors"), /Nettle\s+[\d,]{3,} processes/);
    await page.locator("#welcome").waitFor({ state: "hidden" });
    await view.locator(".speed").selectOption("100000");
    await shows(
      tab.message,
      /^Scout wins the round\. Nettle died at cycle [\d,]+ when it ran DAT.F #0, #0 in core\[\d+\], written by Scout/,
    );
  });

  await t.test("why tells the story, and goes to the line that did it", async () => {
    await tab.click("Why?");
    await shows(view.locator(".story"), /Stun of Nettle, by Scout[^]*Decisive blow, by Scout[^]*Death, at cycle/);
    await shows(tab.log, /Went back to just before cycle/);
    await shows(page.locator(".next-line"), /sweep +mov.i/);
  });

  await t.test("a breakpoint moves to its instruction, follows edits, and stops the play", async () => {
    await view.locator(".rewind").click();
    await shows(tab.position, /^cycle 0 /);
    await tab.goToEndOf("; 2. Attack");
    await tab.press("F9");
    const isOnSweep = async () => {
      const [dot, line] = [
        await page.locator(".breakpoint").boundingBox(),
        await tab.line("paint, >eye").boundingBox(),
      ];
      assert.ok(dot.y > line.y && dot.y < line.y + line.height);
    };
    await eventually(isOnSweep);
    await tab.type("\n; A new line.");
    await eventually(isOnSweep);
    await tab.press("Control+Enter");
    await shows(tab.next, /^MOV.I \$6, >-3/);
    await shows(page.locator(".next-line"), /sweep +mov.i/);
  });

  await t.test("it steps both ways", async () => {
    // The position is drawn after the line.
    await shows(tab.position, /^cycle [1-9]/);
    const here = await tab.position.innerText();
    await tab.press("F10");
    await shows(page.locator(".next-line"), /jmn.b/);
    await tab.click("Back");
    await shows(tab.position, RegExp(`^${here}$`));
    await tab.press("F9");
    await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^18$/ }).click();
  });

  await t.test("an edit replays the round to the same cycle", async () => {
    await tab.command("goto 3");
    await shows(tab.position, /^cycle 3 /);
    await tab.goToEndOf("2256");
    await tab.press("Backspace", "Backspace");
    await tab.type("40");
    await shows(tab.log, /first differ at cycle 1.*ADD.AB #2240/);
    await tab.command("eye.b");
    await shows(tab.log, /> eye.b\s+4480$/);
    await shows(tab.position, /^cycle 3 /);
  });
});

test("the hill, the round and the opponents are chosen", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;
  await page.locator("#opponent").selectOption({ label: "Flint" });
  await page.locator("#round").fill("3");
  await tab.press("Enter");
  await shows(tab.title, /^Scout against Flint: hill 94, round 3 of seed 4000$/);

  await page.locator("#hill").selectOption("tiny");
  await shows(tab.title, /^Scout against Flint: hill tiny, round 3/);
  await tab.hasCode(/^;redcode-tiny\n[^]*CORESIZE ?== ?800\n/);
  assert.equal(await tab.view.locator(".speed").inputValue(), "250");

  await tab.click("flint.red");
  await tab.hasCode(/;name Flint/);
  const flint = await tab.code();
  await page.locator(".cm-content").click();
  await tab.type("x");
  assert.equal(await tab.code(), flint);
  await tab.click("Edit a copy");
  await page.locator("#bundled").waitFor({ state: "hidden" });
  await tab.goToEndOf(";name");
  await tab.type("lock");
  await shows(tab.title, /against Flintlock/);

  await tab.addOpponent(IMP);
  await shows(tab.title, /^Scout against Imp: hill tiny/);
  await tab.click("More…");
  await page.getByRole("checkbox", { name: "tide.red" }).check();
  await tab.click("Choose");
  await shows(tab.view.locator(".warriors"), /Scout[^]*Imp[^]*Tide/);

  await tab.reload();
  await shows(tab.view.locator(".warriors"), /Scout[^]*Imp[^]*Tide/);
  await page.locator("#seed").fill("1");
  await tab.press("Enter");
  await shows(page.locator("#run-problem"), /seed/i);
  assert.equal(await tab.page.locator("#view").isVisible(), false);
});

test("a rough score comes before the report, and an error takes both away", async (t) => {
  const tab = await firstVisit(t);
  const { page, report } = tab;
  await tab.click(/^Score/);
  await shows(report.locator(".figures strong"), /^\d+\.\d$/);
  const figures = await record(page.locator("#score-figure"));
  const notices = await record(report.locator(".notice > span"));
  await tab.goToEndOf("2256");
  await tab.press("Backspace");
  await shows(report.locator(".figures"), /From the baseline's/);
  assert.match((await figures()).join("|"), /^\|+(\d+ ± \d+\|)+\d+\.\d(\|\d+\.\d)*$/);
  assert.match((await notices()).join("|"), /This report is out of date\. Score \d+ ± \d+.* so far/);

  await tab.type("+");
  await shows(report.locator(".notice"), /This report is out of date. The warrior has an error/);
  assert.equal(await page.locator("#score-figure").innerText(), "");
});

/** Returns a function that gives every text that the element has had since. */
async function record(locator) {
  const texts = await locator.evaluateHandle((element) => {
    const seen = [];
    new globalThis.MutationObserver(() => seen.push(element.textContent)).observe(element, { childList: true });
    return seen;
  });
  return () => texts.jsonValue();
}

test("the score is the binary's, can be cancelled, and follows edits", async (t) => {
  const tab = await firstVisit(t);
  const { page, report } = tab;
  await tab.click(/^Score/);
  await report.getByRole("button", { name: "Cancel" }).click();
  await shows(report.locator(".notice"), /cancelled/);

  await report.getByRole("button", { name: "Choose Opponents…" }).click();
  await page.getByRole("checkbox", { name: "flint.red" }).check();
  await tab.click("Choose");
  const flint = join(repository, "crates/arena/opponents/94/flint.red");
  const { score } = JSON.parse(run(corelab, ["bench", STARTER, "--against", flint, "--json"]));
  await shows(report.locator(".figures strong"), RegExp(`^${score.toFixed(1)}$`));
  await shows(page.locator("#score-figure"), RegExp(`^${score.toFixed(1)}$`));
  await shows(report.locator(".listing"), /Line by line[^]*jmz.f/);

  await tab.goToEndOf("2256");
  await tab.press("Backspace", "Backspace", "Backspace");
  await eventually(async () => assert.notEqual(await page.locator("#score-figure").innerText(), score.toFixed(1)));
  await tab.type("240");
  await shows(report.locator(".figures"), RegExp(`From the baseline's ${score.toFixed(1)}`));
  await report.getByRole("button", { name: "Compare with the Baseline" }).click();
  await shows(page.locator("#version-text :is(del, ins)"), /2256\n.*2240$/);
  await tab.press("Escape");

  await report.getByRole("button", { name: "Debug a Lost Round" }).click();
  await shows(tab.title, /^Scout against Flint/);
  await shows(tab.message, /^Decisive blow, by Flint at cycle/);
  await tab.scrubToEnd();
  await shows(tab.message, /^Flint wins/);
});

/** From now on these workers answer nothing, until they are made to throw. */
async function hang(workers) {
  // The worker of a cancelled job may have ended since it was listed, and then there is nothing to break.
  const inEach = (code) => Promise.allSettled(workers.map((worker) => worker.evaluate(code)));
  await inEach("void (self.onmessage = ({ data }) => (self.unanswered = [self.unanswered, data.message].join()))");
  return {
    wereAsked: (request) =>
      eventually(async () => assert.match(JSON.stringify(await inEach("self.unanswered")), request)),
    breakThem: () => inEach("setTimeout(() => { throw new Error('broken') })"),
  };
}

test("a fault in every worker loses no text, and the work goes on", async (t) => {
  const tab = await firstVisit(t);
  await tab.command("goto 500");
  await shows(tab.position, /^cycle 500 /);
  const workers = await hang(tab.page.workers());
  await tab.goToEndOf("jmp.b");
  await tab.press("F9");
  await workers.wereAsked(/setBreakpoints/);
  await tab.goToEndOf(";name");
  await tab.type("ing");
  await workers.wereAsked(/corelab\/hills/);

  await workers.breakThem();
  await shows(tab.notices, /^A worker broke[^×]*×$/);
  await tab.hasCode(/Scouting/);
  await shows(tab.title, /^Scouting/);
  await eventually(async () => {
    await tab.command("cycle");
    assert.match(await tab.log.innerText(), /> cycle\s+500/);
  });
  await tab.goToEndOf("jmp.b");
  await tab.type("er");
  await shows(tab.problems, /sweeper/);
});

test("the battle catches up with an edit that the language server broke on", async (t) => {
  const tab = await firstVisit(t);
  await shows(tab.title, /^Scout against/);
  // It is the first worker to be started.
  const server = await hang(tab.page.workers().slice(0, 1));
  await tab.goToEndOf(";name");
  await tab.type("ing");
  await server.wereAsked(/corelab\/hills/);
  await server.breakThem();
  await shows(tab.title, /^Scouting/);
});
