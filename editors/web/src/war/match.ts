import type { Launch, Opponent } from "../../../core/src/protocol";
import type { Start } from "../debug/run";
import { BUNDLED, nameOf, WARRIORS } from "../paths";
import type { Store } from "../storage";

export const MATCH_KEY = "match";

/** One round of a battle. */
export interface Match {
  program: string;
  opponents: string[];
  seed: number;
  round: number;
  /** Further launch fields, which came with a link or a lost round. */
  rules: Launch;
}

/** Launch fields that name a moment, and hold for one start only. */
export type Moment = Pick<Launch, "stopAt" | "stopAtStep" | "stopAtCause" | "scan" | "test" | "set" | "after">;

/** The first visit's round, which the starter wins. */
export const FIRST_MATCH: Match = {
  program: `${WARRIORS}scout.red`,
  opponents: [`${BUNDLED}94/nettle.red`],
  seed: 4000,
  round: 1,
  rules: {},
};

export function launchOf({ rules, ...fields }: Match): Start {
  return { ...rules, ...fields };
}

/** The match that some launch fields ask for, with what they leave out from `usual`, and their moment. */
export function fromLaunch(launch: Launch, usual: Match): [Match, Moment] {
  const fields = { ...usual.rules, program: usual.program, seed: usual.seed, round: 1, opponents: [], ...launch };
  const { program, opponents, seed, round, ...others } = fields as Omit<Match, "rules"> & Moment;
  const { stopAt, stopAtStep, stopAtCause, scan, test, set, after, ...rules } = others;
  return [
    { program, opponents, seed, round, rules },
    { stopAt, stopAtStep, stopAtCause, scan, test, set, after },
  ];
}

/** Each hill has its own bundled opponents. One that this hill lacks gives way to the first that it has. */
export function onThisHill(paths: string[], bundled: Opponent[]): string[] {
  const counterpart = (path: string): string[] => {
    const found = bundled.find((other) => nameOf(other.path) === nameOf(path)) ?? bundled[0];
    return found ? [found.path] : [];
  };
  return [...new Set(paths.flatMap((path) => (path.startsWith(BUNDLED) ? counterpart(path) : path)))];
}

/** The same match, with its files where `place` says that they now are. */
export function moved(match: Match, place: (path: string) => string): Match {
  return { ...match, program: place(match.program), opponents: match.opponents.map(place) };
}

export function storeMatch(store: Store, match: Match): void {
  store.set(MATCH_KEY, JSON.stringify(match));
}

export function storedMatch(store: Store): Match {
  return parseMatch(store.get(MATCH_KEY) ?? "");
}

/** A damaged one gives the first visit's. */
export function parseMatch(text: string): Match {
  try {
    const match = JSON.parse(text) as Match;
    const isWhole = [match.program, ...match.opponents].every((path) => typeof path === "string");
    return isWhole ? { ...FIRST_MATCH, ...match, rules: { ...match.rules } } : FIRST_MATCH;
  } catch {
    return FIRST_MATCH;
  }
}
