// Says what becomes of opponents that do not belong on the hill of the battle.

import type { Opponent } from "../../../core/src/protocol";
import { Turns } from "../events";
import type { Tools } from "../game";
import { byId, onPress } from "../page";
import { BUNDLED, isOwn, nameOf } from "../paths";
import { onThisHill } from "./match";

/** A sentence for each bundled opponent that this hill lacks. */
export function standIns(chosen: string[], bundled: Opponent[], hill: string): string[] {
  return chosen.flatMap((path) => {
    const [standIn] = onThisHill([path], bundled);
    if (!path.startsWith(BUNDLED) || nameOf(standIn ?? "") === nameOf(path)) return [];
    const outcome = standIn ? `${nameOf(standIn)} plays instead` : "it is left out";
    return `${nameOf(path)} is not made for hill ${hill}, so ${outcome}.`;
  });
}

/** Names the battle's opponents that are written for other hills, and offers the hill of the first. */
export function offerOpponentsHill(tools: Tools, present: () => string, choose: (hill: string) => Promise<void>): void {
  const { core, run, library } = tools;
  const banner = byId("other-hill", HTMLElement);
  const turns = new Turns();
  let described = "";
  run.onStart.listen(() => {
    [banner.hidden, described] = [true, ""];
    turns.next();
  });
  run.onChange.listen(async () => {
    const { isLive, problem, launch } = run;
    const opponents =
      launch && isOwn(launch.program)
        ? (launch.opponents ?? []).filter((path) => isOwn(path) && library.text(path) !== undefined)
        : [];
    // A run changes at each frame, and these seldom do.
    const state = JSON.stringify([isLive, problem, opponents.map((path) => library.text(path))]);
    if (state === described) return;
    described = state;
    const signal = turns.next();
    const strangers = opponents.length > 0 ? await core.ask("corelab/strangers", { opponents, hill: present() }) : [];
    if (signal.aborted) return;
    const found = strangers.flatMap(({ path, writtenFor: hill, refusal }) => (hill ? { path, hill, refusal } : []));
    const sentences = found.map(({ path, hill, refusal }) => {
      const fate = refusal ? "It cannot start on" : isLive && "Here it plays by the rules of";
      return `${nameOf(path)} is written for hill ${hill}.${fate ? ` ${fate} hill ${present()}.` : ""}`;
    });
    byId("other-hill-text", HTMLElement).textContent = sentences.join("\n");
    const first = found.find(({ refusal }) => refusal) ?? found[0];
    onPress("go-to-hill", () => first && choose(first.hill));
    banner.hidden = !first;
  });
}
