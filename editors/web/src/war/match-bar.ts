import type { ListedHill, Opponent } from "../../../core/src/protocol";
import { byId, optionGroup } from "../page";
import { BUNDLED, isOwn, nameOf } from "../paths";
import type { Match } from "./match";

export interface Choices {
  hill: string;
  hills: ListedHill[];
  bundled: Opponent[];
  own: string[];
}

/** The controls that choose the warrior, its opponent, the hill and the round. */
export class MatchBar {
  private readonly warrior = byId("warrior", HTMLSelectElement);
  private readonly opponent = byId("opponent", HTMLSelectElement);
  private readonly hill = byId("hill", HTMLSelectElement);
  private readonly round = byId("round", HTMLInputElement);
  private readonly seed = byId("seed", HTMLInputElement);

  constructor(change: (change: Partial<Match>) => unknown, chooseHill: (hill: string) => unknown) {
    this.warrior.onchange = () => change({ program: this.warrior.value, rules: {} });
    this.opponent.onchange = () => change({ opponents: JSON.parse(this.opponent.value) as string[] });
    this.hill.onchange = () => chooseHill(this.hill.value);
    for (const input of [this.round, this.seed]) {
      input.onchange = () => input.reportValidity() && change({ [input.id]: input.valueAsNumber });
    }
  }

  draw({ program, opponents, round, seed }: Match, { hill, hills, bundled, own }: Choices): void {
    const shared = isOwn(program) ? [] : [new Option(nameOf(program), program)];
    const warriors = own.map((path) => new Option(nameOf(path), path));
    this.warrior.replaceChildren(...optionGroup("Shared with you", shared), ...optionGroup("Yours", warriors));
    this.warrior.value = program;

    const against = (label: string, paths: string[]): HTMLOptionElement => new Option(label, JSON.stringify(paths));
    const file = (path: string): HTMLOptionElement => against(nameOf(path), [path]);
    const isUnlisted = opponents.length > 1 || opponents.some((path) => !isOwn(path) && !path.startsWith(BUNDLED));
    const present = opponents.length > 1 ? `${opponents.length} at once` : nameOf(opponents[0] ?? "");
    this.opponent.replaceChildren(
      ...(isUnlisted ? [against(present, opponents)] : []),
      against("Nobody", []),
      ...optionGroup("Yours", own.map(file)),
      ...optionGroup(
        "Bundled",
        bundled.map(({ name, path }) => against(name, [path])),
      ),
    );
    this.opponent.value = JSON.stringify(opponents);

    // As a heading, the purpose shows in the open list alone, and on a phone too, which has no tooltips.
    const group = ({ name, summary, purpose }: ListedHill): HTMLElement[] =>
      optionGroup(purpose, [Object.assign(new Option(name), { title: `${purpose}\n${summary}`.trim() })]);
    this.hill.replaceChildren(...hills.flatMap(group));
    this.hill.value = hill;
    this.hill.title = this.hill.selectedOptions[0]?.title ?? "";
    this.hill.disabled = !isOwn(program);
    showNumber(this.round, round);
    showNumber(this.seed, seed);
  }
}

/** An old number does not replace one that is being typed. */
function showNumber(input: HTMLInputElement, number: number): void {
  const isNew = input.dataset.shown !== String(number);
  input.dataset.shown = String(number);
  if (isNew || input !== document.activeElement) input.valueAsNumber = number;
}
