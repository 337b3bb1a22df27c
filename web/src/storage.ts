// The user's work, kept in the browser so that a reload loses none of it.

import { createStore, entries, get, setMany, type UseStore } from "idb-keyval";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";

/** Changes some fields of a view's work, perhaps depending on the latest state of it. */
export type Update<Work> = (change: Partial<Work> | ((work: Work) => Partial<Work>)) => void;

/** Beside the fields of a view stands this one, which changes whenever they do. */
const REVISION = "revision";

/** Each field of each view has its own key, so a large file is written only when it changes. */
export class Shelf {
  /** Is called when the browser refuses to keep something. */
  onFailure: () => void = () => {};

  private unwritten = new Map<string, unknown>();
  private isWriting = false;

  private constructor(
    private store: UseStore | undefined,
    /** All that this tab has read or saved. */
    private readonly known: Map<IDBValidKey, unknown>,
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
      return [field, this.known.has(key) ? this.known.get(key) : value];
    });
    return Object.fromEntries(fields);
  }

  /** Reads what another tab has saved of a view. Returns whether there was anything. */
  async catchUp(view: string): Promise<boolean> {
    const key = `${view}.${REVISION}`;
    const revision = this.known.get(key);
    if (!this.store || this.isWriting || (await get(key, this.store)) === revision) return false;

    const saved = await entries(this.store);
    // What the user has done here in the meantime is newer still.
    if (this.known.get(key) !== revision) return false;
    for (const [field, value] of saved.filter(([other]) => String(other).startsWith(`${view}.`))) {
      this.known.set(field, value);
    }
    return true;
  }

  save(view: string, fields: object): void {
    for (const [field, value] of Object.entries({ ...fields, [REVISION]: Math.random() })) {
      this.known.set(`${view}.${field}`, value);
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
      try {
        if (!this.store) throw new Error("the browser has no storage");
        await setMany(batch, this.store);
      } catch {
        // What is stored is older than what is shown from now on.
        this.store = undefined;
        this.onFailure();
      }
    }
    this.isWriting = false;
  }
}

/** All tabs share one work: each takes up the others' changes when the user turns to it. */
export function useWork<Work extends object>(shelf: Shelf, view: string, initial: Work): [Work, Update<Work>] {
  const [work, setWork] = useState(() => shelf.load(view, initial));
  const latest = useRef(work);

  useEffect(() => {
    const catchUp = async (): Promise<void> => {
      if (!(await shelf.catchUp(view))) return;
      latest.current = shelf.load(view, initial);
      setWork(latest.current);
    };
    void catchUp();
    addEventListener("focus", catchUp);
    return () => removeEventListener("focus", catchUp);
  }, [shelf, view, initial]);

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
