// What the engine calls while it works, inside its worker.

import type { Lifeline, Report } from "./protocol";

const MILLISECONDS_BETWEEN_REPORTS = 100;

let lifeline: Lifeline | undefined;
let nextReport = 0;
let panic: string | undefined;

export function send(report: Report): void {
  postMessage(report);
}

export function beginCall(ownLifeline: Lifeline): void {
  lifeline = ownLifeline;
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

function isAlive(address: string): boolean {
  const probe = new XMLHttpRequest();
  try {
    probe.open("GET", address, false);
    probe.send();
    return probe.status === 200;
  } catch {
    return false;
  }
}

/** `supervisor.ts` explains the method. Where a worker can see no blob, the page ends the worker instead. */
export function isStopWanted(): boolean {
  return lifeline !== undefined && !isAlive(lifeline.revocable) && isAlive(lifeline.lasting);
}

export function reportPanic(message: string): void {
  panic = message;
}
