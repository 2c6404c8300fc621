// The folders of the disk that the workers see.

import { EXTENSIONS } from "../../core/src/protocol";

/** The visitor's own files, which are the ones that are stored. */
export const WARRIORS = "/warriors/";
export const DUNK = "/dunk/";
export const LESSONS = "/lessons/";
/** A folder for each link that has been opened. */
export const LINKS = "/links/";
/** Where the core writes its bundled opponents. */
export const BUNDLED = "/.cache/bundled/";

const LONGEST_NAME = 60;

export function isOwn(path: string): boolean {
  return [WARRIORS, DUNK, LESSONS].some((folder) => path.startsWith(folder));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A message with the bare names of its files, since the visitor sees no folders. */
export function withoutFolders(message: string): string {
  return message.replace(RegExp(`${WARRIORS}|${DUNK}|${LESSONS}|(${LINKS}|${BUNDLED})\\w+/`, "g"), "");
}

export function languageOf(path: string): "redcode" | "dunk" {
  return EXTENSIONS.dunk.some((extension) => path.toLowerCase().endsWith(`.${extension}`)) ? "dunk" : "redcode";
}

/** The letters and digits of a name that the visitor has given, without its extension. It may be empty. */
export function stemOf(name: string): string {
  const words = name.replace(/\.(red|dunk|txt)\s*$/i, "").match(/[\p{L}\p{N}_]+/gu) ?? [];
  return Array.from(words.join("-")).slice(0, LONGEST_NAME).join("");
}

/** Where a file of the visitor's with this stem belongs, if it is in the language of `like`. */
export function ownPath(stem: string, like: string): string {
  return languageOf(like) === "dunk" ? `${DUNK}${stem}.dunk` : `${WARRIORS}${stem}.red`;
}

/** The path for a new file, which is numbered if its name is taken. */
export function freePath(name: string, taken: ReadonlySet<string>): string {
  const stem = stemOf(name) || "warrior";
  for (let copy = 1; ; copy++) {
    const path = ownPath(copy > 1 ? `${stem}-${copy}` : stem, name);
    if (!taken.has(path)) return path;
  }
}

export function uriOf(path: string): string {
  return `file://${path.split("/").map(encodeURIComponent).join("/")}`;
}

export function pathOf(uri: string): string {
  return decodeURIComponent(uri.slice("file://".length));
}
