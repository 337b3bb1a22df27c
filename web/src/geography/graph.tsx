// A graph, as a list of vertices to choose from.

import type { JSX } from "preact";
import type { Swatch, Vertices } from "#engine";
import { grouped } from "../parts/numbers";
import { Chip, Legend } from "./legend";

interface Props {
  graph: Vertices;
  legend: Swatch[];
  /** What the list holds. */
  title: string;
  sought: string;
  onSeek: (sought: string) => void;
  onChoose: (place: number) => void;
}

export function Graph({ graph, legend, title, sought, onSeek, onChoose }: Props): JSX.Element {
  const meaningOf = (colour: string): string | undefined => legend.find((swatch) => swatch.colour === colour)?.label;
  return (
    <div class="graph stack">
      <div class="toolbar">
        <h3>{title}</h3>
        <input
          type="search"
          aria-label="Find a vertex"
          placeholder="Find a vertex"
          value={sought}
          onInput={(event) => onSeek(event.currentTarget.value)}
        />
      </div>
      <ul class="vertices" aria-label={title}>
        {graph.listed.map(({ place, name, colour, partner }) => (
          <li key={place}>
            <button type="button" title={meaningOf(colour)} onClick={() => onChoose(place)}>
              <Chip colour={colour} /> {name}
              {partner !== undefined && <small> – {partner}</small>}
            </button>
          </li>
        ))}
      </ul>
      {graph.listed.length === 0 && <p class="basis">{sought ? "None has such a name." : "There is none."}</p>}
      {graph.more > 0 && <p class="basis">And {grouped(graph.more)} more, which can be found by name.</p>}
      <Legend legend={legend} />
    </div>
  );
}
