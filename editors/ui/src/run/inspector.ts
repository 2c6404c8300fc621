import type { Cell, Place } from "../../../core/src/protocol";
import { html, withAttributes } from "../dom";
import { latestOnly } from "../latest-only";
import { grouped } from "../wording";
import type { Grid } from "./grid";
import type { Ask, CoreView, RunHost } from "./host";

const MARGIN = 8;
const POINTER_CLEARANCE = 16;

/** Pointing at the core: a cell's tooltip, the way to its source, and its watchpoint. */
export class Inspector {
  /** The cell under the pointer, or the one that the arrow keys chose. */
  address: number | undefined;
  private drawn: { view: CoreView; grid: Grid } | undefined;
  readonly tooltip = withAttributes(html("div", "tooltip"), { role: "status", hidden: "" });
  private readonly describe = latestOnly(async (address: number) => {
    const cell = await this.ask("corelab/cell", { address });
    if (cell && this.address !== undefined) this.showTooltip(cell);
  });

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly host: RunHost,
    private readonly ask: Ask,
    private readonly redraw: () => void,
  ) {
    canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) => {
      this.choose(this.drawn?.grid.addressAt(offsetX * devicePixelRatio, offsetY * devicePixelRatio));
    };
    canvas.onpointerleave = () => {
      this.choose(undefined);
    };
    // The focus may go to the editor while the pointer may still rest on a cell.
    canvas.onblur = () => {
      if (!canvas.matches(":hover")) this.choose(undefined);
    };
    canvas.onclick = (event) => (event.shiftKey ? this.toggleWatchpoint() : this.openSource());
    canvas.oncontextmenu = (event) => {
      event.preventDefault();
      void this.toggleWatchpoint();
    };
    canvas.onkeydown = this.press.bind(this);
  }

  /** Takes what is now on the canvas, or nothing if the adapter cannot be asked about it. */
  follow(drawn: { view: CoreView; grid: Grid } | undefined): void {
    this.drawn = drawn;
    if (!drawn || (this.address ?? 0) >= drawn.grid.size) this.choose(undefined);
    else if (this.address !== undefined) this.describe(this.address);
  }

  private choose(address: number | undefined): void {
    if (address === this.address) return;
    this.address = address;
    if (address === undefined) this.tooltip.hidden = true;
    this.redraw();
  }

  private press(event: KeyboardEvent): void {
    if (!this.drawn || event.ctrlKey || event.metaKey || event.altKey) return;
    const { columns, size } = this.drawn.grid;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (move !== undefined) this.choose(this.address === undefined ? 0 : (this.address + move + size) % size);
    else if (event.key === "Enter") void this.openSource();
    else if (event.key === "w") void this.toggleWatchpoint();
    // An arrow would also scroll the page that the view is on.
    if (move !== undefined) event.preventDefault();
  }

  private async openSource(): Promise<void> {
    if (this.address === undefined) return;
    const cell = await this.ask("corelab/cell", { address: this.address });
    const place = cell && placeToOpen(cell);
    if (place) this.host.openSource(place);
  }

  private async toggleWatchpoint(): Promise<void> {
    if (this.address === undefined) return;
    await this.ask("corelab/watch", { address: this.address, access: this.isWatched(this.address) ? "none" : "write" });
  }

  private isWatched(address: number): boolean {
    return this.drawn?.view.watched.includes(address) ?? false;
  }

  private showTooltip(cell: Cell): void {
    const { address, label, instruction, source, writer } = cell;
    const watch = this.isWatched(address) ? "Right-click to stop watching" : "Right-click to stop on writes";
    const facts = [
      source && `${writer ? "Copy of" : "Loaded from"} ${shortly(source)}`,
      writer &&
        `Written by ${writer.name} at cycle ${grouped(writer.cycle)}${writer.source ? `, from ${shortly(writer.source)}` : ""}`,
    ];
    this.tooltip.replaceChildren(
      html("div", "instruction", `${address}${label ? ` (${label})` : ""}: ${instruction}`),
      ...facts.flatMap((fact) => (fact ? html("div", "", fact) : [])),
      html("div", "hint", placeToOpen(cell) ? `Click for the source · ${watch}` : watch),
    );
    this.tooltip.hidden = false;
    this.placeTooltip(address);
  }

  private placeTooltip(address: number): void {
    const root = this.tooltip.offsetParent;
    if (!this.drawn || !root) return;
    const { grid } = this.drawn;
    const [x, y] = grid.cornerOf(address);
    const [canvas, room] = [this.canvas.getBoundingClientRect(), root.getBoundingClientRect()];
    const left = Math.min(canvas.left + x / devicePixelRatio, room.right - this.tooltip.offsetWidth - MARGIN);
    const top = Math.min(
      canvas.top + (y + grid.cellHeight) / devicePixelRatio + POINTER_CLEARANCE,
      room.bottom - this.tooltip.offsetHeight,
    );
    Object.assign(this.tooltip.style, { left: `${Math.max(MARGIN, left - room.left)}px`, top: `${top - room.top}px` });
  }
}

/** A cell with no source of its own leads to the line that wrote it. */
function placeToOpen(cell: Cell): Place | undefined {
  return cell.source ?? cell.writer?.source ?? undefined;
}

function shortly({ path, line }: Place): string {
  return `${path.replace(/^.*[/\\]/, "")}:${line}`;
}
