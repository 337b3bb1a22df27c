// The engine's sentences. A setting that one mentions is a button that leads to its field.

import type { JSX } from "preact";
import type { Fault, Phrase, Sentence } from "#engine";
import { fieldId } from "./fields";
import { labelOf, valueInWords } from "./settings";

/** The names of the forms that a message may be about, the likeliest first. */
export type Forms = readonly string[];

function goToField(forms: Forms, setting: string): void {
  const field = forms.map((form) => document.getElementById(fieldId(form, setting))).find((found) => found !== null);
  for (let fold = field?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
  }
  field?.focus();
}

function phrase(part: Phrase, forms: Forms): JSX.Element | string {
  if (typeof part === "string") return part;
  const value = part.value === undefined ? "" : `: ${valueInWords(part.setting, part.value)}`;
  const words = `“${labelOf(part.setting)}${value}”`;
  if (forms.length === 0) return words;
  return (
    <button type="button" class="link" onClick={() => goToField(forms, part.setting)}>
      {words}
    </button>
  );
}

export function Words({ sentence, forms }: { sentence: Sentence; forms: Forms }): JSX.Element {
  const last = sentence.at(-1);
  const isQuestion = typeof last === "string" && last.endsWith("?");
  return (
    <>
      {sentence.map((part) => phrase(part, forms))}
      {!isQuestion && "."}
    </>
  );
}

/** What a reader decided or dropped. */
export function Notes({ notes, forms }: { notes: Sentence[] | undefined; forms: Forms }): JSX.Element | null {
  if (!notes?.length) return null;
  return (
    <ul class="notes" aria-label="Notes">
      {notes.map((note) => (
        <li key={JSON.stringify(note)}>
          <Words sentence={note} forms={forms} />
        </li>
      ))}
    </ul>
  );
}

interface FaultProps {
  fault: Fault | undefined;
  forms: Forms;
  retry?: () => void;
}

export function FaultNotice({ fault, forms, retry }: FaultProps): JSX.Element | null {
  if (!fault) return null;
  if (fault.isStop) return <Stopped text="Stopped, with no answer." retry={retry} />;
  return (
    <p class="fault" role="alert">
      <Words sentence={fault.sentence} forms={forms} />
    </p>
  );
}

export function Stopped({ text, retry }: { text: string; retry: (() => void) | undefined }): JSX.Element {
  return (
    <p class="notice" role="status">
      {text}
      {retry && (
        <button type="button" onClick={retry}>
          Run again
        </button>
      )}
    </p>
  );
}
