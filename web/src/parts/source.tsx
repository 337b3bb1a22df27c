// Input that is opened, dropped or pasted.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { NamedFile } from "#engine";
import { grouped } from "./numbers";

/** Reading takes several times a file's size, and WebAssembly has 4 GB. */
const MOST_MEGABYTES = 500;
/** A longer paste becomes a file, since a text field would take seconds to lay it out. */
const MOST_CHARACTERS_PASTED = 100_000;

/** Pasted text, or a file. A file stays bytes, since only the engine decodes. */
export type Source = string | NamedFile;

/** `name` stands for pasted text in messages. */
export function asFile(source: Source, name: string): NamedFile {
  return typeof source === "string" ? { name, bytes: new TextEncoder().encode(source) } : source;
}

export function isBlank(source: Source): boolean {
  return typeof source === "string" && source.trim() === "";
}

/** Whether both are files of one name, as when a file is opened again after an edit. */
export function isSameFile(a: Source, b: Source): boolean {
  return typeof a !== "string" && typeof b !== "string" && a.name === b.name;
}

interface OpenerProps {
  /** What is to be opened, for a screen reader. */
  label: string;
  onOpen: (file: NamedFile) => void;
  /** More buttons. */
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

/** A button that opens a file, above `children`. */
export function Opener({ label, onOpen, buttons, children }: OpenerProps): JSX.Element {
  const [refusal, setRefusal] = useState("");

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MOST_MEGABYTES * 1e6) {
      setRefusal(`${file.name} is larger than ${MOST_MEGABYTES} MB. The matchplay command takes larger files.`);
      return;
    }
    try {
      onOpen({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
      setRefusal("");
    } catch {
      setRefusal(`${file.name} cannot be read. If it is a folder, choose a file in it.`);
    }
  }

  return (
    <fieldset class="opener stack" aria-label={label}>
      <div class="buttons">
        <label class="button">
          Open a file
          <input
            type="file"
            class="unseen"
            onChange={(event) => {
              void open(event.currentTarget.files?.[0]);
              // Otherwise the same file could not be opened again after an edit.
              event.currentTarget.value = "";
            }}
          />
        </label>
        {buttons}
      </div>
      {refusal && (
        <p class="fault" role="alert">
          {refusal}
        </p>
      )}
      {children}
    </fieldset>
  );
}

interface PickerProps {
  label: string;
  source: Source;
  placeholder: string;
  onOpen: (file: NamedFile) => void;
  onText: (text: string) => void;
  /** Gives up the file, to paste instead. */
  onClose: () => void;
  buttons?: ComponentChildren;
  /** The top of an opened file. */
  glance?: string[] | undefined;
}

export function SourcePicker(props: PickerProps): JSX.Element {
  const { label, source, onText } = props;
  const isText = typeof source === "string";

  function takeLongPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= MOST_CHARACTERS_PASTED) return;
    event.preventDefault();
    props.onOpen(asFile(text, "pasted.txt"));
  }

  const buttons = (
    <>
      {!isText && (
        <button type="button" onClick={props.onClose}>
          Paste instead
        </button>
      )}
      {props.buttons}
    </>
  );
  return (
    <Opener label={label} onOpen={props.onOpen} buttons={buttons}>
      {isText ? (
        <textarea
          class="source"
          aria-label={`${label}, as text`}
          rows={7}
          wrap="off"
          spellcheck={false}
          placeholder={props.placeholder}
          value={source}
          onPaste={takeLongPaste}
          onInput={(event) => onText(event.currentTarget.value)}
        />
      ) : (
        <FileCard file={source} glance={props.glance} />
      )}
    </Opener>
  );
}

export function FileCard({ file, glance }: { file: NamedFile; glance: string[] | undefined }): JSX.Element {
  return (
    <div class="file">
      <strong>{file.name}</strong> <small>{grouped(file.bytes.length)} bytes</small>
      {!!glance?.length && <pre>{glance.join("\n")}</pre>}
    </div>
  );
}
