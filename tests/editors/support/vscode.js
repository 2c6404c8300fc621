import assert from "node:assert/strict";
import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { sharedBrowser, sharedServer } from "./code-server.js";
import { eventually, PATIENCE_MS } from "./common.js";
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

/** How long an open palette may lack an entry before it is opened afresh. It doubles each time. */
const LISTING_MS = 2000;
const LIGHT_BULB_MS = 250;
/** The performance mark that VS Code sets when the last of its own parts has started. */
const FULLY_STARTED = "code/didCreateWorkbenchContributions/4";

const KEY_NAMES = { "\n": "Enter", "\t": "Tab", "\b": "Backspace" };

/** Opens the user's workspace in a window that remembers no other. It ends with the test `t`, as the user's home does. */
export async function startVSCode(
  t,
  user,
  { settings, hasBinary = true, isTrusted = true, isWebOnly = false, screen } = {},
) {
  const server = await sharedServer({ hasBinary, isTrusted, isWebOnly });
  writeFileSync(server.settingsFile, JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  // The extension takes a file that was written just now for one that the user has saved.
  const yesterday = new Date(Date.now() - 24 * 3600 * 1000);
  for (const file of readdirSync(user.workspace)) utimesSync(join(user.workspace, file), yesterday, yesterday);

  const browser = await sharedBrowser();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...screen });
  t.after(async () => {
    await page.close();
    user.remove();
  });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(`${server.address}?folder=${encodeURIComponent(user.workspace)}`);
  await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  return new Workbench(page, server);
}

/**
 * Runs in the page. It finds the row and clicks it in one go, since a list reuses its rows for other entries.
 * Real keys would land in the editor whenever that takes the focus.
 */
function takeEntry(body, { typed, label }) {
  const box = body.querySelector(".quick-input-box input");
  if (!box?.checkVisibility()) return "closed";
  if (box.value !== typed) {
    box.value = typed;
    box.dispatchEvent(new Event("input"));
  }
  const isWanted = ({ textContent }) => (typeof label === "string" ? textContent === label : label.test(textContent));
  const name = [...body.querySelectorAll(".quick-input-list .monaco-list-row .label-name")].find(isWanted);
  name?.click();
  return name ? "taken" : "not listed";
}

/** VS Code, as a user handles it. */
class Workbench {
  constructor(page, { vsix, extension }) {
    Object.assign(this, { page, vsix, extension });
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

  /**
   * Types a word at the end of a line, and waits for its suggestions. VS Code opens no list for a word that is typed
   * while it awaits the list of an earlier one, and a selection makes it give that up.
   */
  async typeForSuggestions(word, pattern) {
    await this.press("Shift+Home");
    await this.press("End");
    await this.type(word);
    await this.sees(".suggest-widget.visible", pattern);
  }

  /** Waits until the save is over. The text is on the disk sooner, and until then another save does nothing. */
  isSaved() {
    return this.page.locator(".tab.active.dirty").waitFor({ state: "detached" });
  }

  /** Waits until VS Code has read a launch.json, whose first configuration has this name. */
  async knowsLaunch(name) {
    await this.command("View: Show Run and Debug");
    await this.sees(".start-debug-action-item", new RegExp(name));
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

  /** Waits for the timers of this length that the page has set. They run in order, however busy the machine is. */
  timersHaveRun(ms) {
    return this.page.evaluate((ms) => new Promise((resolve) => setTimeout(resolve, ms)), ms);
  }

  /**
   * Waits until VS Code will not cancel a request for code actions. It does so when a provider of them is added, as its
   * own last one is some seconds after the window opens, and when it asks for its light bulb after the cursor has moved.
   */
  async isReadyForActions() {
    await this.page.waitForFunction((mark) => performance.getEntriesByName(mark).length > 0, FULLY_STARTED);
    await this.timersHaveRun(LIGHT_BULB_MS);
  }

  /** Takes the first quick fix at the cursor, which must have this title. */
  async quickFix(title) {
    await this.isReadyForActions();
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
  pick(typed, label) {
    return eventually(async () => assert.equal(await this.#take(typed, label), "taken", `no entry ${label}`));
  }

  #take(typed, label) {
    return this.page.locator("body").evaluate(takeEntry, { typed, label });
  }

  /** The palette closes when anything takes the focus, and lists no command that came after it opened. */
  fromPalette(typed, label) {
    let [outcome, listingMs, deadline] = ["closed", LISTING_MS, 0];
    return eventually(async () => {
      if (outcome === "not listed" && Date.now() > deadline) {
        await this.press("Escape");
        [outcome, listingMs] = ["closed", 2 * listingMs];
      }
      if (outcome === "closed") {
        await this.press("F1");
        deadline = Date.now() + listingMs;
      }
      outcome = await this.#take(typed, label);
      assert.equal(outcome, "taken", `no entry ${label}`);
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
    // Until the editor has the new name, the Explorer's rows may still move under the pointer.
    await this.page.locator(`.monaco-editor[data-uri$="/${name}"]`).waitFor();
    await this.page.locator(".explorer-folders-view").getByText(name).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async reload() {
    const explorer = this.page.locator(".explorer-folders-view .monaco-list-row").first();
    await explorer.waitFor();
    await Promise.all([this.page.waitForEvent("load"), this.command("Developer: Reload Window")]);
    await explorer.waitFor();
  }

  /** Types `text` in place of the code on a line, and does not save it. */
  async retype(line, text) {
    await this.goTo(line);
    await this.press("Shift+End");
    await this.type(text);
    await this.press("Escape");
  }

  /** The coloured starts of the outcomes in the editor, each with its red, green and blue. */
  verdicts() {
    return this.page.locator(".view-line span span").evaluateAll((pieces) => {
      const styles = pieces.map((piece) => piece.ownerDocument.defaultView.getComputedStyle(piece, "::after"));
      const marked = styles.filter(({ content }) => /^"[✓✗]/.test(content));
      return Object.fromEntries(
        marked.map((it) => [it.content.replace(/[":]/g, ""), it.color.match(/\d+/g).map(Number)]),
      );
    });
  }

  colourOf(word) {
    const token = this.page.locator(".view-line span span", { hasText: new RegExp(`^\\s*${word}\\s*$`) }).first();
    return token.evaluate((element) => element.ownerDocument.defaultView.getComputedStyle(element).color);
  }

  /** VS Code shows a stop in the view and the call stack before it has jumped there, and takes no step until it has. */
  isStopped() {
    return this.page.locator(".debug-toolbar, .command-center").locator(".codicon-debug-continue").first().waitFor();
  }

  async stopsAt(file, line) {
    await this.sees(".debug-call-stack .stack-frame", new RegExp(`${file}\\s+${line}:`));
    await this.isStopped();
  }

  /** Where a cell of the core's first row lies on the page, going by the gaps between the cells. */
  async placeOfCell(address) {
    const core = this.view.locator(".core");
    const { x, y } = await core.boundingBox();
    const left = await core.evaluate((canvas, address) => {
      // Two lines of pixels, since one may be a gap; and low down, where no mark hides the gaps.
      const { data } = canvas.getContext("2d").getImageData(0, canvas.height >> 1, canvas.width, 2);
      const isPainted = (x) => data[4 * x + 3] + data[4 * (canvas.width + x) + 3] > 0;
      return [...Array(canvas.width).keys()].filter((x) => isPainted(x) && !isPainted(x - 1))[address];
    }, address);
    return { x: x + left + 2, y: y + 8 };
  }

  /** Types a line into the debug console, which must have the focus or be about to get it. */
  async enter(line) {
    await this.page.locator(".repl-input-wrapper .monaco-editor.focused").waitFor();
    await this.page.keyboard.type(line);
    await this.press("Enter");
  }

  /** The view hears of a session's end later than the toolbar, and until then its button would ask that session. */
  async playAgain() {
    await this.view.locator(".controls:has(.rewind:disabled):has(.forward:disabled)").waitFor();
    await this.view.getByTitle("Play again from the start").click();
  }

  async stopDebugging() {
    await this.page.locator(".debug-toolbar .codicon-debug-stop").click();
    await this.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  }
}
