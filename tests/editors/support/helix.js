import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { createHome, eventually, run } from "./common.js";
import { openTerminal } from "./terminal.js";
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
/** Escape in the kitty protocol. The plain byte is read as Alt whenever the next key is close behind. */
const ESCAPE = "\x1b[27u";

/** Opens `file` in Helix, until the test `t` ends. */
export async function openHelix(t, user, file, columns = 150) {
  const log = join(mkdtempSync(join(user.home, "helix-")), "log");
  const terminal = openTerminal(t, user, ["hx", "-v", "--log", log, file], columns);
  const { screen } = terminal;
  const helix = {
    ...terminal,
    /** Enters insert mode by `key`, types as a person does, and returns to normal mode. */
    async insert(text, key = "i") {
      helix.press(key);
      await helix.sees(/INS/);
      await typeWithPauses(text, (next) => (next in KEY_NAMES ? helix.press(KEY_NAMES[next]) : helix.type(next)));
      helix.type(ESCAPE);
      await helix.sees(/NOR/);
    },
    /** Saves a change by `command`, and returns the text of the file. */
    save(command = "write") {
      const read = () => readFileSync(join(user.workspace, file.replace(/:.*/, "")), "utf8");
      const before = read();
      helix.command(command);
      // The screen cannot tell, since a score may replace the message that the file was written.
      return eventually(() => {
        const text = read();
        assert.ok(text !== before && text.endsWith("\n"), `${file} is not saved`);
        return text;
      });
    },
    seesColour: (text, colour) =>
      eventually(() => {
        const number = COLOURS.indexOf(colour) + 1;
        assert.match(screen("-e"), new RegExp(`\\[(3${number}|38;5;${number})m(.\\[\\d+m)*${text}`));
      }),
    /** The debug menu stays open until Escape. */
    async debugKey(key, expected) {
      helix.press("Space", "G", key);
      await helix.sees(expected);
      await helix.sees(/Debug \(experimental\)/);
      helix.type(ESCAPE);
      await helix.seesNo(/Debug \(experimental\)/);
    },
  };
  await helix.sees(/NOR/);
  // Until its server has started, Helix drops saves and requests. Only its log shows when that is.
  await eventually(() => assert.match(readFileSync(log, "utf8"), /publishDiagnostics/));
  return helix;
}
