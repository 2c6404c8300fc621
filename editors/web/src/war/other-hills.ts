// Says what becomes of opponents that do not belong on the hill of the battle.

import type { Opponent } from "../../../core/src/protocol";
import { Turns } from "../events";
import type { Tools } from "../game";
import { byId, onPress } from "../page";
import { BUNDLED, isOwn, nameOf } from "../paths";
import { onThisHill } from "./match";

/** A text that says nothing of hills is read for this one, and suits any. */
const USUAL_HILL = "94";

/** A sentence for each bundled opponent that this hill lacks. */
export function standIns(chosen: string[], bundled: Opponent[], hill: string): string[] {
  return chosen.flatMap((path) => {
    const [standIn] = onThisHill([path], bundled);
    if (!path.startsWith(BUNDLED) || nameOf(standIn ?? "") === nameOf(path)) return [];
    const outcome = standIn ? `${nameOf(standIn)} takes its place` : "it is left out";
    return `${nameOf(path)} is not made for hill ${hill}, so ${outcome}.`;
  });
}

/** Those of the visitor's files that are written for another hill, each with that hill. */
export async function strangers(
  { library, editors, server }: Tools,
  paths: string[],
  present: string,
  refused: string[],
): Promise<{ path: string; hill: string }[]> {
  const found = paths.filter(isOwn).map(async (path) => {
    const text = library.text(path) ?? "";
    const named = /^;redcode-(\S+)/im.exec(text)?.[1];
    // Opening a file sets the server to work on it, so only those that may be strangers are opened.
    if (!refused.includes(path) && (named ? named === present : !/^;assert/im.test(text))) return [];
    editors.open(path);
    const { current: hill } = await server.ask("corelab/hills", path, {});
    const isChosen = named !== undefined || hill !== USUAL_HILL || refused.includes(path);
    return isChosen && hill !== present ? [{ path, hill }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Names the battle's opponents that are written for other hills, and offers the hill of the first. */
export function offerOpponentsHill(tools: Tools, present: () => string, choose: (hill: string) => Promise<void>): void {
  const { run, library } = tools;
  const banner = byId("other-hill", HTMLElement);
  const turns = new Turns();
  let described = "";
  run.onStart.listen(() => {
    [banner.hidden, described] = [true, ""];
    turns.next();
  });
  run.onChange.listen(async () => {
    const { isLive, problem, launch } = run;
    const opponents = launch && isOwn(launch.program) ? [...new Set(launch.opponents)].filter(isOwn) : [];
    // A run changes at each frame, and these seldom do.
    const state = JSON.stringify([isLive, problem, opponents.map((path) => library.text(path))]);
    if (state === described) return;
    described = state;
    const signal = turns.next();
    const refused = opponents.filter((path) => problem?.startsWith(`${nameOf(path)}:`));
    const found = await strangers(tools, opponents, present(), refused);
    if (signal.aborted) return;
    const sentences = found.map(({ path, hill }) => {
      const fate = refused.includes(path) ? "It cannot start on" : isLive && "Here it plays by the rules of";
      return `${nameOf(path)} is written for hill ${hill}.${fate ? ` ${fate} hill ${present()}.` : ""}`;
    });
    byId("other-hill-text", HTMLElement).textContent = sentences.join("\n");
    const first = found.find(({ path }) => refused.includes(path)) ?? found[0];
    onPress("go-to-hill", () => first && choose(first.hill));
    banner.hidden = !first;
  });
}
