// The viewport of a canvas, as the board, the window and the user change it.

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Squares } from "#engine";
import { type Cell, confined, type Frame, type Point, panned, showing, type Viewport, WHOLE, zoomed } from "./viewport";

export interface Camera {
  frame: Frame;
  viewport: Viewport;
  isZoomed: boolean;
  /** Pans, and then zooms around the `pivot`. */
  move: (by: Point, factor: number, pivot: Point) => void;
  show: (cell: Cell) => void;
  showAll: () => void;
}

export function useCamera(canvas: RefObject<HTMLCanvasElement | null>, { rows, columns }: Squares): Camera {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [wanted, setWanted] = useState(WHOLE);

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const measure = (): void => setSize({ width: element.clientWidth, height: element.clientHeight });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [canvas]);

  const frame: Frame = { rows, columns, ...size };
  const viewport = confined(frame, wanted);
  const isZoomed = (other: Viewport): boolean => other.scale > confined(frame, WHOLE).scale;

  function change(next: (now: Viewport) => Viewport): void {
    setWanted((now) => {
      const changed = next(confined(frame, now));
      // A whole board stays whole when the window shrinks.
      return isZoomed(changed) ? changed : WHOLE;
    });
  }

  return {
    frame,
    viewport,
    isZoomed: isZoomed(viewport),
    move: (by, factor, pivot) => change((now) => zoomed(frame, panned(frame, now, by), factor, pivot)),
    show: (cell) => change((now) => showing(frame, now, cell)),
    showAll: () => setWanted(WHOLE),
  };
}
