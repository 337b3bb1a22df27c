// One team's bracket, or why it has none.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Row, TeamChoice } from "#engine";
import type { Client } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import { Downloads, PrintButton } from "../parts/downloads";
import { Picture } from "../parts/picture";

interface Props {
  client: Client;
  /** Of the answer that the engine keeps. */
  row: Row;
  /** Whether the engine has gone on to another answer. */
  isStale: boolean;
  /** Where a team without a bracket may yet win by upsets. */
  onAskUpsets: (() => void) | undefined;
}

export function TeamCard({ client, row, isStale, onAskUpsets }: Props): JSX.Element {
  const choice = useMemo((): TeamChoice | undefined => (isStale ? undefined : { team: row.team }), [row, isStale]);
  const answer = useAnswer(client, "bracket", choice);
  const picture = answer.reply?.picture;
  return (
    <div class="card stack" aria-busy={answer.isStale}>
      <div role="status">
        <h3>{row.name}</h3>
        <p>{row.detail}</p>
      </div>
      {picture && (
        <>
          <Picture file={picture} description={`The bracket for ${row.name}`} />
          <Downloads downloads={[{ label: "Bracket (SVG)", file: picture }]}>
            <PrintButton />
          </Downloads>
        </>
      )}
      {answer.reply && !picture && onAskUpsets && (
        <div class="buttons">
          <button type="button" onClick={onAskUpsets}>
            What would it take?
          </button>
        </div>
      )}
    </div>
  );
}
