// The worker: it passes each call to the engine, and the outcome back.

import { Engine, type Fault, initSync } from "#engine";
import { beginCall, lastPanic, send } from "./host";
import type { Task } from "./protocol";

let engine: Engine | undefined;

function isFault(thrown: unknown): thrown is Fault {
  return typeof thrown === "object" && thrown !== null && "sentence" in thrown;
}

function perform({ order, lifeline }: Task): void {
  if (order.kind === "start") {
    initSync({ module: order.engine });
    engine = new Engine();
  } else if (order.kind === "call" && engine) {
    beginCall(lifeline);
    // The page's `Client.call` has checked the request against the method.
    send({ kind: "reply", reply: engine[order.method](order.request as never) });
  }
}

addEventListener("message", (event: MessageEvent<Task>) => {
  try {
    perform(event.data);
  } catch (thrown) {
    send(isFault(thrown) ? { kind: "fault", fault: thrown } : { kind: "crash", cause: lastPanic() ?? String(thrown) });
  }
});
