// Making a link to the board, and following one.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Grid, Squares } from "#engine";
import { gridOf } from "./grid";
import { boardIn, isLink, linkTo } from "./link";
import type { Ground } from "./work";

/** Opens the board of a link, now or when the address changes. Returns whether the last link was damaged. */
export function useLinkedBoard(ground: Ground, open: (grid: Grid) => void): boolean {
  const [isDamaged, setDamaged] = useState(false);
  useLayoutEffect(() => setDamaged(false), [ground]);
  useLayoutEffect(() => {
    const follow = (): void => {
      if (!isLink(location.hash)) return;
      const grid = boardIn(location.hash);
      setDamaged(!grid);
      if (grid) open(grid);
      // With the link still in the address, a reload would undo all painting since.
      history.replaceState(null, "", "#geography");
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [open]);
  return isDamaged;
}

interface Made {
  board: Squares;
  link: string;
  isCopied: boolean;
}

export function LinkButton({ board }: { board: Squares }): JSX.Element {
  const [made, setMade] = useState<Made>();

  async function copy(): Promise<void> {
    const link = linkTo(gridOf(board));
    try {
      await navigator.clipboard.writeText(link);
      setMade({ board, link, isCopied: true });
    } catch {
      setMade({ board, link, isCopied: false });
    }
  }

  const shown = made?.board === board ? made : undefined;
  return (
    <>
      <button type="button" onClick={() => void copy()}>
        {shown?.isCopied ? "Link copied" : "Copy a link"}
      </button>
      {shown && (
        <input
          type="text"
          aria-label="Link to this board"
          readOnly
          value={shown.link}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </>
  );
}
