// A table with a row for each team, which can be sorted and searched.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Row, Table } from "#engine";
import { grouped } from "./numbers";

/** More rows than this at once would hold up the page. */
const ROWS_AT_ONCE = 150;
/** A longer table gets a search field. */
const MOST_UNSEARCHED = 32;

interface Order {
  heading: string | undefined;
  isReversed: boolean;
}

interface Props {
  table: Table;
  /** Where these are given, the names are buttons. */
  chosen?: string;
  onChoose?: (name: string) => void;
}

export function TeamTable({ table, chosen, onChoose }: Props): JSX.Element {
  const [order, setOrder] = useState<Order>({ heading: undefined, isReversed: false });
  const [sought, setSought] = useState("");
  const [limit, setLimit] = useState(ROWS_AT_ONCE);

  const column = Math.max(0, table.headings.indexOf(order.heading ?? ""));
  const key = (row: Row): number => (order.isReversed ? -1 : 1) * (row.cells[column]?.key ?? 0);
  const isSearched = table.rows.length > MOST_UNSEARCHED;
  const isSought = (row: Row): boolean => !isSearched || row.name.toLowerCase().includes(sought.trim().toLowerCase());
  const rows = table.rows.filter(isSought).sort((a, b) => key(b) - key(a));

  return (
    <div class="teams stack">
      {isSearched && (
        <input
          type="search"
          aria-label="Find a team"
          placeholder="Find a team"
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th scope="col">team</th>
              {table.headings.map((heading, index) => (
                <th
                  key={heading}
                  scope="col"
                  class={table.rows[0]?.cells[index]?.style === "words" ? "words" : undefined}
                  aria-sort={index !== column ? undefined : order.isReversed ? "descending" : "ascending"}
                >
                  <button
                    type="button"
                    class="plain"
                    onClick={() => setOrder({ heading, isReversed: index === column && !order.isReversed })}
                  >
                    {heading}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((row) => (
              <TeamRow key={row.team} row={row} isChosen={row.name === chosen} onChoose={onChoose} />
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of the {grouped(rows.length)} teams
        </button>
      )}
    </div>
  );
}

interface RowProps {
  row: Row;
  isChosen: boolean;
  onChoose: Props["onChoose"];
}

function TeamRow({ row, isChosen, onChoose }: RowProps): JSX.Element {
  return (
    <tr class={isChosen ? "chosen" : undefined}>
      <th scope="row">
        {onChoose ? (
          <button type="button" class="link" aria-pressed={isChosen} onClick={() => onChoose(row.name)}>
            {row.name}
          </button>
        ) : (
          <span>{row.name}</span>
        )}
        {row.seed !== undefined && <small> [{row.seed}]</small>}
      </th>
      {row.cells.map((cell, index) => (
        <td key={index} class={cell.style} style={{ "--length": `${cell.length}%` }}>
          {cell.text}
        </td>
      ))}
    </tr>
  );
}

/** Sentences on what an answer rests on. */
export function Basis({ lines }: { lines: string[] }): JSX.Element {
  return <p class="basis">{lines.join(" ")}</p>;
}
