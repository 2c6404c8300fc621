import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "./support/common.js";
import { openHelix, setUpHelix } from "./support/helix.js";
import { DUCK, SLIP } from "./support/warriors.js";

const user = setUpHelix();
after(user.remove);

/** Longer than Helix waits for the answer to a request. */
const SEARCH_MS = 20_000;

async function takeAction(helix, title) {
  helix.press("Space", "a");
  await helix.sees(title);
  const rows = helix.screen().split("\n");
  const [first, wanted] = [/Change `|Write the|\bRun\b/, title].map((it) => rows.findIndex((row) => it.test(row)));
  helix.press(...Array(wanted - first).fill("Down"), "Enter");
}

test("a search outlasts a request, and its edit is a code action", async (t) => {
  user.write("corelab.toml", 'opponents = ["duck.red"]\n');
  user.write("duck.red", DUCK);
  user.write("slip.red", SLIP);
  const helix = await openHelix(t, user, "slip.red:4");
  await takeAction(helix, /Improve this warrior/);
  await sleep(SEARCH_MS - 5000);
  await helix.sees(/Found 1 change, for \+\d+\.\d points/);
  await takeAction(helix, /Change `top\+1` to `top` on line 7 \(\+\d/);
  await eventually(() => assert.doesNotMatch(helix.screen(), /top\+1/));
  await helix.save();
  assert.equal(user.read("slip.red"), SLIP.replace("top+1", "top"));
});
