// Work that one click has replaced. It is kept with the rest, so that a slip of the hand loses nothing.

import type { JSX } from "preact";
import type { Update } from "../storage";

/** Each may hold a large file. */
const MOST_KEPT = 8;

/** What a user has given a view, and what stood there before, the latest last. */
export type WithFormer<Given> = Given & { former: Given[] };

/** The change that keeps the work as it is now, to go back to. */
export function setAside<Given>({ former, ...given }: WithFormer<Given>): { former: Given[] } {
  return { former: [...former, given as Given].slice(-MOST_KEPT) };
}

interface Props<Given> {
  work: WithFormer<Given>;
  update: Update<WithFormer<Given>>;
}

export function BackButton<Given>({ work, update }: Props<Given>): JSX.Element | null {
  const last = work.former.at(-1);
  if (!last) return null;
  const restored: WithFormer<Given> = { ...last, former: work.former.slice(0, -1) };
  return (
    <button type="button" title="Back to what was here before the last replacement" onClick={() => update(restored)}>
      Go back
    </button>
  );
}
