import { after, test } from "node:test";

import { openHelix, setUpHelix } from "./support/helix.js";
import { clumsy, watchman } from "./support/warriors.js";

const user = setUpHelix({ settings: "lsp.display-inlay-hints = true\n" });
after(user.remove);

test("a claim is coloured as code, and shows its outcome as it is typed", async (t) => {
  user.write("clumsy.red", clumsy());
  const helix = await openHelix(t, user, "clumsy.red:9");
  await helix.insert(";expect spares again until 9");
  await helix.sees(/until 9 +✓ passed/);
  await helix.seesColour("until", "keyword");
  await helix.insert("0", "A");
  await helix.sees(/failed: the warrior should not overwrite `again`/);
});

for (const [template, value, line, expression, answer] of [
  ["test", 9, 7, "cycle*1111", /3333/],
  ["cycle", 4, 5, "cycle*1111", /4444/],
  ["scan", 100, 5, "core[100]", /SPL\.B/],
]) {
  test(`the ${template} template stops at its moment`, async (t) => {
    user.write("watchman.red", watchman("given core[100] = jmp 1: reaches rest by 3"));
    const helix = await openHelix(t, user, "watchman.red");
    helix.command(`debug-start ${template} watchman.red ${value}`);
    await helix.sees(new RegExp(` sel +${line}:\\d+`));
    helix.command(`debug-eval ${expression}`);
    await helix.sees(answer);
  });
}
