import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { run } from "../editors/support/common.js";
import { eventually, firstVisit, shows } from "./support.js";

const HISTORY = "kept:/.data/history/abc.json";

/** By Python, which shares no code with the page. An entry is a text, or a count of spaces. */
function zipOf(entries, method = "ZIP_DEFLATED") {
  const script = `import io, json, sys, zipfile
out = io.BytesIO()
with zipfile.ZipFile(out, "w", zipfile.${method}) as archive:
    for name, text in json.load(sys.stdin).items():
        archive.writestr(name, text if isinstance(text, str) else " " * text)
sys.stdout.buffer.write(out.getvalue())`;
  return run("python3", ["-c", script], {
    input: Buffer.from(JSON.stringify(entries)),
    encoding: "buffer",
  });
}

async function choose(tab, buttons, buffer) {
  await tab.click(buttons[0]);
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click(buttons[1])]);
  await chooser.setFiles({
    name: "corelab.zip",
    mimeType: "application/zip",
    buffer,
  });
}

const restore = (tab, buffer) => choose(tab, ["Help", "Restore…"], buffer);
const store = (tab, keys) =>
  tab.page.evaluate((keys) => {
    for (const [key, value] of Object.entries(keys)) localStorage.setItem(`corelab.1.${key}`, value);
  }, keys);

/** Until its score is known, the server is still adding to the warrior's history. */
async function scored(tab) {
  await tab.page.locator("#panes").getByText("Score").click();
  await shows(tab.report.locator(".figures strong"), /^\d/);
  await tab.report.locator(".notice").waitFor({ state: "hidden" });
  await eventually(async () => assert.match(Object.values(await tab.stored()).join(), /Scouting[^]*"score":\{/));
}

test("a backup brings everything to another browser, and only once", async (t) => {
  const home = await firstVisit(t);
  await home.goToEndOf(";name");
  await home.type("ing");
  await home.addOpponent(";name Zoë\nmov 0, 1\n");
  await shows(home.title, /^Scouting against Zoë/);
  await scored(home);
  await store(home, { "solved:layup": "3", [HISTORY]: "[1]" });
  await home.click("Help");
  const { path } = await home.download("Download all my work");
  assert.equal(JSON.parse(run("unzip", ["-p", path, "corelab.json"])).version, 1);

  const away = await firstVisit(t);
  await restore(away, readFileSync(path));
  await shows(
    away.notices,
    /^Restored 2 files\. Also restored: solved levels, histories, opponents for the score, battle\./,
  );
  await shows(away.title, /^Scouting against Zoë/);
  await scored(away);
  const stored = await away.stored();
  assert.deepEqual([stored[HISTORY], stored.rivals], ["[1]", "/warriors/zoë.red"]);
  assert.match(stored["file:/warriors/scout.red"], /Scouting/, "an untouched starter gives way");
  assert.match(await away.page.locator("#progress").textContent(), /^1 of/);

  await away.drop("Drop to fight it", {
    "corelab (1).zip": readFileSync(path),
  });
  await shows(away.notices, /^Restored 0 files\. Skipped 2 files that you already have\.\s*×$/);
  assert.deepEqual(await away.stored(), stored);
});

test("an old backup replaces a level's starter, and no work", async (t) => {
  const tab = await firstVisit(t);
  await tab.click("Dunk");
  await shows(tab.files, /layup.dunk/);
  const solution = `${(await tab.stored())["file:/dunk/layup.dunk"]}MV G1,7\n`;
  await restore(tab, zipOf({ "dunk/layup.dunk": solution }));
  await tab.hasCode(/MV G1,7\n$/);

  await tab.click("Core War");
  const packedAgain = {
    "corelab/dunk/layup.dunk": "PS\n",
    "corelab/dunk/layup-2.dunk": "SH\n",
    "__MACOSX/corelab/dunk/._layup.dunk": "x",
  };
  await choose(tab, ["New…", "Open files…"], zipOf(packedAgain));
  await shows(
    tab.notices,
    /^Restored 2 files\. The backup's layup.dunk differs from yours, so it was restored as layup-3.dunk\./,
  );
  const stored = await tab.stored();
  assert.deepEqual(
    ["", "-2", "-3"].map((copy) => stored[`file:/dunk/layup${copy}.dunk`]),
    [solution, "SH\n", "PS\n"],
  );
});

test("records and choices that differ are kept, and so is the shorter solution", async (t) => {
  const tab = await firstVisit(t);
  const ours = {
    "solved:a": "2",
    "solved:b": "9",
    [HISTORY]: "ours",
    rivals: "/warriors/a.red",
  };
  await store(tab, ours);
  const theirs = {
    "solved:a": "5",
    "solved:b": "5",
    [HISTORY]: "theirs",
    rivals: "/warriors/b.red",
    "file:/warriors/x.red": "",
  };
  const before = await tab.stored();
  await restore(tab, zipOf({ "corelab.json": JSON.stringify({ version: 1, store: theirs }) }));
  await shows(tab.notices, /have your own here: solved levels, histories, opponents for the score\./);
  assert.deepEqual(await tab.stored(), { ...before, "solved:b": "5" });
});

test("a backup that cannot be restored changes nothing", async (t) => {
  const tab = await firstVisit(t);
  const before = await tab.stored();
  const good = { "warriors/imp.red": "mov 0, 1\n" };
  const flipped = zipOf(good, "ZIP_STORED");
  flipped[flipped.indexOf("mov")]++;
  const many = Object.fromEntries(Array.from({ length: 5001 }, (_, index) => [`warriors/${index}.red`, ""]));
  const cases = {
    "no zip": [Buffer.from("mov 0, 1"), /damaged, or is not a zip/],
    "cut short": [zipOf(good).subarray(0, -30), /damaged/],
    "one wrong byte": [flipped, /damaged/],
    "of something else": [zipOf({ "notes.txt": "" }), /not a backup/],
    "with a broken store": [zipOf({ ...good, "corelab.json": "{" }), /corelab.json is damaged/],
    "of a later format": [zipOf({ ...good, "corelab.json": '{"version": 2}' }), /newer playground/],
    huge: [Buffer.alloc(17 << 20), /too large/],
    "huge once unpacked": [zipOf({ ...good, "warriors/big.red": 17 << 20 }), /too large/],
    "of too many files": [zipOf(many), /too large/],
    "more than the browser stores": [zipOf({ ...good, "warriors/big.red": 12 << 20 }), /no room/],
  };
  for (const [name, [buffer, message]] of Object.entries(cases)) {
    await t.test(name, async () => {
      await restore(tab, buffer);
      assert.match(await shows(tab.notices, message), /^corelab.zip was not opened/);
      assert.deepEqual(await tab.stored(), before);
      await tab.click("Dismiss");
    });
  }
});
