// Brings a backup in beside the work that is here, and overwrites none of that.

import type { Level } from "../../../core/src/protocol";
import { counted } from "../../../ui/src/wording";
import { pathOfLevel } from "../dunk";
import type { Tools } from "../game";
import { isHistoryKey, warriorOfHistory } from "../histories";
import { fileKey } from "../library";
import { freePath, nameOf } from "../paths";
import { PROGRESS_KEY, progressIn } from "../progress";
import { FIRST_MATCH, MATCH_KEY, moved, parseMatch } from "../war/match";
import { RIVALS_KEY } from "../war/rivals";
import type { Backup } from "./format";
import starter from "../../starter.red";

const MOST_NAMED = 8;
/** What the keys are called in the report, by their beginnings. The others only say where the visitor was. */
const KINDS = {
  "solved:": "solved levels",
  [PROGRESS_KEY]: "progress in the course",
  "kept:": "histories",
  [RIVALS_KEY]: "opponents for the score",
  [MATCH_KEY]: "battle",
};

type Place = (path: string) => string;

/** Says what it did. If it throws, nothing has changed. */
export function restore(tools: Tools, levels: Level[], backup: Backup): string {
  const { store, library } = tools;
  const places = placeFiles(tools, levels, backup.files);
  const place: Place = (path) => places.get(path) ?? path;
  const fresh = backup.files.filter(([path, text]) => library.text(place(path)) !== text);
  const [taken, declined]: [Backup["keys"], Backup["keys"]] = [[], []];
  for (const [key, theirs] of backup.keys) {
    const [value, ours] = [relocated(key, theirs, place), store.get(key)];
    const warrior = isHistoryKey(key) ? (warriorOfHistory(value) ?? "") : undefined;
    // A history is named after its warrior's path, and belongs to the backup's file there.
    const isWanted =
      warrior === undefined
        ? givesWay(key, ours, value)
        : places.get(warrior) === warrior && (ours === null || fresh.some(([path]) => path === warrior));
    if (value !== ours) (isWanted ? taken : declined).push([key, value]);
  }

  // A full store would refuse the next edit of the work that is here.
  const stored = [...fresh.map(([path, text]) => [fileKey(place(path)), text]), ...taken];
  if (!store.isRefusing && !store.hasRoomFor(stored)) throw new Error("this browser's storage has no room for it");
  for (const [path, text] of fresh) library.write(place(path), text);
  for (const [key, value] of taken) store.adopt(key, value);

  const renamed = fresh.map(([path]) => path).filter((path) => place(path) !== path);
  const skipped = backup.files.length - fresh.length;
  return [
    `Restored ${counted(fresh.length, "file")}.`,
    skipped > 0 && `Skipped ${counted(skipped, "file")} that you already have.`,
    ...renamed
      .slice(0, MOST_NAMED)
      .map((path) => `The backup's ${nameOf(path)} differs from yours, so it was restored as ${nameOf(place(path))}.`),
    renamed.length > MOST_NAMED && `${renamed.length - MOST_NAMED} more were renamed in the same way.`,
    kindsAmong("Also restored", taken),
    kindsAmong("Not restored, since you have your own here", declined),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Where each file of the backup is, or will be. */
function placeFiles({ library }: Tools, levels: Level[], files: Backup["files"]): Map<string, string> {
  const starters = new Map(levels.map((level) => [pathOfLevel(level), level.starter]));
  const own = library.paths();
  const taken = new Set([...own, ...starters.keys(), ...files.map(([path]) => path)]);
  starters.set(FIRST_MATCH.program, starter);
  const placeOf = (path: string, text: string): string => {
    const ours = library.text(path);
    if (ours === undefined || ours === text || ours === starters.get(path)) return path;
    // An earlier restoring may have brought it in already.
    const twin = own.find((other) => library.text(other) === text) ?? freePath(nameOf(path), taken);
    taken.add(twin);
    return twin;
  };
  return new Map(files.map(([path, text]) => [path, placeOf(path, text)]));
}

function relocated(key: string, value: string, place: Place): string {
  if (key === MATCH_KEY) return JSON.stringify(moved(parseMatch(value), place));
  return key === RIVALS_KEY ? value.split("\n").map(place).join("\n") : value;
}

function givesWay(key: string, ours: string | null, theirs: string): boolean {
  if (ours === null) return true;
  if (key === MATCH_KEY) return JSON.stringify(parseMatch(ours)) === JSON.stringify(FIRST_MATCH);
  if (key.startsWith(PROGRESS_KEY)) return progressIn(theirs) > progressIn(ours);
  // The shorter solution is the better.
  return key.startsWith("solved:") && Number(theirs) > 0 && Number(theirs) < Number(ours);
}

function kindsAmong(heading: string, keys: Backup["keys"]): string {
  const kinds = Object.entries(KINDS).filter(([start]) => keys.some(([key]) => key.startsWith(start)));
  return kinds.length > 0 ? `${heading}: ${kinds.map(([, words]) => words).join(", ")}.` : "";
}
