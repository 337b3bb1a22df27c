// What the engine calls while it works, inside its worker.

import type { Report } from "./protocol";

const MILLISECONDS_BETWEEN_REPORTS = 100;

let lifeline = "";
let nextReport = 0;
let panic: string | undefined;

export function send(report: Report): void {
  postMessage(report);
}

export function beginCall(address: string): void {
  lifeline = address;
  nextReport = performance.now() + MILLISECONDS_BETWEEN_REPORTS;
}

export function lastPanic(): string | undefined {
  return panic;
}

export function isReportDue(): boolean {
  return performance.now() >= nextReport;
}

export function reportProgress(task: string, done: number, total: number): void {
  send({ kind: "progress", progress: { task, done, total } });
  nextReport = performance.now() + MILLISECONDS_BETWEEN_REPORTS;
}

/**
 * A busy worker gets no messages, and shared memory needs headers that a file on a disk cannot have. But a worker can
 * see whether the address of a blob in the page's memory has been revoked. So Stop keeps what is known by then.
 */
export function isStopWanted(): boolean {
  const probe = new XMLHttpRequest();
  probe.open("GET", lifeline, false);
  try {
    probe.send();
    return false;
  } catch {
    return true;
  }
}

export function reportPanic(message: string): void {
  panic = message;
}
