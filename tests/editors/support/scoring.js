import { corelab, run } from "./common.js";
import { lines } from "./typing.js";

/** The end of a corelab.toml that keeps scores short. */
export const FEW_ROUNDS = lines("", "[score]", "rounds = 10");

/** It ties with any warrior that throws no bombs. */
export const sitter = (name) => lines(";redcode-94", `;name ${name}`, ";assert 1", "", "        jmp     0");

/** Matches the score that `corelab bench` gives the saved file, as an editor words it. */
export function benchScore({ workspace, env }, file) {
  const { score } = JSON.parse(run(corelab, ["bench", "--json", file], { cwd: workspace, env }));
  return new RegExp(`Score ${score.toFixed(1).replace(".", "\\.")}`);
}
