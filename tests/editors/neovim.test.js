import assert from "node:assert/strict";
import { after, test } from "node:test";

import { DebugClient } from "../../editors/test-tools.js";
import { PATIENCE_MS } from "./support/common.js";
import { openNeovim, runNeovim, setUpNeovim } from "./support/neovim.js";
import { sitter } from "./support/scoring.js";

const user = setUpNeovim();
after(user.remove);

const look = (...args) => JSON.parse(runNeovim(user, "look.lua", ...args));

for (const { file, place, filetype, opcode, line, message } of [
  { file: "typo.red", place: [4, 9], filetype: "redcode", opcode: /MOV/, line: 5, message: /mvo/ },
  { file: "typo.dunk", place: [2, 1], filetype: "dunk", opcode: /PS/, line: 3, message: /R1/ },
]) {
  test(`Neovim shows an error, a hover and colours in ${filetype}`, () => {
    const seen = look(file, ...place, "has-errors");
    assert.equal(seen.filetype, filetype);
    assert.deepEqual(
      seen.errors.map((error) => error.line),
      [line],
    );
    assert.match(seen.errors[0].message, message);
    assert.match(seen.hover, opcode);
    assert.equal(seen.colour, "keyword");
  });
}

test("Neovim knows the grid puzzles", () => {
  const dancer = look("warp.disco", 6, 1);
  assert.deepEqual([dancer.filetype, dancer.colour], ["disco", "function"]);
  assert.match(dancer.hover, /left/i);
  const input = look("walk.progame", 4, 8);
  assert.deepEqual([input.filetype, input.colour], ["progame", "constant.numeric"]);
  assert.match(input.hover, /input/i);
});

const ANSWERS = { "Opponent: ": "idler.red", "Seed: ": "4000", "Task: ": "1", "Cycle: ": "2", "Cell: ": "500" };
const launchesOf = (file) => JSON.parse(runNeovim(user, "launches.lua", file, JSON.stringify(ANSWERS)));

/** The title of the run, once it has stopped at its entry, or at the moment that was asked for. */
async function titleAtEntry({ command, args }, launch) {
  const client = new DebugClient(command, ...args, "corelab", { env: user.env });
  client.defaultTimeout = PATIENCE_MS;
  await client.start();
  try {
    const events = ["corelab/view", "stopped"].map((event) => client.waitForEvent(event));
    const [view, stop] = await Promise.all([...events, client.configurationSequence(), client.launch(launch)]);
    const moment = launch.test ?? launch.stopAt ?? launch.scan ?? launch.round === "lost";
    assert.equal(stop.body.reason, moment ? "goto" : "entry");
    return view.body.title;
  } finally {
    await client.stop();
  }
}

const ALONE = /^Careless(?!.*against)/;
user.write("claiming.red", `${user.read("careless.red")};expect survives\n`);

for (const [file, titles] of Object.entries({
  "claiming.red": [ALONE, /against .*Idler/, /against .*Idler/, /against Sower/, ALONE, ALONE, ALONE],
  "drive.dunk": [/task 2/, /task 1/],
  "walk.progame": [/./, /./],
})) {
  test(`each launch that nvim-dap is given for ${file} starts`, async () => {
    const { adapter, launches } = launchesOf(file);
    assert.equal(launches.length, titles.length);
    for (const [index, launch] of launches.entries()) assert.match(await titleAtEntry(adapter, launch), titles[index]);
  });
}

test("the user's own nvim-dap configurations stay", () => {
  assert.deepEqual(launchesOf("warp.disco").launches, [{ name: "The user's own" }]);
});

test("an unsaved corelab.toml is checked and applied, and stays a TOML file", () => {
  const seen = JSON.parse(runNeovim(user, "config.lua"));
  assert.deepEqual(seen, { filetype: "toml", formatexpr: "", servers: 1, serversOfOtherToml: 0 });
});

test("a save shows the score, and does not wait for Enter", async (t) => {
  user.write(
    "wordy.red",
    `${sitter("A warrior whose name goes on and on, far beyond the width of any screen")}x dat 0\n`,
  );
  const neovim = openNeovim(t, user, "wordy.red");
  await neovim.sees(/^[HW] .*dat 0/m);
  for (const [keys, message] of [
    ["", /Score \d+\.\d for A warrior/],
    ["5Gccdat 0", /Score 0\.0 \(-\d/],
  ]) {
    neovim.type(keys);
    // Ctrl-C would throw away the keys that Neovim has yet to read, and Escape may be read as Alt.
    neovim.press("C-\\", "C-n");
    neovim.command("write");
    await neovim.sees(message);
    assert.doesNotMatch(neovim.screen(), /Press ENTER/);
  }
});
