// The folders of the disk that the workers see.

import { EXTENSIONS } from "../../core/src/protocol";

/** The visitor's own files, which are the ones that are stored. */
export const WARRIORS = "/warriors/";
export const DUNK = "/dunk/";
/** A folder for each link that has been opened. */
export const LINKS = "/links/";
/** Where the core writes its bundled opponents. */
export const BUNDLED = "/.cache/bundled/";

export function isOwn(path: string): boolean {
  return path.startsWith(WARRIORS) || path.startsWith(DUNK);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A message with the bare names of its files, since the visitor sees no folders. */
export function withoutFolders(message: string): string {
  return message.replace(RegExp(`${WARRIORS}|${DUNK}|(${LINKS}|${BUNDLED})\\w+/`, "g"), "");
}

export function languageOf(path: string): "redcode" | "dunk" {
  return EXTENSIONS.dunk.some((extension) => path.toLowerCase().endsWith(`.${extension}`)) ? "dunk" : "redcode";
}

export function uriOf(path: string): string {
  return `file://${path.split("/").map(encodeURIComponent).join("/")}`;
}

export function pathOf(uri: string): string {
  return decodeURIComponent(uri.slice("file://".length));
}
