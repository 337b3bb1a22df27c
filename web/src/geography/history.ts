// Changes of the board, which can be undone.

import { useCallback, useState } from "preact/hooks";
import type { Update } from "../storage";
import { type Ground, isGrid, type Work } from "./work";

/** The oldest steps are forgotten once all take up more than this. */
const MOST_BYTES = 200e6;
const MOST_STEPS = 200;

/** All that a change of the board takes away. */
type Step = Pick<Work, "ground" | "settings" | "start" | "choices">;

export interface History {
  /** Remembers the board as it is, before a change. */
  remember: () => void;
  /** Remembers the board, and replaces it. */
  replace: (ground: Ground) => void;
  undo: (() => void) | undefined;
}

function sizeOf({ ground }: Step): number {
  return isGrid(ground) ? ground.cells.length : ground.bytes.length;
}

export function useHistory(update: Update<Work>): History {
  const [steps, setSteps] = useState<Step[]>([]);

  const remember = useCallback(() => {
    update(({ ground, settings, start, choices }) => {
      const step: Step = { ground, settings, start, choices };
      setSteps((earlier) => {
        let bytes = sizeOf(step);
        const tooOld = earlier.findLastIndex((other) => {
          bytes += sizeOf(other);
          return bytes > MOST_BYTES;
        });
        return [...earlier.slice(tooOld + 1), step].slice(-MOST_STEPS);
      });
      return { start: undefined, choices: [] };
    });
  }, [update]);

  const replace = useCallback(
    (ground: Ground) => {
      remember();
      update({ ground, settings: {} });
    },
    [remember, update],
  );

  const last = steps.at(-1);
  const undo = (step: Step): void => {
    setSteps(steps.slice(0, -1));
    update(step);
  };
  return { remember, replace, undo: last && (() => undo(last)) };
}
