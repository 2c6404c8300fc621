// `npm run playground-size`: what a first visit downloads from the built site. It fails if that is over the budget.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { site } from "./site.js";

const BUDGET = 2_000_000;
/** The page only links to the first two, and the third is fetched when the site is installed. */
const NOT_LOADED = /^(licences\.txt|manual[/\\]|icon-512-)/;

const files = readdirSync(site, { recursive: true }).filter((file) => statSync(join(site, file)).isFile());
const sizes = {};
const total = { bytes: 0, gzip: 0, brotli: 0 };
for (const file of files.filter((file) => !NOT_LOADED.test(file))) {
  const content = readFileSync(join(site, file));
  const brotli = brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }).length;
  sizes[file] = { bytes: content.length, gzip: gzipSync(content).length, brotli };
  for (const kind of Object.keys(total)) total[kind] += sizes[file][kind];
}
console.table({ ...sizes, total });
if (total.gzip > BUDGET) {
  console.error(`The first load is over its budget of ${BUDGET} bytes with gzip.`);
  process.exitCode = 1;
}
