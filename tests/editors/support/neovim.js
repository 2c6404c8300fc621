import { delimiter, dirname, join } from "node:path";

import { createHome, repository, run } from "./common.js";
import { openTerminal } from "./terminal.js";

const LOAD = `set runtimepath+=${join(repository, "editors/neovim").replace(/[ ,]/g, "\\$&")}`;

/** A new user with the binary on PATH. */
export function setUpNeovim() {
  const user = createHome();
  user.env.PATH = dirname(user.install("bin")) + delimiter + user.env.PATH;
  return user;
}

/** Runs a script from tests/editors/neovim with the plugin loaded, and returns what it prints. */
export function runNeovim({ workspace, env }, script, ...args) {
  const path = join(repository, "tests/editors/neovim", script);
  return run("nvim", ["--clean", "--headless", "--cmd", LOAD, "-l", path, ...args], { cwd: workspace, env });
}

/** Opens `file` on a screen of 80 columns, until the test `t` ends. */
export function openNeovim(t, user, file) {
  return openTerminal(t, user, ["nvim", "--clean", "-n", "--cmd", LOAD, file], 80);
}
