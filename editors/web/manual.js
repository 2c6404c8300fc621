// Builds the manual with mdBook, into the folder `manual` of the site.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";

const repository = join(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(repository, path), "utf8");

const SUMMARY = "docs/SUMMARY.md";
/** Code comes first, so that what only looks like a link in it is passed over. */
const CODE_OR_LINK = /^```[^]*?^```|`[^`\n]*`|\]\(([^)#:]+)(#[^)]*)?\)/gm;
/** It tells a browser that a text file is UTF-8, whatever the host says. */
const BYTE_ORDER_MARK = "\uFEFF";

export class NoMdBook extends Error {
  message =
    "the manual is built with mdBook, which is not on your PATH. Install it with `cargo install --locked mdbook@0.5.2`, " +
    "or run `.ci/tools mdbook && . .ci/path.sh` in the checkout.";
}

export function buildManual(site) {
  const book = mkdtempSync(join(tmpdir(), "corelab-manual-"));
  try {
    cpSync(join(repository, "docs/book.toml"), join(book, "book.toml"));
    cpSync(join(repository, "docs/theme"), join(book, "theme"), { recursive: true });
    cpSync(join(import.meta.dirname, "icon.svg"), join(book, "theme/favicon.svg"));
    gather(join(book, "src"));
    const options = { encoding: "utf8", env: { ...process.env, MDBOOK_LOG: "warn" } };
    const { error, status, stderr } = spawnSync("mdbook", ["build", book, "-d", join(site, "manual")], options);
    if (error) throw error.code === "ENOENT" ? new NoMdBook() : error;
    // A warning means that text is lost, as when `<FILE>` is taken for a tag.
    if (status !== 0 || stderr) throw new Error(`mdBook cannot build the manual:\n${stderr}`);
  } finally {
    rmSync(book, { recursive: true });
  }
}

/** mdBook sees only one folder. So the pages, and all that they link to, are copied there, and the links are changed to suit. */
function gather(folder) {
  const pages = [SUMMARY];
  const write = (place, content) => {
    mkdirSync(dirname(join(folder, place)), { recursive: true });
    writeFileSync(join(folder, place), content);
  };
  for (const page of pages) {
    const relink = (whole, link, anchor = "") => {
      if (!link) return whole;
      const target = posix.join(posix.dirname(page), link);
      if (page === SUMMARY) pages.push(target);
      const place = pages.includes(target) ? placeOfPage(target) : copy(target, page, write);
      return `](${posix.relative(posix.dirname(placeOfPage(page)), place)}${anchor})`;
    };
    write(placeOfPage(page), read(page).replace(CODE_OR_LINK, relink));
  }
}

/** `docs/guide/dunk.md` becomes `guide/dunk.md`, and `editors/helix/README.md` becomes `editors/helix/index.md`. */
function placeOfPage(path) {
  return path.replace(/^docs\//, "").replace(/README\.md$/, "index.md");
}

/** Gives the place of the copy. Any file but a picture becomes plain text, which a browser shows and does not run. */
function copy(path, page, write) {
  if (!statSync(join(repository, path), { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`${page} links to ${path}, which is not a file`);
  }
  if (/^docs\/.*\.md$/.test(path)) throw new Error(`${path} is not in ${SUMMARY}`);
  const isPicture = /\.(png|svg)$/.test(path);
  // mdBook would turn a link with `.md` anywhere in it into one to a page.
  const place = isPicture ? placeOfPage(path) : `files/${path.replace(/\.md$/, "")}.txt`;
  write(place, isPicture ? readFileSync(join(repository, path)) : BYTE_ORDER_MARK + read(path));
  return place;
}
