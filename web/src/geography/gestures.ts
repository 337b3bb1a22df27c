// Turns mice, pens and fingers into taps, strokes, pans and pinches.

import type { Point } from "./viewport";

/** A pointer that has moved less than this many CSS pixels is still tapping. */
const SLOP = 5;

export interface Hand {
  /** Whether a drag paints. Otherwise it pans. */
  paints: boolean;
  tap: (point: Point) => void;
  beginStroke: () => void;
  stroke: (from: Point, to: Point) => void;
  /** Pans, and then zooms around the `pivot`. */
  move: (by: Point, factor: number, pivot: Point) => void;
}

/** `undecided` lasts while a press may yet become a tap, a drag or a pinch. */
type Action = "undecided" | "painting" | "moving";

function middle(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function pointOf(event: MouseEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}

export class Gestures {
  private readonly pointers = new Map<number, Point>();
  private action: Action = "undecided";

  press(event: PointerEvent, hand: Hand): void {
    const point = pointOf(event);
    this.pointers.set(event.pointerId, point);
    if (this.pointers.size > 1 || event.button !== 0) {
      this.action = "moving";
    } else if (hand.paints && event.pointerType !== "touch") {
      this.paintFrom(point, hand);
    } else {
      // A finger waits, since a second one may follow.
      this.action = "undecided";
    }
  }

  drag(event: PointerEvent, hand: Hand): void {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    if (this.action === "undecided") {
      if (distance(from, to) < SLOP) return;
      this.action = "moving";
      if (hand.paints) this.paintFrom(from, hand);
    }
    this.pointers.set(event.pointerId, to);
    if (this.action === "painting") {
      hand.stroke(from, to);
      return;
    }
    const other = [...this.pointers.values()].find((point) => point !== to);
    const before = other ? middle(from, other) : from;
    const after = other ? middle(to, other) : to;
    const factor = other ? Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)) : 1;
    hand.move({ x: after.x - before.x, y: after.y - before.y }, factor, after);
  }

  release(event: PointerEvent, hand: Hand): void {
    const point = this.pointers.get(event.pointerId);
    this.pointers.delete(event.pointerId);
    if (point && this.action === "undecided" && event.type === "pointerup") hand.tap(point);
  }

  private paintFrom(point: Point, hand: Hand): void {
    this.action = "painting";
    hand.beginStroke();
    hand.stroke(point, point);
  }
}
