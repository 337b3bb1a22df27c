// What `build.js` puts into the page.

/** The JavaScript of `engine/supervisor.ts` and `engine/worker.ts`. */
declare const SUPERVISOR_CODE: string;
declare const WORKER_CODE: string;
/** The engine's WebAssembly, gzipped and in base 64. */
declare const PACKED_ENGINE: string;

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.jsonl" {
  const text: string;
  export default text;
}
