import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually } from "./support/common.js";
import { FEW_ROUNDS } from "./support/scoring.js";
import { lines } from "./support/typing.js";
import { startVSCode } from "./support/vscode.js";

const SETTINGS = {
  "files.autoSave": "afterDelay",
  "files.autoSaveDelay": 200,
  "[redcode]": { "editor.formatOnSave": false },
};

for (const [engine, options] of Object.entries({ binary: {}, module: { hasBinary: false, isWebOnly: true } })) {
  test(`a warrior's history in VS Code under Auto Save, on the ${engine}`, async (t) => {
    const user = createHome();
    user.write("corelab.toml", `opponents = ["idler.red"]\n${FEW_ROUNDS}`);
    user.write("mine.red", "");
    const code = await startVSCode(t, user, { settings: SETTINGS, ...options });
    const score = code.page.locator('[id="corelab.corelab.corelab.score"]');
    // The text is on the disk already, and a key that came before the end of the save would be saved with it.
    const saveByHand = async () => {
      await code.isSaved();
      const written = () => statSync(join(user.workspace, "mine.red")).mtimeMs;
      const before = written();
      await code.press("Control+S");
      await eventually(() => assert.notEqual(written(), before));
    };
    const onVersion = async (number, action) => {
      await code.page.locator(".codelens-decoration a", { hasText: "History" }).last().click();
      await code.pick("", new RegExp(`^Version ${number}: scored`));
      await code.pick("", action);
    };

    await t.test("a first version is not compared with its own first line", async () => {
      await code.open("mine.red");
      await code.type("jmp 1");
      await code.type("\njmp 0");
      await code.sees(score, /Score 100\.0$/);
      await code.type("\b2\ndat 0\nadd #1, 3\nmov 2, @2\njmp -2\ndat 0, 9");
      await eventually(() => assert.match(user.read("mine.red"), /dat 0, 9/));
      await code.sees(score, /Score 210\.0$/);
    });

    await t.test("a save by hand makes it the baseline, and a version", async () => {
      await saveByHand();
      await code.retype(1, "dat 1");
      await code.sees(score, /Score 0\.0 \(-210\.0\)$/);
      await saveByHand();
      await code.retype(1, "jmp 0");
      await code.sees(score, /Score 100\.0 \(-110\.0\b/);
    });

    await t.test("any version can be the baseline, after a rename and a reload too", async () => {
      await code.rename("mine.red", "ours.red");
      await code.sees(score, /\(-110\.0\b/);
      await code.reload();
      await code.open("ours.red");
      await code.sees(score, /\(-110\.0\b/);
      await onVersion(2, "Make It the Baseline");
      await code.sees(score, /Score 100\.0 \(\+100\.0\b/);
    });

    await t.test("one can be restored, and compared", async () => {
      await onVersion(1, "Restore It");
      await code.sees(score, /Score 210\.0 \(\+210\.0\)$/);
      await onVersion(3, "Show the Differences");
      await code.sees(".tab.active", /Version 3 ↔ ours\.red/);
      await code.sees(".monaco-diff-editor", /jmp 0/);
    });

    await t.test("a new warrior at the old path starts afresh", async () => {
      user.write("mine.red", lines("jmp 0", "dat 0, 9"));
      await code.open("mine.red");
      await code.retype(2, "dat 0, 8");
      await code.sees(score, /Score 100\.0 \(no change\)$/);
    });
  });
}

test("passed and failed claims have other colours in VS Code", async (t) => {
  const user = createHome();
  user.write("claims.red", lines(";assert 1", "top jmp top", ";expect survives", ";expect always processes > 1"));
  const code = await startVSCode(t, user);
  await code.open("claims.red");
  const verdicts = await eventually(async () => {
    const found = await code.verdicts();
    assert.deepEqual(Object.keys(found).sort(), ["✓ passed", "✗ failed"]);
    return found;
  });
  const [[passedRed, passedGreen], [failedRed, failedGreen]] = [verdicts["✓ passed"], verdicts["✗ failed"]];
  assert.ok(passedGreen > passedRed && failedRed > failedGreen, JSON.stringify(verdicts));
});
