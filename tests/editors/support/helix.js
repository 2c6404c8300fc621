import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { createHome, eventually, run } from "./common.js";
import { typeWithPauses } from "./typing.js";

/** Each capture gets its own ANSI colour, so that a test can tell them apart. */
const THEME = `
"keyword" = "red"
"function" = "green"
"constant.numeric" = "yellow"
"type" = "blue"
"string" = "magenta"
"variable.builtin" = "cyan"
"ui.selection" = { modifiers = ["underlined"] }
"ui.cursor" = {}
`;
const COLOURS = ["keyword", "function", "number", "type", "string", "register"];

const SETTINGS = `
theme = "test"
[editor]
end-of-line-diagnostics = "hint"
`;

/** A new user who has installed the binary off PATH, and run `corelab setup helix`. */
export function setUpHelix({ earlierLanguages, settings = "" } = {}) {
  const user = createHome();
  const folder = join(user.home, ".config/helix");
  mkdirSync(join(folder, "themes"), { recursive: true });
  if (earlierLanguages) writeFileSync(join(folder, "languages.toml"), earlierLanguages);
  run(user.install("my tools"), ["setup", "helix"], { cwd: user.home, env: user.env });
  writeFileSync(join(folder, "themes/test.toml"), THEME);
  writeFileSync(join(folder, "config.toml"), SETTINGS + settings);
  return user;
}

const KEY_NAMES = { "\n": "Enter", "\t": "Tab", "\b": "BSpace" };
/** A key that follows Escape sooner is read as Alt. */
const ESCAPE_MS = 300;

let started = 0;

/** Opens `file` in Helix, inside a tmux server of its own that ends with the test `t`. */
export async function openHelix(t, { home, workspace, env }, file) {
  const socket = join(home, `tmux-${++started}`);
  const tmux = (...args) => run("tmux", ["-u", "-S", socket, "-f", "/dev/null", ...args], { cwd: workspace, env });
  tmux("new-session", "-d", "-x", "150", "-y", "40", "hx", file);
  const helixProcess = Number(tmux("display-message", "-p", "#{pane_pid}"));
  t.after(async () => {
    // Helix leads a process group, which its servers are in.
    process.kill(-helixProcess, "SIGKILL");
    await eventually(() => assert.throws(() => tmux("has-session")));
  });

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const helix = {
    press: (...keys) => tmux("send-keys", ...keys),
    // tmux takes a semicolon at the end of an argument for the end of its command.
    type: (text) => tmux("send-keys", "-l", "--", text.replace(/;$/, "\\;")),
    /** Enters insert mode by `key`, types as a person does, and returns to normal mode. */
    async insert(text, key = "i") {
      helix.press(key);
      await helix.sees(/INS/);
      await typeWithPauses(text, (next) => (next in KEY_NAMES ? helix.press(KEY_NAMES[next]) : helix.type(next)));
      await eventually(() => {
        helix.press("Escape");
        assert.match(screen(), /NOR/);
      });
      await sleep(ESCAPE_MS);
    },
    /** Saves a change by `command`, and returns the text of the file. */
    save(command = "write") {
      const read = () => readFileSync(join(workspace, file.replace(/:.*/, "")), "utf8");
      const before = read();
      helix.command(command);
      // The screen cannot tell, since a score may replace the message that the file was written.
      return eventually(() => {
        const text = read();
        assert.ok(text !== before && text.endsWith("\n"), `${file} is not saved`);
        return text;
      });
    },
    sees: (pattern) => eventually(() => assert.match(screen(), pattern)),
    seesNo: (pattern) => eventually(() => assert.doesNotMatch(screen(), pattern)),
    seesColour: (text, colour) =>
      eventually(() => {
        const number = COLOURS.indexOf(colour) + 1;
        assert.match(screen("-e"), new RegExp(`\\[(3${number}|38;5;${number})m(.\\[\\d+m)*${text}`));
      }),
    command(line) {
      helix.type(`:${line}`);
      helix.press("Enter");
    },
    /** The debug menu stays open, and a key that follows Escape too soon is read as Alt. */
    async debugKey(key, expected) {
      helix.press("Space", "G", key);
      await helix.sees(expected);
      await eventually(() => {
        helix.press("Escape");
        assert.doesNotMatch(screen(), /Debug \(experimental\)/);
      });
    },
  };
  await helix.sees(/NOR/);
  return helix;
}
