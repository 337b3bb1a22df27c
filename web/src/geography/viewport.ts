// Which part of a board is in sight. All lengths are in CSS pixels.

/** A cell is never drawn larger than this. */
const LARGEST_SCALE = 72;
/** From the middle of a cell to the far side of its neighbour. */
const CELLS_OF_MARGIN = 1.5;

export interface Point {
  x: number;
  y: number;
}

export interface Cell {
  row: number;
  column: number;
}

/** The size of a board, and of the canvas that shows it. */
export interface Frame {
  rows: number;
  columns: number;
  width: number;
  height: number;
}

export interface Viewport {
  /** The side of a cell. */
  scale: number;
  /** Where the board's top left corner is on the canvas. */
  origin: Point;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

function fittingScale({ rows, columns, width, height }: Frame): number {
  return Math.min(width / columns, height / rows, LARGEST_SCALE);
}

/** The nearest viewport that wastes no room: a side that fits is centred, and any other reaches both edges. */
export function confined(frame: Frame, { scale: wanted, origin }: Viewport): Viewport {
  const scale = clamp(wanted, fittingScale(frame), LARGEST_SCALE);
  const along = (start: number, cells: number, room: number): number => {
    const spare = room - scale * cells;
    return spare >= 0 ? spare / 2 : clamp(start, spare, 0);
  };
  const x = along(origin.x, frame.columns, frame.width);
  const y = along(origin.y, frame.rows, frame.height);
  return { scale, origin: { x, y } };
}

/** Confined to any frame, this shows the whole board. */
export const WHOLE: Viewport = { scale: 0, origin: { x: 0, y: 0 } };

export function panned(frame: Frame, { scale, origin }: Viewport, by: Point): Viewport {
  return confined(frame, { scale, origin: { x: origin.x + by.x, y: origin.y + by.y } });
}

/** What lies at the `pivot` stays there. */
export function zoomed(frame: Frame, viewport: Viewport, factor: number, pivot: Point): Viewport {
  const scale = clamp(viewport.scale * factor, fittingScale(frame), LARGEST_SCALE);
  const growth = scale / viewport.scale;
  const x = pivot.x - growth * (pivot.x - viewport.origin.x);
  const y = pivot.y - growth * (pivot.y - viewport.origin.y);
  return confined(frame, { scale, origin: { x, y } });
}

export function centreOf({ scale, origin }: Viewport, cell: Cell): Point {
  return { x: origin.x + scale * (cell.column + 0.5), y: origin.y + scale * (cell.row + 0.5) };
}

/** Panned as little as brings the cell and its neighbours into sight. */
export function showing(frame: Frame, viewport: Viewport, cell: Cell): Viewport {
  const centre = centreOf(viewport, cell);
  const margin = CELLS_OF_MARGIN * viewport.scale;
  const x = clamp(centre.x, margin, frame.width - margin) - centre.x;
  const y = clamp(centre.y, margin, frame.height - margin) - centre.y;
  return panned(frame, viewport, { x, y });
}

/** The cell at a point of the canvas, if the board is there. */
export function cellAt(frame: Frame, { scale, origin }: Viewport, point: Point): Cell | undefined {
  const row = Math.floor((point.y - origin.y) / scale);
  const column = Math.floor((point.x - origin.x) / scale);
  return row >= 0 && row < frame.rows && column >= 0 && column < frame.columns ? { row, column } : undefined;
}

/** The cells on a straight line, with both ends. A quick hand skips many between two events. */
export function cellsAlong(frame: Frame, viewport: Viewport, from: Point, to: Point): Cell[] {
  const steps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (viewport.scale / 2)));
  const cells: Cell[] = [];
  for (let step = 0; step <= steps; step++) {
    const share = step / steps;
    const cell = cellAt(frame, viewport, { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    if (cell) cells.push(cell);
  }
  return cells;
}
