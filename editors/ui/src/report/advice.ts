// What the searches have found: edits to take, and what each line is worth.

import type { Advice, Concern, FoundEdits, Hunk, OfferedChange, WorthOfLines } from "../../../core/src/protocol";
import { html, withAttributes } from "../dom";
import { signed } from "../wording";
import type { Buttons } from "./buttons";
import { section } from "./parts";

const STANDINGS = { open: "", taken: "Taken", blocked: "It cannot be taken, because you have edited its lines" };
const OLD = "These figures are out of date: the warrior, its hill or its opponents have changed since the search.";
const LONG_SEARCH_SECONDS = 120;
/** A longer diff is folded, so that a part does not push the other changes out of view. */
const MOST_LINES_SHOWN = 8;

export class AdviceView {
  private readonly progress = withAttributes(html("progress", ""), { max: 100, "aria-label": "The search" });
  private readonly detail = html("span", "");
  private readonly search: HTMLElement;
  private readonly results = withAttributes(html("div", ""), { "aria-live": "polite" });
  readonly element: HTMLElement;
  private edits: FoundEdits | null = null;
  private concern: Concern | undefined;
  private drawn = "";

  constructor(private readonly buttons: Buttons) {
    const stop = buttons.plain("Stop the search", { type: "advice", command: "corelab.stopSearch" });
    this.search = withAttributes(html("p", "search", this.progress, this.detail, stop), { hidden: "" });
    this.element = html("div", "advice", this.search, this.results);
  }

  show(advice: Advice | null): void {
    const { search = null, failure = null, edits = null, worth = null } = advice ?? {};
    const hasBegun = search !== null && this.search.hidden;
    this.search.hidden = search === null;
    this.progress.value = search?.percentage ?? 0;
    this.detail.textContent = search?.detail ?? "";
    if (hasBegun) this.search.scrollIntoView({ block: "nearest" });
    // Progress comes many times, and must not replace a button that is being pressed.
    const drawn = JSON.stringify([failure, edits, worth]);
    if (drawn === this.drawn) return;
    const unfolded = [...this.results.querySelectorAll("details")].map(({ open }) => open);
    const hadFocus = this.results.contains(document.activeElement);
    [this.drawn, this.edits] = [drawn, edits];
    this.results.replaceChildren(
      failure ? html("p", "failure", ...this.buttons.sentence(failure)) : "",
      edits ? this.drawEdits(edits) : "",
      worth ? this.drawWorth(worth) : "",
    );
    this.results.querySelectorAll("details").forEach((details, index) => (details.open = unfolded[index] ?? false));
    this.mark();
    if (hadFocus) this.results.querySelector<HTMLElement>("button.take, .changes > li")?.focus({ preventScroll: true });
  }

  /** For a finding. It leads to the edit that mends it, and searches for one if none is known. */
  mendButton(concern: Concern): HTMLElement {
    const button = html("button", "link mend", "Find an edit that mends this");
    button.onclick = () => {
      this.concern = concern;
      const known = this.edits?.isOld ? undefined : this.mark();
      known?.focus();
      if (!known) this.buttons.act({ type: "advice", command: "corelab.improve", options: { concern } });
    };
    return button;
  }

  /** Marks the changes that help with the chosen finding, and returns the first that is still to be taken. */
  private mark(): HTMLElement | undefined {
    const items = [...this.results.querySelectorAll<HTMLElement>(".changes > li")];
    const helps = this.edits?.changes.map(({ mends }) => mends.some((concern) => concern === this.concern)) ?? [];
    items.forEach((item, index) => item.classList.toggle("mends", helps[index] ?? false));
    return items.find((_, index) => helps[index] && this.edits?.changes[index]?.standing === "open");
  }

  private drawEdits({ heading, verdict, basis, isOld, changes, canTakeAll }: FoundEdits): HTMLElement {
    const { buttons } = this;
    const again = buttons.plain("Search again", { type: "advice", command: "corelab.improve", options: {} });
    const takeAll = buttons.plain("Take all", { type: "advice", command: "corelab.takeChanges", options: {} }, "take");
    const options = { seconds: LONG_SEARCH_SECONDS };
    const longer = buttons.plain("Search for two minutes", { type: "advice", command: "corelab.improve", options });
    return section(
      "edits",
      heading,
      "",
      isOld ? html("p", "", html("strong", "", `${OLD} `), again) : "",
      html("p", "verdict", verdict, " ", canTakeAll ? takeAll : "", changes.length === 0 ? longer : ""),
      html(
        "p",
        "note",
        basis,
        changes.length > 1 ? " The number beside a change is how many points you would lose by leaving it out." : "",
      ),
      html("ol", "changes", ...changes.map(this.drawChange.bind(this))),
    );
  }

  private drawChange({ title, gain, effect, hunks, standing, canBeTaken }: OfferedChange, change: number): HTMLElement {
    const take = this.buttons.plain(
      "Take",
      { type: "advice", command: "corelab.takeChanges", options: { change } },
      "take",
    );
    take.ariaLabel = `Take: ${title.replaceAll("`", "")}`;
    const name = title.split("`").map((part, index) => (index % 2 === 0 ? part : html("code", "", part)));
    const lines = hunks.flatMap((hunk) => this.drawHunk(hunk, standing === "open"));
    const diff = html("div", "diff", ...lines);
    const item = html(
      "li",
      standing,
      html(
        "p",
        "heading",
        html("span", "tag", signed(gain)),
        html("strong", "", ...name),
        canBeTaken ? take : html("span", "note", STANDINGS[standing]),
      ),
      html("p", "", effect),
      lines.length > MOST_LINES_SHOWN
        ? html("details", "", html("summary", "", `Show its ${lines.length} lines`), diff)
        : diff,
    );
    return withAttributes(item, { tabindex: -1 });
  }

  private drawHunk({ line, old, new: fresh }: Hunk, hasPlace: boolean): HTMLElement[] {
    const rows = (tag: "del" | "ins", sign: string, text: string): HTMLElement[] =>
      text === ""
        ? []
        : text.split("\n").map((code) => html(tag, "", html("span", "place"), html("span", "", `${sign} ${code}`)));
    const all = [...rows("del", "−", old), ...rows("ins", "+", fresh)];
    if (hasPlace) all[0]?.firstChild?.appendChild(this.buttons.line(line, String(line)));
    return all;
  }

  private drawWorth({ basis, isOld, lines }: WorthOfLines): HTMLElement {
    const again = this.buttons.plain("Measure again", { type: "advice", command: "corelab.measureLines" });
    const rows = lines.map(({ line, code, phrase }) =>
      html(
        "tr",
        "",
        ...[isOld ? String(line) : this.buttons.line(line, String(line)), html("code", "", code), phrase].map((cell) =>
          html("td", "", cell),
        ),
      ),
    );
    return section(
      "worth",
      "What each line is worth",
      basis,
      isOld ? html("p", "", html("strong", "", `${OLD} `), again) : html("table", "", html("tbody", "", ...rows)),
    );
  }
}
