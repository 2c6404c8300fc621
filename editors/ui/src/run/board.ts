import type { BoardView, Side } from "../../../core/src/protocol";
import { svg } from "../dom";

const SQUARE = 100;
const RULER = 44;
/** A smaller board is not blown up to fill the view. */
const LEAST_SQUARES_ACROSS = 7;

const WARP_LINES: Record<Side, string> = {
  top: "M-40-43h80",
  bottom: "M-40 43h80",
  left: "M-43-40v80",
  right: "M43-40v80",
};

/** Draws a grid puzzle, with its rows and columns numbered as its game does. */
export function drawBoard(
  root: SVGSVGElement,
  { rows, columns, origin, walls, targets, pieces, warps }: BoardView,
): void {
  const [width, height] = [columns * SQUARE, rows * SQUARE];
  const margin = RULER + Math.max(0, LEAST_SQUARES_ACROSS * SQUARE - width) / 2;
  root.setAttribute("viewBox", `${-margin} ${-RULER} ${width + 2 * margin} ${height + RULER + 4}`);
  root.setAttribute("preserveAspectRatio", "xMidYMin");
  const named = (squares: [row: number, column: number][]): string =>
    squares.map(([row, column]) => `${row + origin},${column + origin}`).join(" ");
  root.setAttribute("aria-label", `Pieces on ${named(pieces)}, targets on ${named(targets)}`);

  const count = (length: number): number[] => Array.from({ length }, (_, index) => index);
  const lines = [
    ...count(rows).map((row) => `M0 ${row * SQUARE}h${width}`),
    ...count(columns).map((column) => `M${column * SQUARE} 0v${height}`),
  ];
  const at = (
    [row, column]: [row: number, column: number],
    tag: "path" | "circle",
    attributes: Record<string, string | number>,
  ): SVGElement => svg(tag, { ...attributes, transform: `translate(${centreOf(column)} ${centreOf(row)})` });

  root.replaceChildren(
    svg("path", { class: "floor", d: `M0 0h${width}v${height}H0z${lines.join("")}` }),
    ...count(rows).map((row) => svg("text", { x: -RULER / 2, y: centreOf(row) }, String(row + origin))),
    ...count(columns).map((column) => svg("text", { x: centreOf(column), y: -RULER / 2 }, String(column + origin))),
    ...walls.map((square) => at(square, "path", { class: "wall", d: "M-50-50h100v100h-100z" })),
    ...warps.map(({ square, side }) => at(square, "path", { class: "warp", d: WARP_LINES[side] })),
    ...targets.map((square) => at(square, "circle", { class: "target", r: 32 })),
    ...pieces.map((square) => at(square, "circle", { class: "piece", r: 22 })),
  );
}

function centreOf(index: number): number {
  return (index + 0.5) * SQUARE;
}
