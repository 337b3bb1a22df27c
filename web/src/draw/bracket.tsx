// A bracket in which a click on a team makes it the winner of its match.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Column, Line, Win } from "#engine";
import { Field } from "../parts/fields";

/** A bracket of more places is shown in sections, and its last rounds on their own. */
const MOST_PLACES = 128;
const SECTION_ROUNDS = 6;
const SECTION_PLACES = 2 ** SECTION_ROUNDS;
const LAST_ROUNDS = "last";

interface Props {
  columns: Column[];
  onPick: (win: Win) => void;
}

/** The columns of one section, given by its number from 0, or of the rounds after the sections. */
function partOf(columns: Column[], part: string): Column[] {
  if (part === LAST_ROUNDS) return columns.slice(SECTION_ROUNDS);
  return columns.slice(0, SECTION_ROUNDS + 1).map((column, round) => {
    const length = SECTION_PLACES >> round;
    return { ...column, lines: column.lines.slice(Number(part) * length, (Number(part) + 1) * length) };
  });
}

export function Bracket({ columns, onPick }: Props): JSX.Element {
  const [wanted, setWanted] = useState("0");
  const places = columns[0]?.lines.length ?? 0;
  if (places <= MOST_PLACES) return <Rounds columns={columns} startsPlay onPick={onPick} />;

  const sections = places / SECTION_PLACES;
  const choices: Record<string, string> = { [LAST_ROUNDS]: `The last ${sections}` };
  for (let section = 0; section < sections; section++) {
    choices[section] = `Section ${section + 1} of ${sections}`;
  }
  const part = wanted in choices ? wanted : "0";
  return (
    <>
      <Field look={{ label: "Part of the bracket", choices }} value={part} onChange={setWanted} />
      <Rounds columns={partOf(columns, part)} startsPlay={part !== LAST_ROUNDS} onPick={onPick} />
    </>
  );
}

/** `startsPlay` says whether the first column is the draw itself, in which an empty line is a bye. */
function Rounds({ columns, startsPlay, onPick }: Props & { startsPlay: boolean }): JSX.Element {
  return (
    <div class="bracket">
      {columns.map(({ heading, lines }, round) => {
        const blank = startsPlay && round === 0 ? "bye" : "";
        const firsts = lines.map((_, index) => index).filter((index) => index % 2 === 0);
        return (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            <ol>
              {firsts.map((first) => (
                <li key={first}>
                  <Match lines={lines.slice(first, first + 2)} blank={blank} onPick={onPick} />
                </li>
              ))}
            </ol>
          </section>
        );
      })}
    </div>
  );
}

interface MatchProps {
  /** Two, or one in the last column. */
  lines: (Line | undefined)[];
  blank: string;
  onPick: Props["onPick"];
}

function Match({ lines, blank, onPick }: MatchProps): JSX.Element {
  return (
    <div class="match">
      {lines.map((line, side) => {
        const opponent = lines[1 - side];
        if (!line) {
          return (
            <span key={side} class="line blank">
              {blank}
            </span>
          );
        }
        return (
          <button
            key={side}
            type="button"
            class={opponent?.hasWon ? "line out" : "line"}
            title={line.name}
            disabled={!opponent}
            aria-pressed={opponent && line.hasWon}
            onClick={(event) => {
              // The second click of a double one would take the result back.
              if (opponent && event.detail <= 1) onPick({ winner: line.key, loser: opponent.key });
            }}
          >
            <span class="name">{line.name}</span>
            {line.seed !== undefined && <small class="seed">[{line.seed}]</small>}
            <small class="chance">{line.chance}</small>
          </button>
        );
      })}
    </div>
  );
}
