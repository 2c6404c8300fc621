import { after, test } from "node:test";

import { openHelix, setUpHelix } from "./support/helix.js";

const user = setUpHelix();
after(user.remove);

/** Opens the code actions, which must show `title`, and takes the one that `keys` lead to. */
async function takeAction(helix, title, ...keys) {
  helix.press("Space", "a");
  await helix.sees(title);
  helix.press(...keys, "Enter");
}

test("an empty file offers the levels, and a hint fits on 80 columns", async (t) => {
  user.write("new.dunk", "");
  const helix = await openHelix(t, user, "new.dunk", 80);
  await takeAction(helix, /Play Relay/, "Down", "Down", "Down");
  await helix.sees(/No pass clears both[^]*task 2 +G1\* R1/);
  helix.type("ge");
  await takeAction(helix, /Hint/, "Up");
  await helix.sees(/Start with `PS`\. With 2 more changes it can then score in every task\./);
});

test("Enter starts a new line while the levels are listed", async (t) => {
  user.write("typed.dunk", "");
  const helix = await openHelix(t, user, "typed.dunk");
  await helix.insert("PS\n");
  helix.type("i;level ");
  await helix.sees(/layup[^]*assist/);
  helix.press("Enter");
  helix.type("IC");
  await helix.sees(/2 +;level {2}.*\n +3 +IC/);
});
