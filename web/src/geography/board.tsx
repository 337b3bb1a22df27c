// A board on a canvas, to paint on and to choose cells from, by pointer or by keyboard.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Grid, Squares, Swatch } from "#engine";
import { useCamera } from "./camera";
import { Gestures, type Hand, pointOf } from "./gestures";
import { Legend } from "./legend";
import { colourAt, render } from "./render";
import { type Cell, cellAt, cellsAlong, centreOf, clamp, type Point } from "./viewport";

const ZOOM_A_STEP = 2;
/** A wheel that turns this many pixels zooms by a factor of e. */
const WHEEL_PIXELS = 200;
const NOWHERE: Point = { x: 0, y: 0 };
const ARROWS: Record<string, Cell> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

export interface Painter {
  /** Is called before the first cells of each stroke. */
  begin: () => void;
  paint: (places: number[], isOpen: boolean) => void;
}

interface Props {
  /** Its size must not change: give the component a key. */
  board: Squares;
  /** The cells as they are painted now, if they are. */
  grid: Grid | undefined;
  legend: Swatch[];
  /** The token, or the start that is explained. */
  marked: number | undefined;
  /** Without one, cells are chosen. */
  painter: Painter | undefined;
  onChoose: (place: number) => void;
  onUndo: (() => void) | undefined;
  /** Words on what it shows. They go below it, so that it stays in place as they change. */
  children: ComponentChildren;
}

export function Board({ board, grid, legend, marked, painter, onChoose, onUndo, children }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const camera = useCamera(canvas, board);
  const { frame, viewport } = camera;
  const [gestures] = useState(() => new Gestures());
  const [cursor, setCursor] = useState<Cell>({ row: 0, column: 0 });
  const [isKeyed, setKeyed] = useState(false);
  /** Whether the stroke opens cells. Its first cell decides, by turning into what it was not. */
  const brush = useRef<boolean | undefined>(undefined);
  const helpId = useId();

  const placeOf = (cell: Cell): number => cell.row * board.columns + cell.column;
  const cellOf = (place: number): Cell => ({ row: Math.floor(place / board.columns), column: place % board.columns });
  const colourOf = (cell: Cell): number => colourAt({ board, grid }, placeOf(cell));

  function paint(cells: Cell[]): void {
    if (!painter || !cells[0]) return;
    if (brush.current === undefined) {
      brush.current = colourOf(cells[0]) === board.blocked;
      painter.begin();
    }
    painter.paint(cells.map(placeOf), brush.current);
  }

  function endStroke(): void {
    brush.current = undefined;
  }

  function actOn(cell: Cell | undefined): void {
    if (!cell) return;
    setCursor(cell);
    endStroke();
    if (painter) paint([cell]);
    else onChoose(placeOf(cell));
  }

  function zoom(factor: number): void {
    camera.move(NOWHERE, factor, isKeyed ? centreOf(viewport, cursor) : { x: frame.width / 2, y: frame.height / 2 });
  }

  function step(by: Cell, paints: boolean): void {
    const row = clamp(cursor.row + by.row, 0, board.rows - 1);
    const column = clamp(cursor.column + by.column, 0, board.columns - 1);
    if (paints) paint([cursor, { row, column }]);
    else endStroke();
    setCursor({ row, column });
    camera.show({ row, column });
  }

  function onKey(event: KeyboardEvent): void {
    if ((event.ctrlKey || event.metaKey) && event.key === "z") onUndo?.();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) step(arrow, event.shiftKey);
    else if (event.key === " " || event.key === "Enter") actOn(cursor);
    else if (event.key === "+" || event.key === "=") zoom(ZOOM_A_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_A_STEP);
    else if (event.key === "0") camera.showAll();
    else return;
    setKeyed(true);
    event.preventDefault();
  }

  function onWheel(event: WheelEvent): void {
    // A pinch on a touchpad comes as a wheel with the control key. Over a whole board, a plain wheel scrolls the page.
    const zooms = event.ctrlKey || event.metaKey;
    if (zooms) camera.move(NOWHERE, Math.exp(-event.deltaY / WHEEL_PIXELS), pointOf(event));
    else if (camera.isZoomed) camera.move({ x: -event.deltaX, y: -event.deltaY }, 1, NOWHERE);
    else return;
    event.preventDefault();
  }

  const hand: Hand = {
    paints: painter !== undefined,
    tap: (point) => actOn(cellAt(frame, viewport, point)),
    beginStroke: endStroke,
    stroke: (from, to) => paint(cellsAlong(frame, viewport, from, to)),
    move: camera.move,
  };

  // The computer's move may be anywhere, and the next one is beside it.
  useLayoutEffect(() => {
    if (marked === undefined) return;
    setCursor(cellOf(marked));
    camera.show(cellOf(marked));
  }, [marked]);

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const rings = { marked: marked === undefined ? undefined : cellOf(marked), cursor: isKeyed ? cursor : undefined };
    render(canvas.current, { board, grid, frame, viewport, ...rings });
  });

  const colour = colourOf(cursor);
  const meaning = legend.find((swatch) => swatch.colour === board.colours[colour])?.label || "open";
  return (
    <div class="board stack">
      <canvas
        ref={canvas}
        style={{ aspectRatio: `${board.columns} / ${board.rows}` }}
        class={painter ? "paints" : camera.isZoomed ? "pans" : undefined}
        tabIndex={0}
        aria-label={`Board of ${board.rows} rows and ${board.columns} columns`}
        aria-describedby={helpId}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setKeyed(false);
          gestures.press(event, hand);
        }}
        onPointerMove={(event) => gestures.drag(event, hand)}
        onPointerUp={(event) => gestures.release(event, hand)}
        onPointerCancel={(event) => gestures.release(event, hand)}
        onContextMenu={(event) => event.preventDefault()}
        onWheel={onWheel}
        onKeyDown={onKey}
        onFocus={(event) => setKeyed(event.currentTarget.matches(":focus-visible"))}
        onBlur={() => setKeyed(false)}
      />
      <div class="toolbar">
        <Legend legend={[...legend, { colour: board.colours[board.blocked] ?? "", label: "blocked" }]} />
        <small role="status">
          {isKeyed && `${cursor.row + 1},${cursor.column + 1}: ${colour === board.blocked ? "blocked" : meaning}`}
        </small>
        <div class="buttons zoom">
          <button type="button" aria-label="Zoom out" onClick={() => zoom(1 / ZOOM_A_STEP)}>
            −
          </button>
          <button type="button" aria-label="Zoom in" onClick={() => zoom(ZOOM_A_STEP)}>
            +
          </button>
          <button type="button" onClick={camera.showAll}>
            Fit
          </button>
        </div>
      </div>
      {children}
      <p class="basis" id={helpId}>
        {painter ? "Click or drag to block and open cells; pan with two fingers or the right button." : "Drag to pan."}{" "}
        Pinch, or hold Ctrl and scroll, to zoom. By keyboard: arrows move, Space{" "}
        {painter ? "paints, Shift with an arrow paints a line" : "chooses"}, and + and − zoom.
      </p>
    </div>
  );
}
