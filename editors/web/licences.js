// The text of the site's licences.txt.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const here = import.meta.dirname;
const read = (...path) => readFileSync(join(...path), "utf8");

/** `inputs` are the files that were bundled, and `notices` is a file with the licences of the crates in the module. */
export function licences(inputs, notices) {
  const folders = new Set(inputs.flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const ofPackage = (folder) => {
    const files = readdirSync(join(here, folder)).filter((file) => /^licen[cs]e/i.test(file));
    if (files.length === 0) throw new Error(`${folder} has no licence file`);
    return [folder.replace(/.*node_modules\//, ""), ...files.map((file) => read(here, folder, file))].join("\n\n");
  };
  return [
    "corelab is under the MIT licence or the Apache License 2.0, as you choose. Both follow, and then those of its parts.",
    read(here, "../../LICENSE-MIT"),
    read(here, "../../LICENSE-APACHE"),
    ...[...folders].sort().map(ofPackage),
    ...(notices ? [read(notices)] : []),
  ].join(`\n\n${"-".repeat(80)}\n\n`);
}
