// Stands between the page and a worker, so that Stop can keep what is known by then.
//
// A busy worker gets no messages, and shared memory needs headers that a file on a disk cannot have. But a worker can
// see whether the address of a blob has been revoked, if the blob is of its own origin. A page on a disk shares its
// origin with no worker. This script, which is started from a `data:` address, does share its own.

import { dataAddress, type Lifeline, type Order, type Report, type Task } from "./protocol";

function addressOf(text: string): string {
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

const lifeline: Lifeline = { revocable: addressOf(""), lasting: addressOf("") };
let worker: Worker | undefined;
/** All that has been sent to a worker which has not reported yet. */
let unconfirmed: Task[] | undefined = [];

/** Starts a worker from the first of these addresses that will do. */
function startWorker(address: string, ...others: string[]): void {
  worker = new Worker(address);
  worker.onmessage = (event: MessageEvent<Report>) => {
    unconfirmed = undefined;
    postMessage(event.data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    const [next, ...rest] = others;
    if (unconfirmed && next) startWorker(next, ...rest);
    else postMessage({ kind: "crash", cause: event.message ?? "it could not be started" } satisfies Report);
  };
  for (const task of unconfirmed ?? []) {
    worker.postMessage(task);
  }
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if (order.kind === "stop") {
    URL.revokeObjectURL(lifeline.revocable);
    lifeline.revocable = addressOf("");
    return;
  }
  // WebKit refuses the first. From the second, a worker sees no lifeline.
  if (order.kind === "start") startWorker(addressOf(order.workerCode), dataAddress(order.workerCode));
  const task: Task = { order, lifeline };
  unconfirmed?.push(task);
  worker?.postMessage(task);
});
