import { delimiter, dirname, join } from "node:path";

import { createHome, repository, run } from "./common.js";

/** A new user with the binary on PATH. */
export function setUpNeovim() {
  const user = createHome();
  user.env.PATH = dirname(user.install("bin")) + delimiter + user.env.PATH;
  return user;
}

/** Runs a script from tests/editors/neovim with the plugin loaded, and returns what it prints. */
export function runNeovim({ workspace, env }, script, ...args) {
  const load = `set runtimepath+=${join(repository, "editors/neovim").replace(/[ ,]/g, "\\$&")}`;
  const path = join(repository, "tests/editors/neovim", script);
  return run("nvim", ["--clean", "--headless", "--cmd", load, "-l", path, ...args], { cwd: workspace, env });
}
