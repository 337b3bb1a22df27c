// The progress of a long call, with the button that stops it.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Client } from "../engine/client";
import type { Progress } from "../engine/protocol";

/** A shorter call shows nothing. */
const PATIENCE_MILLISECONDS = 300;

function inWords({ task, done, total }: Progress): string {
  if (task === "teams") return `${done} of ${total} teams settled`;
  if (task === "" || total <= 1) return "Working…";
  return `${task}: ${Math.floor((100 * done) / total)}%`;
}

export function Activity({ client, isShown }: { client: Client; isShown: boolean }): JSX.Element | null {
  const [progress, setProgress] = useState<Progress>();
  const [isLong, setLong] = useState(false);
  const isBusy = progress !== undefined;

  useLayoutEffect(() => {
    client.onProgress = setProgress;
  }, [client]);

  useEffect(() => {
    setLong(false);
    if (!isBusy) return;
    const timer = setTimeout(() => setLong(true), PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isBusy]);

  useEffect(() => {
    if (!isLong || !isShown) return;
    const stopOnEscape = (event: KeyboardEvent): void => {
      if (event.key === "Escape") client.stop();
    };
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, [client, isLong, isShown]);

  if (!progress || !isLong) return null;
  return (
    <div class="activity">
      <progress aria-label="Progress" value={progress.total > 1 ? progress.done / progress.total : undefined} />
      <span class="sentence">{inWords(progress)}</span>
      <button type="button" class="primary" aria-keyshortcuts="Escape" onClick={() => client.stop()}>
        Stop
      </button>
    </div>
  );
}
