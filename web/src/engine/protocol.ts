// The messages between the page, a supervisor and its worker. The requests and replies in them are declared in
// `matchplay-web`.

import type { Engine, Fault } from "#engine";

export type Method = Exclude<keyof Engine, "free" | symbol>;
export type Request<M extends Method> = Parameters<Engine[M]>[0];
export type Reply<M extends Method> = ReturnType<Engine[M]>;

export interface Progress {
  task: string;
  done: number;
  total: number;
}

/** From the page. The first order is `start`. */
export type Order =
  | { kind: "start"; workerCode: string; engine: ArrayBuffer }
  | { kind: "call"; method: Method; request: unknown }
  | { kind: "stop" };

/** Two addresses of blobs. The supervisor revokes the first to stop a call, and never the second. */
export interface Lifeline {
  revocable: string;
  lasting: string;
}

/** From the supervisor to the worker. */
export interface Task {
  order: Order;
  lifeline: Lifeline;
}

/** From the worker to the page. */
export type Report =
  | { kind: "progress"; progress: Progress }
  | { kind: "reply"; reply: unknown }
  | { kind: "fault"; fault: Fault }
  /** The engine cannot go on. */
  | { kind: "crash"; cause: string };

/** An address that holds a script itself. */
export function dataAddress(code: string): string {
  return `data:text/javascript,${encodeURIComponent(code)}`;
}
