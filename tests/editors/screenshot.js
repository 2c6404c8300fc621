// Takes the manual's picture of VS Code: `.ci/editors tests/editors/screenshot.js`.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createHome, repository } from "./support/common.js";
import { startVSCode } from "./support/vscode.js";

const settings = {
  "editor.fontSize": 13,
  "breadcrumbs.enabled": false,
  "debug.toolBarLocation": "commandCenter",
  "workbench.activityBar.location": "top",
};
const screen = { viewport: { width: 1600, height: 800 }, deviceScaleFactor: 1.5 };

test("docs/pictures/vscode.png", async (t) => {
  const user = createHome();
  rmSync(user.workspace, { recursive: true });
  cpSync(join(repository, "examples"), user.workspace, { recursive: true });
  const code = await startVSCode(t, user, { settings, screen });
  const { page, view } = code;

  await code.open("lookout.red");
  await code.sees(code.statusBar, /Hill 94/);
  await code.command("corelab: Choose Opponents…");
  await code.toggle("ripple.red");
  await code.sees(code.statusBar, /Debug vs ripple\.red/);
  await code.press("F5");
  await view.getByText("Go back to the cause").waitFor();
  await code.sees(view.locator(".position"), / of /);

  await view.locator(".scrubber").fill("8000");
  await code.sees(view.locator(".position"), /cycle 4,000 of/);
  await page.locator(".exception-widget").waitFor({ state: "hidden" });

  await code.command("Increase Editor Width");
  await page.locator(".pane-header", { hasText: /^Watch/i }).click();
  await code.open("lookout.red");
  await code.goTo(14, 10);
  await code.command("Debug: Toggle Breakpoint");
  await page.locator(".debug-toolbar, .command-center").locator(".codicon-debug-continue").first().click();
  await code.stopsAt("lookout.red", 14);
  const core = await view.locator(".core").boundingBox();
  await page.mouse.move(core.x + core.width * 0.2, core.y + core.height * 0.435);
  await view.locator(".tooltip").waitFor();
  await page.screenshot({ path: join(repository, "docs/pictures/vscode.png") });
});
