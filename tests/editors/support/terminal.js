import assert from "node:assert/strict";
import { join } from "node:path";

import { eventually, run } from "./common.js";

let started = 0;

/** Runs an editor inside a tmux server of its own, which ends with the test `t`. */
export function openTerminal(t, { home, workspace, env }, command, columns) {
  const socket = join(home, `tmux-${++started}`);
  const tmux = (...args) => run("tmux", ["-u", "-S", socket, "-f", "/dev/null", ...args], { cwd: workspace, env });
  tmux("new-session", "-d", "-x", String(columns), "-y", "40", ...command);
  const editor = Number(tmux("display-message", "-p", "#{pane_pid}"));
  t.after(async () => {
    // The editor leads a process group, which its servers are in.
    process.kill(-editor, "SIGKILL");
    await eventually(() => assert.throws(() => tmux("has-session")));
  });

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const press = (...keys) => tmux("send-keys", ...keys);
  // tmux takes a semicolon at the end of an argument for the end of its command.
  const type = (text) => tmux("send-keys", "-l", "--", text.replace(/;$/, "\\;"));
  return {
    screen,
    press,
    type,
    command(line) {
      type(`:${line}`);
      press("Enter");
    },
    sees: (pattern) => eventually(() => assert.match(screen(), pattern)),
    seesNo: (pattern) => eventually(() => assert.doesNotMatch(screen(), pattern)),
  };
}
