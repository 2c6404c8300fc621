import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, eventually, repository } from "./support/common.js";
import { assertReadable, assertReadableOnceScrolledTo, shareOfCore } from "./support/sight.js";
import { startVSCode } from "./support/vscode.js";

const LOSS = { program: "${workspaceFolder}/ripple.red", opponents: ["lookout.red"], seed: 4000, round: 2 };

test("the Core view is read whole in a small window, with the console open", async (t) => {
  const user = createHome();
  for (const file of ["ripple.red", "lookout.red"]) {
    user.write(file, readFileSync(join(repository, "examples", file), "utf8"));
  }
  const configurations = [{ type: "corelab", request: "launch", name: "Loss", ...LOSS }];
  user.write(".vscode/launch.json", JSON.stringify({ version: "0.2.0", configurations }));
  const code = await startVSCode(t, user, { screen: { viewport: { width: 1280, height: 720 } } });
  const { view } = code;
  const coreTakes = (least) =>
    eventually(async () => {
      const share = await shareOfCore(view);
      assert.ok(share > least, `the core has ${share} of the height`);
    });

  await code.knowsLaunch("Loss");
  await code.open("ripple.red");
  await code.press("F5");
  await code.sees(view.locator(".message"), /^Lookout wins the round\. Ripple died/);
  await code.command("Debug Console: Focus on Debug Console View");
  await eventually(async () => assert.ok((await view.locator(".corelab-run").boundingBox()).height < 450));

  await t.test("the death, and the way to its cause", async () => {
    await assertReadable(view.locator(".notice"));
    await coreTakes(0.55);
  });

  await t.test("the story, and the effect of the next instruction", async () => {
    await view.getByText("Go back to the cause").click();
    await code.sees(view.locator(".story [aria-current]"), /Decisive blow/);
    await code.sees(view.locator(".forecast"), /^Next, Lookout runs MOV.*becomes.*becomes.*goes on at core\[\d+\]$/);
    await assertReadable(view.locator(".story [aria-current]"));
    await coreTakes(0.6);
    for (const part of await view.locator(".message, .forecast, .story li").all()) {
      await assertReadableOnceScrolledTo(part);
    }
  });

  await code.stopDebugging();
});
