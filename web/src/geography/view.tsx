// Geography: paint a board and see its winning starts, ask why, or play.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { GeographyRequest, Look, Scene, Subject } from "#engine";
import { useAnswer } from "../engine/hooks";
import { Switch } from "../parts/fields";
import { Outputs, type ViewProps } from "../parts/layout";
import { FaultNotice } from "../parts/messages";
import { useWork } from "../storage";
import { Board, type Painter } from "./board";
import { LookControls, PlayControls, Review } from "./controls";
import { Exports } from "./exports";
import { Graph } from "./graph";
import { gridOf, painted } from "./grid";
import { useHistory } from "./history";
import { GeographyInputs } from "./inputs";
import { useLinkedBoard } from "./share";
import { EXAMPLE, FORM, isGrid, MODES, type Work } from "./work";

/** A graph cannot be painted. */
const GRAPH_MODES: typeof MODES = { ...MODES, paint: "Starts" };

function useSubject({ ground, settings }: Work): Subject {
  return useMemo(
    () => (isGrid(ground) ? { painted: ground } : { opened: { file: ground, settings } }),
    [ground, settings],
  );
}

function useLook({ colours, dominoes, mode, start }: Work): Look {
  const explained = mode === "why" ? start : undefined;
  return useMemo(() => ({ colours, dominoes, start: explained }), [colours, dominoes, explained]);
}

export function GeographyView({ client, shelf }: ViewProps): JSX.Element {
  const [work, update] = useWork(shelf, "geography", EXAMPLE);
  const { ground, mode, isPlacer, choices } = work;
  const history = useHistory(work, update);
  const isLinkDamaged = useLinkedBoard(ground, history.replace);
  const [sought, setSought] = useState("");
  // A hint lasts until the next move.
  const [hinted, setHinted] = useState<number[]>();
  const wantsHint = hinted === choices;

  const subject = useSubject(work);
  const look = useLook(work);
  const isPlaying = mode === "play";
  const request = useMemo((): GeographyRequest => {
    const scene: Scene = isPlaying ? { play: { isPlacer, choices, wantsHint } } : { look };
    return { subject, scene, sought };
  }, [subject, isPlaying, isPlacer, choices, wantsHint, look, sought]);
  const answer = useAnswer(client, "geography", request, { live: true });
  const { reply } = answer;
  const board = reply && "board" in reply.figure ? reply.figure.board : undefined;
  const graph = reply && "graph" in reply.figure ? reply.figure.graph : undefined;
  const grid = isGrid(ground) && ground.rows === board?.rows && ground.columns === board.columns ? ground : undefined;

  // Until a board that was just opened or generated is shown, a stroke would be aimed at the one before.
  const isPaintable = grid !== undefined || !answer.isStale;
  const painter: Painter = {
    begin: () => isPaintable && history.remember(),
    paint: (places, isOpen) => {
      if (!board || !isPaintable) return;
      update((now) => ({ ground: painted(isGrid(now.ground) ? now.ground : gridOf(board), places, isOpen) }));
    },
  };

  function choose(place: number): void {
    update((now) => (isPlaying ? { choices: [...now.choices, place] } : { mode: "why", start: place }));
    if (isPlaying) setSought("");
  }

  return (
    <div class="halves">
      <GeographyInputs client={client} work={work} update={update} reply={reply} onReplace={history.replace} />
      <Outputs isStale={answer.isStale}>
        <div class="toolbar">
          <Switch
            label="Mode"
            choices={graph ? GRAPH_MODES : MODES}
            value={mode}
            onChange={(next) => update({ mode: next })}
          />
          {!isPlaying && (
            <button type="button" disabled={!history.undo} onClick={history.undo}>
              Undo
            </button>
          )}
          {mode === "paint" && <LookControls work={work} update={update} isBoard={!graph} />}
          {isPlaying && (
            <PlayControls work={work} update={update} position={reply?.position} onHint={() => setHinted(choices)} />
          )}
        </div>
        {isLinkDamaged && (
          <p class="fault" role="alert">
            The board in that link is cut short or damaged. Ask for the link again.
          </p>
        )}
        <FaultNotice fault={answer.fault} forms={[FORM]} retry={answer.retry} />
        {reply && (
          <>
            <h2 class={mode === "why" ? "steady long" : "steady"} aria-live="polite">
              {mode === "why" && look.start === undefined
                ? "Choose a start to see why it wins or loses."
                : reply.headline}
            </h2>
            {graph && <Paragraphs lines={reply.paragraphs} />}
            {graph && (
              <Graph
                graph={graph}
                legend={reply.legend}
                title={isPlaying ? "Your moves" : "Vertices"}
                sought={sought}
                onSeek={setSought}
                onChoose={choose}
              />
            )}
            {board && (
              <Board
                key={`${board.rows}×${board.columns}`}
                board={board}
                grid={grid}
                legend={reply.legend}
                marked={isPlaying ? reply.position?.token : look.start}
                painter={mode === "paint" ? painter : undefined}
                onChoose={choose}
                onUndo={isPlaying ? undefined : history.undo}
              >
                <Paragraphs lines={reply.paragraphs} />
              </Board>
            )}
            {reply.position && <Review position={reply.position} />}
            <p class="basis">{reply.size}</p>
            <Exports client={client} subject={subject} look={look} isPlaying={isPlaying} board={board} />
          </>
        )}
      </Outputs>
    </div>
  );
}

function Paragraphs({ lines }: { lines: string[] }): JSX.Element {
  return (
    <div class="paragraphs" role="status">
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}
