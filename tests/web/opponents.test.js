import { test } from "node:test";

import { firstVisit, shows } from "./support.js";

const IMP = ";name Imp\n;assert 1\nmov 0, 1\n";
const NANO = ";redcode-nano\n;name Speck\njmp 0\n";
const TINY = ";name Small\n;assert CORESIZE==800\njmp 0\n";

test("the score is against the opponents that were added, and says who is left out", async (t) => {
  const tab = await firstVisit(t);
  const { page, report } = tab;
  const [rivals, leftOut] = [page.locator("#rivals"), page.locator("#left-out:visible")];
  await tab.click(/^Score/);
  await shows(rivals, /^Scoring against the 18 bundled opponents, on hill 94\.$/);

  await tab.click("Battle");
  await tab.addOpponent(TINY);
  await tab.click(/^Score/);
  await shows(leftOut, /^small.red is left out, since it is written for hill tiny\. Line 2: this assert is false/);
  await shows(rivals, /^Scoring against the 18 bundled opponents/);

  await tab.drop("Drop to fight it", {
    "imp.red": IMP,
    "speck.red": NANO,
    "typo.red": "mvo 0, 1\n",
  });
  await shows(rivals, /^Scoring against imp.red and speck.red, on hill 94\./);
  await shows(
    leftOut,
    /^small.red is left out.*\nspeck.red is written for hill nano\. Here it plays by the rules of hill 94\.\ntypo.red is left out\. Line 1.*$/,
  );
  await shows(report, /2 opponents on hill 94/);

  await tab.click("typo.red");
  await tab.retype("jmp 0");
  await shows(report, /3 opponents on hill 94/);
  await shows(leftOut, /^small.red.*\nspeck.red.*$/);

  await tab.click("Use the bundled set");
  await shows(rivals, /^Scoring against the 18 bundled opponents, on hill 94\.$/);
  await shows(leftOut, /^$/);
});

test("a battle names each opponent of another hill", async (t) => {
  const tab = await firstVisit(t);
  const banner = tab.page.locator("#other-hill-text:visible");
  await tab.addOpponent(NANO);
  await shows(banner, /^speck.red is written for hill nano\. Here it plays by the rules of hill 94\.$/);
  await tab.drop("Drop to fight it", {
    "a.red": IMP,
    "b.red": TINY,
    "c.red": TINY,
  });
  await shows(
    banner,
    /^b.red is written for hill tiny\. It cannot start on hill 94\.\nc.red is written for hill tiny\. It cannot start on hill 94\.$/,
  );
  await tab.click("Fight there");
  await shows(tab.title, /hill tiny/);
  await shows(banner, /^$/);
});

test("a bundled opponent that gives way is named, in the battle and in the score", async (t) => {
  const tab = await firstVisit(t);
  const { page } = tab;
  await tab.click(/^Score/);
  await tab.click("Choose Opponents…");
  await page.getByRole("checkbox", { name: "flint.red" }).check();
  await tab.click("Choose");
  await tab.click("Battle");
  await page.locator("#hill").selectOption("nano");
  await shows(page.locator("#stand-ins:visible"), /^nettle.red is not made for hill nano, so \w+.red plays instead\.$/);
  await tab.click(/^Score/);
  await shows(page.locator("#left-out:visible"), /^flint.red is not made for hill nano, so \w+.red plays instead\.$/);
  await tab.click("Battle");
  await page.locator("#hill").selectOption("94");
  await shows(tab.title, /against Nettle/);
  await shows(page.locator("#stand-ins:visible"), /^$/);
});

test("a whole set of opponents is for the score, and the battle takes the first", async (t) => {
  const tab = await firstVisit(t);
  const files = Array.from({ length: 40 }, (_, index) => [`w${index}.red`, `;name W${index}\njmp 0\n`]);
  await tab.drop("Drop to fight it", Object.fromEntries(files));
  await shows(tab.title, /^Scout against W0:/);
  await tab.click(/^Score/);
  await shows(tab.page.locator("#rivals"), /and 36 others/);
});
