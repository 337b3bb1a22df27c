// What a board or a graph downloads as.

import type { JSX } from "preact";
import type { GeographyFile, Look, Squares, Subject } from "#engine";
import type { Client } from "../engine/client";
import { type Download, Downloads } from "../parts/downloads";
import { MOST_LINKED_CELLS } from "./link";
import { LinkButton } from "./share";

interface Props {
  client: Client;
  subject: Subject;
  look: Look;
  /** A game has no picture. */
  isPlaying: boolean;
  /** There is none for a graph. */
  board: Squares | undefined;
}

export function Exports({ client, subject, look, isPlaying, board }: Props): JSX.Element {
  const offer = (label: string, kind: GeographyFile): Download => ({
    label,
    file: () => client.call("exportGeography", { subject, look, kind }),
  });
  return (
    <Downloads
      downloads={[
        !isPlaying && offer(board ? "Picture (SVG)" : "Picture (DOT)", "picture"),
        offer("Winning starts (CSV)", "starts"),
        offer("Certificate (JSON)", "certificate"),
        board && offer("Board (text)", "board"),
      ]}
    >
      {board && board.squares.length <= MOST_LINKED_CELLS && <LinkButton board={board} />}
    </Downloads>
  );
}
