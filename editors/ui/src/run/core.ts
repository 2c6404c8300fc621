import type { CoreView } from "./host";
import { contextOf, freshContext, html, withAttributes } from "../dom";
import { Grid } from "./grid";
import { css, type Palette } from "./palette";

/** Outlines round a cell, as SVG paths that reach `r` from its centre. */
const MARKS = {
  next: (r: number) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  death: (r: number) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  watched: (r: number) => `m${-r} 0l${r} ${-r}l${r} ${r}l${-r} ${r}z`,
  chosen: (r: number) => `m${-0.8 * r} ${-0.8 * r}h${1.6 * r}v${1.6 * r}h${-1.6 * r}z`,
};

export class CorePicture {
  readonly canvas = withAttributes(html("canvas", "core only-core"), {
    tabindex: 0,
    role: "img",
    "aria-label": "The core. Arrow keys choose a cell, Enter goes to its source, and W watches it.",
  });
  /** One pixel for each cell, to be scaled up in one go. That keeps the largest cores smooth. */
  private readonly miniature = html("canvas", "");

  draw(view: CoreView, palette: Palette, chosen?: number): Grid {
    const context = freshContext(this.canvas);
    const grid = new Grid(view.core.size, this.canvas, Math.round(6 * devicePixelRatio));
    const gap = grid.cellWidth >= 4 * devicePixelRatio ? Math.ceil(grid.cellWidth / 16) : 0;
    this.drawCells(context, grid, view.core.cells, palette);
    if (gap > 0) cutGaps(context, grid, gap);

    const [width, height] = [grid.cellWidth - gap, grid.cellHeight - gap];
    const inset = Math.floor(width / 4);
    context.fillStyle = css(palette.ink);
    for (const address of view.core.markers.flat()) {
      const [x, y] = grid.cornerOf(address);
      context.fillRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset);
    }

    const mark = (address: number, shape: keyof typeof MARKS): void => {
      const [x, y] = grid.cornerOf(address);
      const path = new Path2D(`M${x + width / 2} ${y + height / 2}${MARKS[shape](width / 2 + 4 * devicePixelRatio)}`);
      // A rim of the background keeps the shape visible on any cell.
      stroke(context, path, css(palette.paper), 4);
      stroke(context, path, css(palette.ink), 1.5);
    };
    for (const { address, processes } of view.threads) mark(address, processes > 0 ? "next" : "death");
    for (const address of view.watched) mark(address, "watched");
    if (chosen !== undefined) mark(chosen, "chosen");
    return grid;
  }

  private drawCells(context: CanvasRenderingContext2D, grid: Grid, base64: string, palette: Palette): void {
    const cells = atob(base64);
    const image = new ImageData(grid.columns, grid.rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let address = 0; address < cells.length; address++) {
      pixels[address] = palette.pixels[cells.charCodeAt(address)] ?? 0;
    }
    Object.assign(this.miniature, { width: grid.columns, height: grid.rows });
    contextOf(this.miniature).putImageData(image, 0, 0);
    context.imageSmoothingEnabled = grid.cellWidth < 1;
    context.drawImage(this.miniature, grid.left, grid.top, grid.columns * grid.cellWidth, grid.rows * grid.cellHeight);
  }
}

function cutGaps(context: CanvasRenderingContext2D, grid: Grid, gap: number): void {
  const { width, height } = context.canvas;
  for (let column = 1; column <= grid.columns; column++)
    context.clearRect(grid.left + column * grid.cellWidth - gap, 0, gap, height);
  for (let row = 1; row <= grid.rows; row++) context.clearRect(0, grid.top + row * grid.cellHeight - gap, width, gap);
}

function stroke(context: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width * devicePixelRatio;
  context.stroke(path);
}
