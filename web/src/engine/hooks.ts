// Answers that follow what a view asks.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Client, Outcome } from "./client";
import type { Method, Reply, Request } from "./protocol";

/** A pause of this length in typing counts as the end of it. */
const TYPING_MILLISECONDS = 250;

export type Answer<T> = Partial<Outcome<T>> & {
  /** Whether this is still the outcome of an earlier request. */
  isStale: boolean;
  retry: () => void;
};

interface Shown<T> {
  request: unknown;
  attempt: number;
  outcome: Outcome<T>;
}

/**
 * The outcome of `request`, which is made again whenever it is another object. Nothing is asked while it is undefined.
 *
 * A `live` answer also shows replies that a later request has overtaken, so that it keeps up with a moving hand.
 */
export function useAnswer<M extends Method>(
  client: Client,
  method: M,
  request: Request<M> | undefined,
  { live = false }: { live?: boolean } = {},
): Answer<Reply<M>> {
  const [shown, setShown] = useState<Shown<Reply<M>>>();
  const [attempt, setAttempt] = useState(0);

  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => {
    if (request === undefined) {
      setShown(undefined);
      return;
    }
    const overtaken = new AbortController();
    void client.call(method, request, overtaken.signal).then((outcome) => {
      if (!overtaken.signal.aborted || (live && outcome.reply)) setShown({ request, attempt, outcome });
    });
    return () => overtaken.abort();
  }, [client, method, request, attempt, live]);

  return {
    ...shown?.outcome,
    isStale: request !== undefined && (shown?.request !== request || shown.attempt !== attempt),
    retry: () => setAttempt(attempt + 1),
  };
}

/** `value`, but while it is being typed, what it was before. So a half-typed name raises no error. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("textarea, [type=text]")) {
      setSettled(value);
      return;
    }
    const timer = setTimeout(() => setSettled(value), TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
