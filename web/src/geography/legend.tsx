// What the colours mean.

import type { JSX } from "preact";
import type { Swatch } from "#engine";

export function Legend({ legend }: { legend: Swatch[] }): JSX.Element {
  return (
    <p class="legend">
      {legend.map(({ colour, label }) => (
        <span key={colour + label} class={label ? undefined : "joined"}>
          <Chip colour={colour} /> {label}
        </span>
      ))}
    </p>
  );
}

export function Chip({ colour }: { colour: string }): JSX.Element {
  return <span class="swatch" style={{ background: colour }} />;
}
