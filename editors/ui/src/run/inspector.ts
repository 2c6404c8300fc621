import { latestOnly } from "../latest-only";
import { CellCard, placeToOpen } from "./cell-card";
import type { Grid } from "./grid";
import type { Ask, CoreView, RunHost } from "./host";

const MARGIN = 8;
const POINTER_CLEARANCE = 16;

/** Pointing at the core, or tapping it: a cell's card, the way to its source, and its watchpoint. */
export class Inspector {
  /** The cell under the pointer, or the one that a tap or the arrow keys chose. */
  address: number | undefined;
  private drawn: { view: CoreView; grid: Grid } | undefined;
  /** A finger cannot hover, so the cell that it chose stays chosen. */
  private isTouch = false;
  private readonly card = new CellCard({
    move: this.move.bind(this),
    openSource: this.openSource.bind(this),
    toggleWatchpoint: this.toggleWatchpoint.bind(this),
    close: this.choose.bind(this, undefined),
  });
  readonly tooltip = this.card.root;
  private readonly describe = latestOnly(async (address: number) => {
    const cell = await this.ask("corelab/cell", { address });
    if (!cell || this.address === undefined) return;
    this.card.show(cell, this.isWatched(address), this.isTouch);
    this.placeTooltip(address);
  });

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly host: RunHost,
    private readonly ask: Ask,
    private readonly redraw: () => void,
  ) {
    const point = ({ offsetX, offsetY }: MouseEvent): void => {
      this.choose(this.drawn?.grid.addressAt(offsetX * devicePixelRatio, offsetY * devicePixelRatio));
    };
    // A finger that comes down may only be scrolling.
    canvas.onpointermove = canvas.onpointerdown = (event) => {
      this.isTouch = event.pointerType !== "mouse";
      if (!this.isTouch) point(event);
    };
    canvas.onpointerleave = () => {
      if (!this.isTouch) this.choose(undefined);
    };
    // The focus may go to the editor while the pointer may still rest on a cell.
    canvas.onblur = () => {
      if (!this.isTouch && !canvas.matches(":hover")) this.choose(undefined);
    };
    canvas.onclick = (event) => {
      if (this.isTouch) point(event);
      else void (event.shiftKey ? this.toggleWatchpoint() : this.openSource());
    };
    canvas.oncontextmenu = (event) => {
      event.preventDefault();
      if (this.isTouch) point(event);
      else void this.toggleWatchpoint();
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

  private move(cells: number): void {
    const size = this.drawn?.grid.size;
    if (size) this.choose(this.address === undefined ? 0 : (this.address + cells + size) % size);
  }

  private press(event: KeyboardEvent): void {
    if (!this.drawn || event.ctrlKey || event.metaKey || event.altKey) return;
    const { columns } = this.drawn.grid;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (move !== undefined) this.move(move);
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

  /** Under the cell, or over it where the view has no room there. */
  private placeTooltip(address: number): void {
    const root = this.tooltip.offsetParent;
    if (!this.drawn || !root) return;
    const { grid } = this.drawn;
    const [x, y] = grid.cornerOf(address);
    const [canvas, room] = [this.canvas.getBoundingClientRect(), root.getBoundingClientRect()];
    const { offsetWidth: width, offsetHeight: height } = this.tooltip;
    // The buttons stay under the finger from one cell to the next.
    const wanted = this.isTouch ? MARGIN : canvas.left - room.left + x / devicePixelRatio;
    const left = Math.max(MARGIN, Math.min(wanted, root.clientWidth - width - MARGIN));
    const cellTop = canvas.top - room.top + y / devicePixelRatio;
    const under = cellTop + grid.cellHeight / devicePixelRatio + POINTER_CLEARANCE;
    const top = under + height <= room.height ? under : Math.max(0, cellTop - POINTER_CLEARANCE - height);
    Object.assign(this.tooltip.style, { left: `${left}px`, top: `${top + root.scrollTop}px` });
  }
}
