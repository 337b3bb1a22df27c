// The user's work, kept in the browser so that a reload loses none of it.

import { createStore, entries, setMany, type UseStore } from "idb-keyval";
import { useCallback, useRef, useState } from "preact/hooks";

/** Changes some fields of a view's work, perhaps depending on the latest state of it. */
export type Update<Work> = (change: Partial<Work> | ((work: Work) => Partial<Work>)) => void;

/** Each field of each view has its own key, so a large file is written only when it changes. */
export class Shelf {
  /** Is called when the browser refuses to keep something. */
  onFailure: () => void = () => {};

  private unwritten = new Map<string, unknown>();
  private isWriting = false;

  private constructor(
    private readonly store: UseStore | undefined,
    private readonly saved: Map<IDBValidKey, unknown>,
  ) {}

  static async open(): Promise<Shelf> {
    try {
      const store = createStore("matchplay", "work");
      return new Shelf(store, new Map(await entries(store)));
    } catch {
      return new Shelf(undefined, new Map());
    }
  }

  /** `initial`, with each field that was saved in its place. So a later release can add fields. */
  load<Work extends object>(view: string, initial: Work): Work {
    const fields = Object.entries(initial).map(([field, value]) => {
      const key = `${view}.${field}`;
      return [field, this.saved.has(key) ? this.saved.get(key) : value];
    });
    return Object.fromEntries(fields);
  }

  save(view: string, fields: object): void {
    for (const [field, value] of Object.entries(fields)) {
      this.unwritten.set(`${view}.${field}`, value);
    }
    void this.write();
  }

  /** What changes during a write goes into the next one, so a stroke of paint makes no queue. */
  private async write(): Promise<void> {
    if (this.isWriting) return;
    this.isWriting = true;
    while (this.unwritten.size > 0) {
      const batch = [...this.unwritten];
      this.unwritten.clear();
      if (this.store) {
        await setMany(batch, this.store).catch(() => this.onFailure());
      } else {
        this.onFailure();
      }
    }
    this.isWriting = false;
  }
}

export function useWork<Work extends object>(shelf: Shelf, view: string, initial: Work): [Work, Update<Work>] {
  const [work, setWork] = useState(() => shelf.load(view, initial));
  const latest = useRef(work);
  const update = useCallback<Update<Work>>(
    (change) => {
      const fields = typeof change === "function" ? change(latest.current) : change;
      latest.current = { ...latest.current, ...fields };
      setWork(latest.current);
      shelf.save(view, fields);
    },
    [shelf, view],
  );
  return [work, update];
}
