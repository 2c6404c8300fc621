import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const repository = resolve(import.meta.dirname, "../../..");
export const corelab = resolve(process.env.CORELAB ?? join(repository, "target/debug/corelab"));

/** Long enough for a busy machine. Nothing waits this long unless it fails, so lower it while writing a test. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export function onPath(name) {
  const files = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const found = files.find((file) => existsSync(file));
  if (!found) throw new Error(`${name} is not on PATH; .ci/tools installs it`);
  return found;
}

export function run(program, args, options) {
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26, ...options });
}

/** Repeats `check` until it stops throwing, and returns its value. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** A new user's home folder, with a copy of tests/editors/workspace in it. */
export function createHome() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "corelab-")));
  const workspace = join(home, "my warriors");
  cpSync(join(repository, "tests/editors/workspace"), workspace, { recursive: true });
  const inherited = Object.entries(process.env).filter(([name]) => !/^(XDG_|TMUX|NO_COLOR|NODE_TEST)/.test(name));
  const env = { ...Object.fromEntries(inherited), HOME: home, LANG: "C.UTF-8" };
  return {
    home,
    workspace,
    env,
    read: (file) => readFileSync(join(workspace, file), "utf8"),
    write(file, text) {
      mkdirSync(dirname(join(workspace, file)), { recursive: true });
      writeFileSync(join(workspace, file), text);
    },
    /** Copies the binary away from the checkout, and returns its new path. */
    install(folder) {
      mkdirSync(join(home, folder), { recursive: true });
      cpSync(corelab, join(home, folder, "corelab"));
      return join(home, folder, "corelab");
    },
    remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }),
  };
}
