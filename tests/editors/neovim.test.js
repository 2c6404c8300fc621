import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";

import { createHome, repository, run } from "./support/common.js";

const { workspace, env, install, remove } = createHome();
env.PATH = dirname(install("bin")) + delimiter + env.PATH;
after(remove);

function look(...args) {
  const load = `set runtimepath+=${join(repository, "editors/neovim").replace(/[ ,]/g, "\\$&")}`;
  const script = join(import.meta.dirname, "neovim.lua");
  return JSON.parse(
    run("nvim", ["--clean", "--headless", "--cmd", load, "-l", script, ...args], { cwd: workspace, env }),
  );
}

for (const { file, place, filetype, opcode, line, message } of [
  { file: "typo.red", place: [4, 9], filetype: "redcode", opcode: /MOV/, line: 5, message: /mvo/ },
  { file: "typo.dunk", place: [2, 1], filetype: "dunk", opcode: /PS/, line: 3, message: /R1/ },
]) {
  test(`Neovim shows an error, a hover and colours in ${filetype}`, () => {
    const seen = look(file, ...place, "has-errors");
    assert.equal(seen.filetype, filetype);
    assert.deepEqual(
      seen.errors.map((error) => error.line),
      [line],
    );
    assert.match(seen.errors[0].message, message);
    assert.match(seen.hover, opcode);
    assert.equal(seen.colour, "keyword");
  });
}

test("Neovim knows the grid puzzles", () => {
  const dancer = look("warp.disco", 6, 1);
  assert.deepEqual([dancer.filetype, dancer.colour], ["disco", "function"]);
  assert.match(dancer.hover, /left/i);
  const input = look("walk.progame", 4, 8);
  assert.deepEqual([input.filetype, input.colour], ["progame", "constant.numeric"]);
  assert.match(input.hover, /input/i);
});
