// Draws the part of a board that is in sight. The time depends on the size of the canvas, not on that of the board.

import type { Grid, Squares } from "#engine";
import { type Cell, clamp, type Frame, type Viewport } from "./viewport";

/** The bits of a square, as `Squares` describes them. */
const COLOUR_BITS = 0x0f;
const THICK = { right: 0x10, down: 0x20, width: 0.24 };
const THIN = { right: 0x40, down: 0x80, width: 0.09 };

/** The least sides of a cell, in CSS pixels, at which lines between partners and between cells are drawn. */
const LEAST_SCALE_FOR_LINKS = 4;
const LEAST_SCALE_FOR_GRID = 9;
/** A ring around a cell is at least so wide, so that it can be found on a large board. */
const LEAST_RING = 12;
const GRID_COLOUR = "rgb(112 112 112 / 30%)";

export interface Sight {
  board: Squares;
  /** The cells as they are painted now, which may be ahead of `board`. */
  grid: Grid | undefined;
  frame: Frame;
  viewport: Viewport;
  /** The token, or the start that is explained. */
  marked: Cell | undefined;
  cursor: Cell | undefined;
}

/** The cells in sight along one side. */
interface Span {
  first: number;
  count: number;
}

function span(origin: number, scale: number, room: number, cells: number): Span {
  const first = clamp(Math.floor(-origin / scale), 0, cells - 1);
  const end = clamp(Math.ceil((room - origin) / scale), first + 1, cells);
  return { first, count: end - first };
}

/** The colour of a cell, as a place in the board's `colours`. */
export function colourAt({ board, grid }: Pick<Sight, "board" | "grid">, place: number): number {
  const square = board.squares[place] ?? board.blocked;
  const isOpen = grid ? grid.cells[place] !== 0 : square !== board.blocked;
  if (!isOpen) return board.blocked;
  return square === board.blocked ? board.plain : square & COLOUR_BITS;
}

/** Colours such as `#e69f00`, as the four bytes of a pixel each. */
function pixelsOf(colours: string[]): Uint32Array {
  const channels = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...channels(colour), 0xff])).buffer);
}

/** An image with a pixel for each cell in sight, or for a sample of them where they outnumber the screen's pixels. */
function imageOf(sight: Sight, rows: Span, columns: Span): OffscreenCanvas {
  const pixelsACell = Math.min(1, sight.viewport.scale * devicePixelRatio);
  const image = new ImageData(Math.ceil(columns.count * pixelsACell), Math.ceil(rows.count * pixelsACell));
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer);
  const palette = pixelsOf(sight.board.colours);
  const sampled = ({ first, count }: Span, index: number, length: number): number =>
    first + Math.floor((index * count) / length);
  const columnAt = Uint32Array.from({ length: width }, (_, x) => sampled(columns, x, width));
  for (let y = 0; y < height; y++) {
    const rowStart = sampled(rows, y, height) * sight.board.columns;
    for (let x = 0; x < width; x++) {
      pixels[y * width + x] = palette[colourAt(sight, rowStart + (columnAt[x] ?? 0))] ?? 0;
    }
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

function gridLines(rows: Span, columns: Span): Path2D {
  const path = new Path2D();
  for (let row = rows.first + 1; row < rows.first + rows.count; row++) {
    path.moveTo(columns.first, row);
    path.lineTo(columns.first + columns.count, row);
  }
  for (let column = columns.first + 1; column < columns.first + columns.count; column++) {
    path.moveTo(column, rows.first);
    path.lineTo(column, rows.first + rows.count);
  }
  return path;
}

function drawLinks(pen: CanvasRenderingContext2D, board: Squares, kind: typeof THICK, rows: Span, columns: Span): void {
  const inset = 0.5 - kind.width / 2;
  // A line may come in from the cell above or to the left of those in sight.
  for (let row = Math.max(0, rows.first - 1); row < rows.first + rows.count; row++) {
    for (let column = Math.max(0, columns.first - 1); column < columns.first + columns.count; column++) {
      const square = board.squares[row * board.columns + column] ?? 0;
      if (square & kind.right) pen.fillRect(column + inset, row + inset, 1 + kind.width, kind.width);
      if (square & kind.down) pen.fillRect(column + inset, row + inset, kind.width, 1 + kind.width);
    }
  }
}

/** Black within white shows on every colour. `pixel` is a CSS pixel's length in cells. */
function outline(pen: CanvasRenderingContext2D, path: Path2D, pixel: number): void {
  pen.strokeStyle = "#fff";
  pen.lineWidth = 5 * pixel;
  pen.stroke(path);
  pen.strokeStyle = "#000";
  pen.lineWidth = 2 * pixel;
  pen.stroke(path);
}

function drawRings(pen: CanvasRenderingContext2D, { marked, cursor }: Sight, pixel: number): void {
  const radius = Math.max(0.5, (LEAST_RING * pixel) / 2);
  const path = new Path2D();
  if (marked) path.arc(marked.column + 0.5, marked.row + 0.5, 0.7 * radius, 0, 2 * Math.PI);
  if (cursor) path.rect(cursor.column + 0.5 - radius, cursor.row + 0.5 - radius, 2 * radius, 2 * radius);
  outline(pen, path, pixel);
}

export function render(canvas: HTMLCanvasElement, sight: Sight): void {
  const { board, frame } = sight;
  const { scale, origin } = sight.viewport;
  const width = Math.round(frame.width * devicePixelRatio);
  const height = Math.round(frame.height * devicePixelRatio);
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const pen = canvas.getContext("2d");
  if (!pen || width === 0 || height === 0) return;

  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  // From here on, the unit of length is the cell.
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(origin.x, origin.y);
  pen.scale(scale, scale);

  const rows = span(origin.y, scale, frame.height, board.rows);
  const columns = span(origin.x, scale, frame.width, board.columns);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(imageOf(sight, rows, columns), columns.first, rows.first, columns.count, rows.count);
  if (scale >= LEAST_SCALE_FOR_GRID) {
    pen.strokeStyle = GRID_COLOUR;
    pen.lineWidth = 1 / scale;
    pen.stroke(gridLines(rows, columns));
  }
  if (scale >= LEAST_SCALE_FOR_LINKS) {
    pen.fillStyle = board.thin;
    drawLinks(pen, board, THIN, rows, columns);
    pen.fillStyle = board.thick;
    drawLinks(pen, board, THICK, rows, columns);
  }
  drawRings(pen, sight, 1 / scale);
}
