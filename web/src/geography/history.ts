// Changes of the board, which can be undone.

import { useCallback, useRef, useState } from "preact/hooks";
import type { Update } from "../storage";
import { type Ground, isGrid, type Step, type Work } from "./work";

/** The oldest steps are forgotten once all take up more than this. */
const MOST_BYTES = 200e6;
const MOST_STEPS = 200;

export interface History {
  /** Remembers the board as it is, before a change. */
  remember: () => void;
  /** Remembers the board, and replaces it. That step outlasts a reload. */
  replace: (ground: Ground) => void;
  undo: (() => void) | undefined;
}

function stepOf({ ground, settings, start, choices }: Work): Step {
  return { ground, settings, start, choices };
}

function sizeOf({ ground }: Step): number {
  return isGrid(ground) ? ground.cells.length : ground.bytes.length;
}

/** The latest steps that are within the limits, and at least one. */
function trimmed(steps: Step[]): Step[] {
  const kept = steps.slice(-MOST_STEPS);
  while (kept.length > 1 && kept.reduce((bytes, step) => bytes + sizeOf(step), 0) > MOST_BYTES) {
    kept.shift();
  }
  return kept;
}

export function useHistory(work: Work, update: Update<Work>): History {
  const [steps, setSteps] = useState(work.replaced ? [work.replaced] : []);
  const latest = useRef(work);
  latest.current = work;

  const remember = useCallback(() => {
    const step = stepOf(latest.current);
    setSteps((earlier) => trimmed([...earlier, step]));
    update({ start: undefined, choices: [] });
  }, [update]);

  const replace = useCallback(
    (ground: Ground) => {
      const replaced = stepOf(latest.current);
      remember();
      update({ ground, settings: {}, replaced });
    },
    [remember, update],
  );

  const last = steps.at(-1);
  const undo = (step: Step): void => {
    setSteps(steps.slice(0, -1));
    update(step.ground === work.replaced?.ground ? { ...step, replaced: undefined } : step);
  };
  return { remember, replace, undo: last && (() => undo(last)) };
}
