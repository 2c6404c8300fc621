// Whom the warrior is scored against, and the words above the report that say so.

import { withCode } from "../../../ui/src/dom";
import type { LeftOut, Opponent } from "../../../core/src/protocol";
import { counted } from "../../../ui/src/wording";
import type { Tools } from "../game";
import { inWords } from "../notices";
import { byId } from "../page";
import { BUNDLED, isOwn, nameOf } from "../paths";
import { onThisHill } from "./match";
import { standIns } from "./other-hills";
import { storedRivals } from "./rivals";

const MOST_NAMED = 5;

export interface Subject {
  program: string;
  hill: string;
  bundled: Opponent[];
}

export interface Lineup {
  /** With none, it is the bundled set. */
  opponents: string[];
  /** About each choice that does not play as it was chosen. */
  remarks: string[];
  hasChoices: boolean;
}

export async function lineUp(tools: Tools, { program, hill, bundled }: Subject): Promise<Lineup> {
  const { store, library, core } = tools;
  const rivals = storedRivals(store).filter((path) => path.startsWith(BUNDLED) || library.text(path) !== undefined);
  const hasChoices = rivals.length > 0;
  if (!isOwn(program)) {
    const remarks = hasChoices ? ["To score this shared warrior against your own opponents, choose Edit a copy."] : [];
    return { opponents: [], remarks, hasChoices: false };
  }
  const chosen = onThisHill(rivals, bundled).filter((path) => path !== program);
  const strangers = chosen.some(isOwn)
    ? await core.ask("corelab/strangers", { opponents: chosen.filter(isOwn), hill })
    : [];
  const refused = strangers.filter(({ refusal }) => refusal).map(({ path }) => path);
  const remarks = [
    ...strangers.map(({ path, writtenFor, refusal }) =>
      refusal
        ? whyLeftOut({ file: path, reason: refusal }, writtenFor)
        : `${nameOf(path)} is written for hill ${writtenFor ?? ""}. Here it plays by the rules of hill ${hill}.`,
    ),
    ...standIns(rivals, bundled, hill),
    ...(rivals.includes(program) ? [`${nameOf(program)} is left out, since it is the one being scored.`] : []),
  ];
  return { opponents: chosen.filter((path) => !refused.includes(path)), remarks, hasChoices };
}

/** A report may leave out more, since its warrior can change the rules. */
export function without(lineup: Lineup, leftOut: LeftOut[]): Lineup {
  const opponents = lineup.opponents.filter((path) => !leftOut.some(({ file }) => file === path));
  return { ...lineup, opponents, remarks: [...lineup.remarks, ...leftOut.map((file) => whyLeftOut(file))] };
}

function whyLeftOut({ file, reason }: LeftOut, hill?: string | null): string {
  return `${nameOf(file)} is left out${hill ? `, since it is written for hill ${hill}` : ""}. ${inWords(reason)}`;
}

export function drawLineup({ opponents, remarks, hasChoices }: Lineup, { bundled, hill }: Subject): void {
  const names = opponents.map(nameOf);
  if (names.length > MOST_NAMED) names.push(counted(names.splice(MOST_NAMED - 1).length, "other"));
  const whom = new Intl.ListFormat("en-GB").format(names) || `the ${counted(bundled.length, "bundled opponent")}`;
  byId("rivals-text", HTMLElement).textContent = `Scoring against ${whom}, on hill ${hill}.`;
  byId("use-bundled", HTMLElement).hidden = !hasChoices;
  byId("rivals", HTMLElement).hidden = false;
  byId("left-out", HTMLElement).hidden = remarks.length === 0;
  byId("left-out-text", HTMLElement).replaceChildren(...withCode(remarks.join("\n")));
}
