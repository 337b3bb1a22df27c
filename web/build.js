// Packs the page, its worker and the engine into one HTML file. `scripts/web` builds the engine first, and runs this.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const PAGE = "../dist/matchplay.html";

/**
 * @param {string} entry
 * @param {Record<string, string>} constants What to write in place of these names.
 * @returns {string}
 */
function bundle(entry, constants = {}) {
  const built = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    // wasm-bindgen lists a module once for each function that it takes from it.
    logOverride: { "duplicate-object-key": "silent" },
    loader: { ".csv": "text", ".txt": "text", ".jsonl": "text" },
    define: Object.fromEntries(Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)])),
  });
  return built.outputFiles.map((file) => file.text).join("");
}

/**
 * @param {string} code
 * @returns {string} What lets a content security policy allow this code alone.
 */
function permit(code) {
  return `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
}

const script = bundle("src/main.tsx", {
  SUPERVISOR_CODE: bundle("src/engine/supervisor.ts"),
  WORKER_CODE: bundle("src/engine/worker.ts"),
  PACKED_ENGINE: gzipSync(readFileSync("generated/matchplay_web_bg.wasm"), { level: 9 }).toString("base64"),
});
const style = bundle("src/styles/index.css");

// No address but the page's own memory is allowed, so the browser itself sees to it that nothing is sent anywhere.
const policy = [
  "default-src 'none'",
  `script-src ${permit(script)} 'wasm-unsafe-eval'`,
  `style-src ${permit(style)}`,
  "img-src blob: data:",
  "worker-src blob: data:",
  "connect-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** @type {Record<string, string>} */
const parts = { POLICY: policy, STYLE: `<style>${style}</style>`, SCRIPT: `<script>${script}</script>` };
const template = readFileSync("src/index.html", "utf8");
const page = template.replace(/<!--(STYLE|SCRIPT)-->|(POLICY)/g, (_, tag, word) => parts[tag ?? word] ?? "");

mkdirSync("../dist", { recursive: true });
writeFileSync(`${PAGE}.part`, page);
renameSync(`${PAGE}.part`, PAGE);
console.log(`dist/matchplay.html: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
