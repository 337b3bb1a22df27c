// Buttons that save files.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Fault, NamedFile } from "#engine";
import type { Outcome } from "../engine/client";
import { FaultNotice } from "./messages";

/** A browser may still be reading a blob for a while after the click. */
const MILLISECONDS_TO_SAVE = 60_000;

export interface Download {
  label: string;
  /** The file, or the call that makes it. */
  file: NamedFile | (() => Promise<Outcome<NamedFile>>);
}

function save(file: NamedFile): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file.bytes], { type: "application/octet-stream" }));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MILLISECONDS_TO_SAVE);
}

interface Props {
  /** Those that do not apply may be left as `false` or `undefined`. */
  downloads: (Download | false | undefined)[];
  /** Whether the answer in sight is no longer the one that they would give. */
  isStale?: boolean;
  /** More buttons. */
  children?: ComponentChildren;
}

export function Downloads({ downloads, isStale = false, children }: Props): JSX.Element {
  const [fault, setFault] = useState<Fault>();

  async function download({ file }: Download): Promise<void> {
    const outcome: Outcome<NamedFile> = typeof file === "function" ? await file() : { reply: file };
    setFault(outcome.fault);
    if (outcome.reply) save(outcome.reply);
  }

  return (
    <div class="downloads stack">
      <div class="buttons">
        {downloads.map(
          (offer) =>
            offer && (
              <button
                key={offer.label}
                type="button"
                class="download"
                disabled={isStale}
                onClick={() => void download(offer)}
              >
                {offer.label}
              </button>
            ),
        )}
        {children}
      </div>
      <FaultNotice fault={fault} forms={[]} />
    </div>
  );
}

export function PrintButton(): JSX.Element {
  return (
    <button type="button" onClick={() => print()}>
      Print the bracket
    </button>
  );
}
