// The page's end of a worker: it makes one call at a time, and can stop it.

import type { Fault } from "#engine";
import { dataAddress, type Method, type Order, type Progress, type Reply, type Report, type Request } from "./protocol";

/** A call that has not stopped so long after it was asked to, such as one that reads a file, loses its worker. */
const MILLISECONDS_TO_STOP = 1000;
const STOPPED: Fault = { sentence: ["stopped"], isStop: true };
const STARTED: Progress = { task: "", done: 0, total: 0 };

export type Outcome<T> = { reply: T; fault?: undefined } | { reply?: undefined; fault: Fault };

interface Job {
  method: Method;
  request: unknown;
  settle: (outcome: Outcome<unknown>) => void;
}

export class Client {
  /** Is told how far the running call has come, and `undefined` when none is left. */
  onProgress: (progress: Progress | undefined) => void = () => {};

  /** The supervisor. Its own worker ends with it. */
  private worker: Worker | undefined;
  private running: Job | undefined;
  private waiting: Job[] = [];
  /** Set while the running call has been asked to stop. */
  private deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly engine: ArrayBuffer) {}

  /** Calls are made in order. Once `signal` aborts, a call is dropped, or stopped if it has begun. */
  call<M extends Method>(method: M, request: Request<M>, signal?: AbortSignal): Promise<Outcome<Reply<M>>> {
    return new Promise((resolve) => {
      const job: Job = { method, request, settle: resolve as Job["settle"] };
      signal?.addEventListener("abort", () => this.abandon(job));
      this.waiting.push(job);
      this.startNext();
    });
  }

  /** Stops all calls. The running one may still reply, with what it knows by then. */
  stop(): void {
    for (const job of [...this.waiting, this.running]) {
      if (job) this.abandon(job);
    }
  }

  private abandon(job: Job): void {
    if (job === this.running) {
      this.send({ kind: "stop" });
      this.deadline ??= setTimeout(() => this.endWorker(STOPPED), MILLISECONDS_TO_STOP);
    } else if (this.waiting.includes(job)) {
      this.waiting = this.waiting.filter((other) => other !== job);
      job.settle({ fault: STOPPED });
    }
  }

  private startNext(): void {
    if (this.running) return;
    this.running = this.waiting.shift();
    this.onProgress(this.running && STARTED);
    if (!this.running) return;

    const { method, request } = this.running;
    this.send({ kind: "call", method, request });
  }

  private send(order: Order): void {
    this.worker ??= this.startWorker();
    this.worker.postMessage(order);
  }

  private startWorker(): Worker {
    const worker = new Worker(dataAddress(SUPERVISOR_CODE));
    worker.postMessage({ kind: "start", workerCode: WORKER_CODE, engine: this.engine } satisfies Order);
    worker.onmessage = (event: MessageEvent<Report>) => this.receive(event.data);
    worker.onerror = (event) => this.receive({ kind: "crash", cause: event.message });
    worker.onmessageerror = () => this.receive({ kind: "crash", cause: "its reply was too large" });
    return worker;
  }

  private receive(report: Report): void {
    switch (report.kind) {
      case "progress":
        this.onProgress(report.progress);
        break;
      case "reply":
        this.finish({ reply: report.reply });
        break;
      case "fault":
        this.finish({ fault: report.fault });
        break;
      case "crash": {
        const advice = "The input may be too large for a browser's memory; the matchplay command takes larger ones";
        this.endWorker({ sentence: [`the engine could not go on (${report.cause}). ${advice}`], isStop: false });
        break;
      }
    }
  }

  private endWorker(fault: Fault): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish({ fault });
  }

  private finish(outcome: Outcome<unknown>): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.running?.settle(outcome);
    this.running = undefined;
    this.startNext();
  }
}
