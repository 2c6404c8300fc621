import type { Cell, Place } from "../../../core/src/protocol";
import { html, withAttributes } from "../dom";
import { grouped } from "../wording";

export interface CellActions {
  move(cells: number): void;
  openSource(): Promise<void>;
  toggleWatchpoint(): Promise<void>;
  close(): void;
}

/** What is known of a cell. For a mouse it names the clicks, and for a finger it has buttons. */
export class CellCard {
  readonly root: HTMLElement;
  private readonly facts = withAttributes(html("div", ""), { role: "status" });
  private readonly hint = html("div", "hint");
  // They outlast each new picture, or a tap on one would be lost while the round plays.
  private readonly source = html("button", "", "Go to its source");
  private readonly watch = html("button", "");

  constructor(actions: CellActions) {
    const sign = (text: string, name: string): HTMLElement =>
      withAttributes(html("button", "sign", text), { "aria-label": name });
    const [before, after, close] = [sign("‹", "The cell before"), sign("›", "The cell after"), sign("✕", "Close")];
    before.onclick = actions.move.bind(actions, -1);
    after.onclick = actions.move.bind(actions, 1);
    close.onclick = actions.close.bind(actions);
    this.source.onclick = actions.openSource.bind(actions);
    this.watch.onclick = actions.toggleWatchpoint.bind(actions);
    close.classList.add("close");
    const buttons = html("div", "actions", before, after, this.source, this.watch);
    this.root = withAttributes(html("div", "tooltip", buttons, close, this.facts, this.hint), { hidden: "" });
  }

  show(cell: Cell, isWatched: boolean, isTapped: boolean): void {
    const { address, label, instruction, source, writer } = cell;
    const facts = [
      source && `${writer ? "Copy of" : "Loaded from"} ${shortly(source)}`,
      writer &&
        `Written by ${writer.name} at cycle ${grouped(writer.cycle)}${writer.source ? `, from ${shortly(writer.source)}` : ""}`,
    ];
    this.facts.replaceChildren(
      html("div", "instruction", `${address}${label ? ` (${label})` : ""}: ${instruction}`),
      ...facts.flatMap((fact) => (fact ? html("div", "", fact) : [])),
    );
    const watch = isWatched ? "stop watching" : "stop on writes";
    this.hint.textContent = `${placeToOpen(cell) ? "Click for the source · " : ""}Right-click to ${watch}`;
    const offer = isWatched ? "Stop watching" : "Watch for writes";
    if (this.watch.textContent !== offer) this.watch.textContent = offer;
    this.source.disabled = !placeToOpen(cell);
    this.root.classList.toggle("tapped", isTapped);
    this.root.hidden = false;
  }
}

/** A cell with no source of its own leads to the line that wrote it. */
export function placeToOpen(cell: Cell): Place | undefined {
  return cell.source ?? cell.writer?.source ?? undefined;
}

function shortly({ path, line }: Place): string {
  return `${path.replace(/^.*[/\\]/, "")}:${line}`;
}
