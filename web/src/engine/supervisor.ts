// Stands between the page and a worker, so that Stop can keep what is known by then.
//
// A busy worker gets no messages, and shared memory needs headers that a file on a disk cannot have. But a worker can
// see whether the address of a blob has been revoked, if the blob is of its own origin. A page on a disk shares its
// origin with no worker. This script, which is started from a `data:` address, does share its own.

import type { Lifeline, Order, Report, Task } from "./protocol";

function addressOf(text: string): string {
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

function startWorker(code: string): Worker {
  const started = new Worker(addressOf(code));
  started.onmessage = (event: MessageEvent<Report>) => postMessage(event.data);
  started.onerror = (event) => {
    event.preventDefault();
    postMessage({ kind: "crash", cause: event.message } satisfies Report);
  };
  return started;
}

const lifeline: Lifeline = { revocable: addressOf(""), lasting: addressOf("") };
let worker: Worker | undefined;

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if (order.kind === "stop") {
    URL.revokeObjectURL(lifeline.revocable);
    lifeline.revocable = addressOf("");
    return;
  }
  if (order.kind === "start") worker = startWorker(order.workerCode);
  worker?.postMessage({ order, lifeline } satisfies Task);
});
