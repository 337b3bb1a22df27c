// The messages between the page and a worker. The requests and replies in them are declared in `matchplay-web`.

import type { Engine, Fault } from "#engine";

export type Method = Exclude<keyof Engine, "free" | symbol>;
export type Request<M extends Method> = Parameters<Engine[M]>[0];
export type Reply<M extends Method> = ReturnType<Engine[M]>;

export interface Progress {
  task: string;
  done: number;
  total: number;
}

export interface Call {
  module: WebAssembly.Module;
  method: Method;
  request: unknown;
  /** The page revokes this address to ask the call to stop. */
  lifeline: string;
}

export type Report =
  | { kind: "progress"; progress: Progress }
  | { kind: "reply"; reply: unknown }
  | { kind: "fault"; fault: Fault }
  /** The engine cannot go on. */
  | { kind: "crash"; cause: string };
