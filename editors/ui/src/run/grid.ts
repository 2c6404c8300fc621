const LARGEST_CELL = 48;
const TALLEST_SHAPE = 4 / 3;
/** In pixels. Without it, cells of a pixel or two could not grow at all. */
const MOST_STRETCH_OF_SMALL_CELLS = 2;

/** Where each cell of the core lies on a canvas, in the canvas's pixels. */
export class Grid {
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly columns: number;
  readonly rows: number;
  readonly left: number;
  readonly top: number;

  /** `margin` leaves room for the marks round the outermost cells. */
  constructor(
    readonly size: number,
    canvas: { width: number; height: number },
    margin: number,
  ) {
    const [width, height] = [Math.max(1, canvas.width - 2 * margin), Math.max(1, canvas.height - 2 * margin)];
    const fits = (side: number): boolean => Math.floor(width / side) * Math.floor(height / side) >= size;
    // Whole pixels keep the cells alike. Only a core with more cells than pixels gets fractions.
    let side = LARGEST_CELL;
    while (!fits(side)) side = side > 1 ? side - 1 : side * 0.9;

    // Rows of a round length make addresses easy to find.
    const most = Math.floor(width / side);
    const round = most - (most % 10);
    this.columns = round * Math.floor(height / side) >= size ? round : most;
    this.rows = Math.ceil(size / this.columns);
    this.cellWidth = side;
    const tallest = Math.max(side * TALLEST_SHAPE, side + MOST_STRETCH_OF_SMALL_CELLS);
    this.cellHeight = Math.max(side, Math.floor(Math.min(height / this.rows, tallest)));
    this.left = Math.floor((canvas.width - this.columns * side) / 2);
    this.top = margin;
  }

  cornerOf(address: number): [x: number, y: number] {
    return [
      this.left + (address % this.columns) * this.cellWidth,
      this.top + Math.floor(address / this.columns) * this.cellHeight,
    ];
  }

  addressAt(x: number, y: number): number | undefined {
    const column = Math.floor((x - this.left) / this.cellWidth);
    const address = Math.floor((y - this.top) / this.cellHeight) * this.columns + column;
    return column >= 0 && column < this.columns && address >= 0 && address < this.size ? address : undefined;
  }
}
