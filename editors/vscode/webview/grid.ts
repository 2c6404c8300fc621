const LARGEST_CELL = 48;

/** Where each cell of the core lies on a canvas, in the canvas's pixels. */
export class Grid {
  readonly side: number;
  readonly columns: number;
  readonly rows: number;
  readonly left: number;

  constructor(
    readonly size: number,
    width: number,
    height: number,
  ) {
    const fits = (side: number): boolean => Math.floor(width / side) * Math.floor(height / side) >= size;
    // Whole pixels keep the cells alike. Only a core with more cells than pixels gets fractions.
    let side = LARGEST_CELL;
    while (!fits(side) && side > 0.1) side = side > 1 ? side - 1 : side * 0.9;
    this.side = side;

    // Rows of a round length make addresses easy to find.
    const most = Math.max(1, Math.floor(width / side));
    const round = most - (most % 10);
    this.columns = round * Math.floor(height / side) >= size ? round : most;
    this.rows = Math.ceil(size / this.columns);
    this.left = Math.floor((width - this.columns * side) / 2);
  }

  cornerOf(address: number): [x: number, y: number] {
    return [this.left + (address % this.columns) * this.side, Math.floor(address / this.columns) * this.side];
  }

  addressAt(x: number, y: number): number | undefined {
    const column = Math.floor((x - this.left) / this.side);
    const address = Math.floor(y / this.side) * this.columns + column;
    return column >= 0 && column < this.columns && address >= 0 && address < this.size ? address : undefined;
  }
}
