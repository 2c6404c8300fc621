import { after, test } from "node:test";

import { corelab, run } from "./support/common.js";
import { openHelix, setUpHelix } from "./support/helix.js";

const user = setUpHelix();
after(user.remove);

test("a lesson is read in a hover, and judged as it is typed", async (t) => {
  run(corelab, ["learn", "stay-alive"], { cwd: user.workspace, env: user.env });
  const helix = await openHelix(t, user, "stay-alive.red");
  helix.type("j");
  await helix.sees(/goal 1 is not met yet/);
  helix.press("Space", "k");
  await helix.sees(/Lesson 1 of \d+: Stay alive/);
  helix.type("j");
  await helix.seesNo(/Lesson 1 of/);
  await helix.insert("jmp 0", "o");
  helix.type("kk");
  await helix.sees(/solved\. For a star/);
});
