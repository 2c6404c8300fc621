import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually } from "./support/common.js";
import { benchScore, FEW_ROUNDS, sitter } from "./support/scoring.js";
import { startVSCode } from "./support/vscode.js";

const CONFIG = "corelab.toml";
const configWith = (...opponents) =>
  `# Mine.\nopponents = [${opponents.map((path) => `"${path}"`).join(", ")}]\n${FEW_ROUNDS}`;

async function f5Fights(code, title) {
  await code.open("careless.red");
  await code.press("F5");
  await code.isStopped();
  await code.sees(code.view.locator(".title"), title);
  await code.stopDebugging();
}

async function chooseOpponents(code, ...toggled) {
  await code.command("corelab: Choose Opponents…");
  await code.toggle(...toggled);
}

test("opponents and hills in VS Code", async (t) => {
  const user = createHome();
  user.write(CONFIG, configWith("sower.red"));
  user.write("hill [2024]/one.red", sitter("One"));
  user.write("hill [2024]/two.red", sitter("Two"));
  user.write("new.red", "");
  const code = await startVSCode(t, user);
  const { page, statusBar } = code;
  const configIs = (text) => eventually(() => assert.equal(user.read(CONFIG), text));

  await t.test("Choose Opponents writes corelab.toml, and the score is that of corelab bench", async () => {
    await code.open("sower.red");
    await code.sees(statusBar, /Debug alone/);
    await code.press("Control+S");
    const before = benchScore(user, "sower.red");
    await code.sees(statusBar, before);

    await chooseOpponents(code, "sower.red", "careless.red", "hill [2024]/");
    await configIs(configWith("hill [2024]", "careless.red"));
    const after = benchScore(user, "sower.red");
    assert.notDeepEqual(after, before);
    await code.sees(statusBar, after);
    await code.sees(statusBar, /Debug vs one\.red/);
  });

  await t.test("the change can be undone in corelab.toml", async () => {
    await code.open(CONFIG);
    await code.press("Control+Z");
    await code.sees(".view-lines", /opponents = \["sower\.red"\]/);
    await code.command("File: Revert File");
    await code.sees(".view-lines", /careless\.red/);
  });

  await t.test("F5 fights one opponent, a melee or nobody, as the status bar says", async () => {
    await code.open("careless.red");
    await code.chooseFight("two.red");
    await code.sees(statusBar, /Debug vs two\.red/);
    await f5Fights(code, /^Careless against Two\b/);

    await code.chooseFight("Alone");
    await code.sees(statusBar, /Debug alone/);
    await f5Fights(code, /^Careless(?!.*against)/);

    await code.chooseFight("A melee…");
    await code.toggle("careless.red");
    await code.sees(statusBar, /Debug vs 2 in a melee/);
    await f5Fights(code, /^Careless against/);
    await code.sees(code.view.locator(".warriors"), /Careless[^]*One[^]*Two/);
    await code.command("View: Close All Editor Groups");
  });

  await t.test("a reload keeps the choice", async () => {
    await code.command("View: Show Explorer");
    await code.reload();
    await code.open("careless.red");
    await code.sees(statusBar, /Debug vs 2 in a melee/);
  });

  await t.test("the bundled set can be chosen, and fought", async () => {
    await chooseOpponents(code, "The bundled set");
    await configIs(configWith());
    await code.sees(statusBar, /Debug vs flint\.red/);
    await f5Fights(code, /^Careless against Flint/);
  });

  await t.test("a list that names a lost file says so, and can be chosen again", async () => {
    user.write(CONFIG, configWith("gone.red"));
    await statusBar.getByText("Opponents unknown").click();
    await page.getByPlaceholder(/gone\.red/).waitFor();
    await code.pick("Choose", "Choose Opponents…");
    await code.toggle("idler.red");
    await configIs(configWith("idler.red"));
    await code.sees(statusBar, /Debug vs idler\.red/);
  });

  await t.test("nano on the warrior snippet ends on nano", async () => {
    user.write(CONFIG, `${configWith()}\n[hills.pond]\ncore-size = 4000\n`);
    await code.open("new.red");
    await code.command("Snippets: Insert Snippet");
    await code.pick("warrior", "warrior");
    await code.sees(statusBar, /Hill 94nop/);
    await code.press("Escape");
    await statusBar.getByText("Hill 94nop").click();
    await code.pick("nano", "nano");
    await code.sees(".quick-input-list", /;assert CORESIZE == 8000 \|\| CORESIZE == 80/);
    await code.pick("", "Let the assert allow hill nano too");
    await code.sees(statusBar, /Hill nano/);
    await code.press("Control+Z");
    await code.sees(".view-lines", /;redcode-94nop[^]*;assert CORESIZE == 8000$/m);
    await code.press("Control+Y");
    await code.sees(".view-lines", /;redcode-nano[^]*;assert CORESIZE == 8000 \|\| CORESIZE == 80$/m);
    await code.underlines(0, "warning");
  });

  await t.test("the picker has the user's own hills, and the assert can be left", async () => {
    await statusBar.getByText("Hill nano").click();
    await code.pick("tiny", "tiny");
    await code.pick("", "Leave the assert as it is");
    await code.sees(".view-lines", /;redcode-tiny[^]*CORESIZE == 80$/m);
    await code.command("corelab: Choose the Hill…");
    await code.pick("pond", "pond");
    await code.pick("", "Let the assert allow hill pond too");
    await code.sees(statusBar, /Hill pond/);
  });
});

/** Lets a stand-in for release 0.1.0 remember these files as it did, then puts the real extension back. */
async function upgradeFromRelease(code, user, files) {
  const main = join(code.extension, "dist/desktop.js");
  const real = readFileSync(main);
  writeFileSync(
    main,
    `exports.activate = async ({ workspaceState }) => {
      await workspaceState.update("opponents", ${JSON.stringify(files.map((file) => join(user.workspace, file)))});
      require("vscode").window.setStatusBarMessage("Remembered");
    };`,
  );
  try {
    await code.reload();
    await code.sees(code.statusBar, /Remembered/);
  } finally {
    writeFileSync(main, real);
  }
  await code.reload();
}

test("opponents that the last release remembered carry over", async (t) => {
  const user = createHome();
  user.write(CONFIG, `${configWith("sower.red")}[`);
  user.write("one.red", sitter("One"));
  const code = await startVSCode(t, user);
  const configIs = (text) => eventually(() => assert.equal(user.read(CONFIG), text));
  await upgradeFromRelease(code, user, ["idler.red", "one.red", "away.red"]);

  await t.test("they wait while corelab.toml has a mistake, then join its list, and F5 fights them", async () => {
    await code.open("careless.red");
    await code.sees(code.statusBar, /Debug alone/);
    assert.equal(user.read(CONFIG), `${configWith("sower.red")}[`);

    user.write(CONFIG, configWith("sower.red"));
    await configIs(configWith("sower.red", "idler.red", "one.red"));
    await code.sees(".notifications-toasts", /now in corelab\.toml/);
    await code.sees(code.statusBar, /Debug vs 2 in a melee/);
  });

  await t.test("one whose file was away follows, and none comes back once it is removed", async () => {
    user.write(CONFIG, configWith("sower.red"));
    await code.reload();
    await code.open("careless.red");
    await code.sees(code.statusBar, /Debug vs sower\.red/);
    user.write("away.red", sitter("Away"));
    await code.open("one.red");
    await configIs(configWith("sower.red", "away.red"));
    await code.sees(".notifications-toasts", /now in corelab\.toml/);
  });

  await t.test("a workspace with no corelab.toml gets one", async () => {
    rmSync(join(user.workspace, CONFIG));
    await code.reload();
    await code.open("careless.red");
    await code.sees(code.statusBar, /Debug vs flint\.red/);
    assert.ok(!existsSync(join(user.workspace, CONFIG)));
    await chooseOpponents(code, "one.red");
    await configIs('opponents = ["one.red"]\n');
  });
});
