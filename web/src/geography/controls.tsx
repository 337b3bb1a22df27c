// The controls above the board, which depend on what the user is doing.

import type { JSX } from "preact";
import type { Colours, Position } from "#engine";
import { Switch, Tick } from "../parts/fields";
import type { Update } from "../storage";
import type { Work } from "./work";

const COLOURS: Record<Colours, string> = { starts: "Starts", regions: "Regions", structure: "Forced pairs" };
const SIDES = { placer: "You place", mover: "You move first" };

interface Props {
  work: Work;
  update: Update<Work>;
}

export function LookControls({ work, update, isBoard }: Props & { isBoard: boolean }): JSX.Element {
  return (
    <>
      <Switch label="Colours" choices={COLOURS} value={work.colours} onChange={(colours) => update({ colours })} />
      {isBoard && work.colours !== "structure" && (
        <Tick label="Dominoes" value={work.dominoes} onChange={(dominoes) => update({ dominoes })} />
      )}
    </>
  );
}

interface PlayProps extends Props {
  position: Position | undefined;
  onHint: () => void;
}

export function PlayControls({ work, update, position, onHint }: PlayProps): JSX.Element {
  return (
    <>
      <Switch
        label="Your side"
        choices={SIDES}
        value={work.isPlacer ? "placer" : "mover"}
        onChange={(side) => update({ isPlacer: side === "placer", choices: [] })}
      />
      <div class="buttons">
        <button type="button" disabled={position?.isOver} onClick={onHint}>
          Hint
        </button>
        <button
          type="button"
          disabled={position?.lastMove === undefined}
          onClick={() => update({ choices: work.choices.slice(0, position?.lastMove) })}
        >
          Undo
        </button>
        <button type="button" onClick={() => update({ choices: [] })}>
          New game
        </button>
      </div>
    </>
  );
}

/** It stays folded during the game, since it gives away who is winning. */
export function Review({ position }: { position: Position }): JSX.Element {
  return (
    <details class="fold" open={position.isOver}>
      <summary>Review</summary>
      <ul>
        {position.review.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </details>
  );
}
