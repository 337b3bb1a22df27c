// The two halves of a view: what is given, and what is found.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client } from "../engine/client";
import type { Shelf } from "../storage";

/** From this width on, the halves stand side by side. `layout.css` has it too. */
const WIDE = "(min-width: 56rem)";

export interface ViewProps {
  client: Client;
  shelf: Shelf;
}

interface Titled {
  title: string;
  children: ComponentChildren;
}

/** On a phone it starts folded, so that the answer is on the first screen. */
export function Inputs({ title, children }: Titled): JSX.Element {
  const [startsOpen] = useState(() => matchMedia(WIDE).matches);
  return (
    <details class="inputs" open={startsOpen}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Fold({ title, children }: Titled): JSX.Element {
  return (
    <details class="fold">
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Outputs({ isStale, children }: { isStale: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <div class="outputs stack" aria-busy={isStale}>
      {children}
    </div>
  );
}
