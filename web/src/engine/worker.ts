// The worker: it passes each call to the engine, and the outcome back.

import { Engine, type Fault, initSync } from "#engine";
import { beginCall, lastPanic, send } from "./host";
import type { Call } from "./protocol";

let engine: Engine | undefined;

function isFault(thrown: unknown): thrown is Fault {
  return typeof thrown === "object" && thrown !== null && "sentence" in thrown;
}

addEventListener("message", ({ data: call }: MessageEvent<Call>) => {
  try {
    initSync({ module: call.module });
    engine ??= new Engine();
    beginCall(call.lifeline);
    // The page's `Client.call` has checked the request against the method.
    send({ kind: "reply", reply: engine[call.method](call.request as never) });
  } catch (thrown) {
    send(isFault(thrown) ? { kind: "fault", fault: thrown } : { kind: "crash", cause: lastPanic() ?? String(thrown) });
  }
});
