import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { chromium } from "../../../editors/test-tools.js";
import { corelab, eventually, onPath, PATIENCE_MS, repository, run } from "./common.js";
import { typeWithPauses } from "./typing.js";

const QUIET_SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "files.autoSave": "off",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "workbench.reduceMotion": "on",
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
};

const RETRY_MS = 8000;

const KEY_NAMES = { "\n": "Enter", "\t": "Tab", "\b": "Backspace" };

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/**
 * Packs the extension, installs it in code-server and opens the user's workspace in Chromium.
 * All of it, and the user's home, ends with the test `t`.
 */
export async function startVSCode(
  t,
  user,
  { settings, packing = ["--binary", corelab], isTrusted = true, isWebOnly = false, screen } = {},
) {
  const endings = [user.remove];
  const cleanUp = (ending) => endings.unshift(ending);
  t.after(async () => {
    for (const ending of endings) await ending();
  });

  const vsix = join(user.home, "corelab.vsix");
  run("node", [join(repository, "editors/vscode/package.mjs"), ...packing, "--out", vsix]);
  mkdirSync(join(user.home, "data/User"), { recursive: true });
  writeFileSync(join(user.home, "data/User/settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));

  const address = await startServer(user, cleanUp, vsix, { isTrusted, isWebOnly });
  const browser = await chromium.launch({ executablePath: onPath("chromium"), args: CHROMIUM_FLAGS, env: user.env });
  cleanUp(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...screen });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(`${address}?folder=${encodeURIComponent(user.workspace)}`);
  await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  return new Workbench(page);
}

async function startServer({ home, env }, cleanUp, vsix, { isTrusted, isWebOnly }) {
  // conda-forge's wrapper script takes any `node` on PATH, and splits arguments at blanks.
  const prefix = process.env.CODE_SERVER_PREFIX ?? dirname(dirname(onPath("code-server")));
  const node = join(prefix, "bin/node");
  const common = [
    join(prefix, "share/code-server/out/node/entry.js"),
    ...["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")],
    ...["--disable-telemetry", "--disable-update-check"],
  ];
  const options = { env: { ...env, EXTENSIONS_GALLERY: "{}", TMPDIR: home } };
  run(node, [...common, "--install-extension", vsix], options);
  if (isWebOnly) dropNodeEntry(join(home, "extensions"));

  const serving = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
  if (isTrusted) serving.push("--disable-workspace-trust");
  const server = spawn(node, [...common, ...serving], {
    ...options,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(server, "exit");
  const stop = () => process.kill(-server.pid, "SIGKILL");
  // In a group of its own, it would outlive an interrupted test.
  const interrupt = () => process.exit(1);
  process.on("exit", stop).on("SIGINT", interrupt).on("SIGTERM", interrupt);
  cleanUp(async () => {
    process.off("exit", stop).off("SIGINT", interrupt).off("SIGTERM", interrupt);
    stop();
    await exited;
  });

  let log = "";
  server.stdout.on("data", (text) => (log += text));
  return eventually(
    () => /listening on (http:\S+)/.exec(log)?.[1] ?? assert.fail(`code-server did not start:\n${log}`),
  );
}

/** code-server would run the extension beside its files, on Node, unless it has only an entry for the browser. */
function dropNodeEntry(extensions) {
  const installed = readdirSync(extensions).find((name) => name.startsWith("corelab."));
  const manifest = join(extensions, installed, "package.json");
  writeFileSync(
    manifest,
    JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), main: undefined, extensionKind: undefined }),
  );
}

/** VS Code, as a user handles it. */
class Workbench {
  constructor(page) {
    this.page = page;
    // The report stays loaded behind the view, and is the first of the two whenever a test has both.
    const webview = (frame) => frame.contentFrame().frameLocator("#active-frame");
    this.report = webview(page.locator("iframe.webview").first());
    this.view = webview(page.locator("iframe.webview").last());
    this.statusBar = page.locator(".statusbar");
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  /** Types into the editor as a person does. */
  type(text) {
    return typeWithPauses(text, (key) =>
      key in KEY_NAMES ? this.press(KEY_NAMES[key]) : this.page.keyboard.type(key),
    );
  }

  /** Where the editor first draws `text`, in pixels. */
  leftOf(text) {
    return this.page.locator(".monaco-editor.focused .view-lines").evaluate((lines, text) => {
      const page = lines.ownerDocument;
      for (const line of lines.children) {
        let offset = line.textContent.indexOf(text);
        for (const { firstChild: piece } of offset < 0 ? [] : line.querySelectorAll("span span")) {
          if (offset < piece.length) {
            const range = page.createRange();
            range.setStart(piece, offset);
            range.setEnd(piece, offset + 1);
            return range.getBoundingClientRect().left;
          }
          offset -= piece.length;
        }
      }
      throw new Error(`${text} is not in the editor`);
    }, text);
  }

  /** Takes the first quick fix at the cursor, which must have this title. */
  async quickFix(title) {
    await this.press("Control+.");
    await this.sees(".action-widget .monaco-list-row.focused", title);
    await this.press("Enter");
  }

  /** Waits until the text of `target`, a locator or a selector, matches. */
  sees(target, pattern) {
    const locator = typeof target === "string" ? this.page.locator(target) : target;
    return eventually(async () => {
      assert.match((await locator.allInnerTexts()).join("\n").replaceAll("\u00a0", " "), pattern);
    });
  }

  /** Waits for exactly this many squiggles. Those of a half-typed line stay until the server has answered. */
  underlines(count, severity = "error") {
    return eventually(async () => assert.equal(await this.page.locator(`.squiggly-${severity}`).count(), count));
  }

  /** Types into the box at the top of the window, and takes the entry with this label. */
  async pick(typed, label, timeout) {
    const input = this.page.locator(".quick-input-box input");
    await input.waitFor({ timeout });
    // Real keys would land in the editor whenever it takes the focus.
    await input.evaluate((box, text) => {
      box.value = text;
      box.dispatchEvent(new Event("input"));
    }, typed);
    const name = this.page.locator(".label-name").getByText(label, { exact: true });
    await this.page.locator(".quick-input-list .monaco-list-row", { has: name }).first().click({ timeout });
  }

  /** The palette closes when anything takes the focus, and lists no command that came after it opened. */
  fromPalette(typed, label) {
    return eventually(async () => {
      await this.press("F1");
      await this.pick(typed, label, RETRY_MS).catch(async (error) => {
        await this.press("Escape");
        throw error;
      });
    });
  }

  command(title) {
    return this.fromPalette(`>${title}`, title);
  }

  async open(file) {
    await this.fromPalette(file, file);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${file}"]`).waitFor();
  }

  async goTo(line, column = 1) {
    await this.fromPalette(`:${line}:${column}`, new RegExp(`line ${line}\\b`));
    await this.sees(this.statusBar, new RegExp(`Ln ${line}, Col ${column}`));
  }

  /** Ticks or unticks these entries of the open picker, and accepts it. */
  async toggle(...labels) {
    await this.page.locator(".quick-input-action").getByText("OK").waitFor();
    for (const label of labels) await this.pick(label, label);
    await this.page.locator(".quick-input-action").getByText("OK").click();
  }

  /** Takes an entry of the picker that says whom F5 fights. */
  async chooseFight(label) {
    await this.statusBar.getByText(/Debug (alone|vs)/).click();
    await this.pick(label, label);
  }

  async rename(file, name) {
    await this.command("View: Show Explorer");
    await this.page.locator(".explorer-folders-view").getByText(file).click();
    await this.press("F2");
    await this.page.locator(".explorer-folders-view input").fill(name);
    await this.press("Enter");
    await this.page.locator(".explorer-folders-view").getByText(name).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async reload() {
    await Promise.all([this.page.waitForEvent("load"), this.command("Developer: Reload Window")]);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  }

  /** Types `text` in place of the code on a line, and does not save it. */
  async retype(line, text) {
    await this.goTo(line);
    await this.press("Shift+End");
    await this.type(text);
    await this.press("Escape");
  }

  colourOf(word) {
    const token = this.page.locator(".view-line span span", { hasText: new RegExp(`^\\s*${word}\\s*$`) }).first();
    return token.evaluate((element) => element.ownerDocument.defaultView.getComputedStyle(element).color);
  }

  stopsAt(file, line) {
    return this.sees(".debug-call-stack .stack-frame", new RegExp(`${file}\\s+${line}:`));
  }

  /** Where a cell of the core's first row lies on the page, going by the gaps between the cells. */
  async placeOfCell(address) {
    const core = this.view.locator("#core");
    const { x, y } = await core.boundingBox();
    const left = await core.evaluate((canvas, address) => {
      // Two lines of pixels, since one may be a gap; and low down, where no mark hides the gaps.
      const { data } = canvas.getContext("2d").getImageData(0, canvas.height >> 1, canvas.width, 2);
      const isPainted = (x) => data[4 * x + 3] + data[4 * (canvas.width + x) + 3] > 0;
      return [...Array(canvas.width).keys()].filter((x) => isPainted(x) && !isPainted(x - 1))[address];
    }, address);
    return { x: x + left + 2, y: y + 8 };
  }

  /** Types a line where the focus is, which should be the debug console. */
  async enter(line) {
    await this.page.keyboard.type(line);
    await this.press("Enter");
  }

  async stopDebugging() {
    await this.page.locator(".debug-toolbar .codicon-debug-stop").click();
    await this.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  }
}
