import type { CoreView } from "../src/protocol";
import { contextOf, freshContext } from "./dom";
import { Grid } from "./grid";
import { css, type Palette } from "./palette";

/** One pixel for each cell, to be scaled up in one go. That keeps the largest cores smooth. */
const miniature = document.createElement("canvas");

export function drawCore(canvas: HTMLCanvasElement, view: CoreView, palette: Palette, chosen?: number): Grid {
  const context = freshContext(canvas);
  const grid = new Grid(view.core.size, canvas.width, canvas.height);
  const gap = grid.side >= 4 * devicePixelRatio ? Math.ceil(grid.side / 16) : 0;
  drawCells(context, grid, view.core.cells, palette);
  if (gap > 0) cutGaps(context, grid, gap);

  const side = grid.side - gap;
  const inset = Math.floor(side / 4);
  context.fillStyle = css(palette.ink);
  for (const address of view.core.markers.flat()) {
    const [x, y] = grid.cornerOf(address);
    context.fillRect(x + inset, y + inset, side - 2 * inset, side - 2 * inset);
  }

  const radius = side / 2 + 4 * devicePixelRatio;
  const outline = (address: number, colour: string, trace: (x: number, y: number) => void): void => {
    const [x, y] = grid.cornerOf(address);
    context.beginPath();
    trace(x + side / 2, y + side / 2);
    context.closePath();
    // A rim of the background keeps the shape visible on any cell.
    stroke(context, css(palette.paper), 4);
    stroke(context, colour, 1.5);
  };
  for (const { address, processes } of view.threads) {
    if (address === null) continue;
    outline(address, css(palette.ink), (x, y) => {
      if (processes > 0) context.arc(x, y, radius, 0, 2 * Math.PI);
      else traceCross(context, x, y, radius);
    });
  }
  for (const address of view.watched) {
    outline(address, css(palette.ink), (x, y) => {
      context.moveTo(x - radius, y);
      context.lineTo(x, y - radius);
      context.lineTo(x + radius, y);
      context.lineTo(x, y + radius);
    });
  }
  if (chosen !== undefined) {
    outline(chosen, css(palette.ink), (x, y) => {
      context.rect(x - side / 2 - 2, y - side / 2 - 2, side + 4, side + 4);
    });
  }
  return grid;
}

function drawCells(context: CanvasRenderingContext2D, grid: Grid, base64: string, palette: Palette): void {
  const cells = atob(base64);
  const image = new ImageData(grid.columns, grid.rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let address = 0; address < cells.length; address++) {
    pixels[address] = palette.pixels[cells.charCodeAt(address)] ?? 0;
  }
  Object.assign(miniature, { width: grid.columns, height: grid.rows });
  contextOf(miniature).putImageData(image, 0, 0);
  context.imageSmoothingEnabled = grid.side < 1;
  context.drawImage(miniature, grid.left, 0, grid.columns * grid.side, grid.rows * grid.side);
}

function cutGaps(context: CanvasRenderingContext2D, { left, side, columns, rows }: Grid, gap: number): void {
  for (let column = 1; column <= columns; column++) context.clearRect(left + column * side - gap, 0, gap, rows * side);
  for (let row = 1; row <= rows; row++) context.clearRect(left, row * side - gap, columns * side, gap);
}

function traceCross(context: CanvasRenderingContext2D, x: number, y: number, reach: number): void {
  for (const slope of [1, -1]) {
    context.moveTo(x - reach, y - reach * slope);
    context.lineTo(x + reach, y + reach * slope);
  }
}

function stroke(context: CanvasRenderingContext2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width * devicePixelRatio;
  context.stroke();
}
