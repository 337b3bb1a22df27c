import { render } from "preact";
import { App } from "./app";
import { unpackEngine } from "./engine/unpack";
import { takeDrop } from "./parts/drop";
import { Shelf } from "./storage";

async function start(): Promise<void> {
  const [engine, shelf] = await Promise.all([unpackEngine(), Shelf.open()]);
  addEventListener("dragover", takeDrop);
  addEventListener("drop", takeDrop);
  render(<App engine={engine} shelf={shelf} />, document.body);
}

start().catch((cause: unknown) => {
  document.body.textContent = `This browser cannot run matchplay. Try a recent one, with WebAssembly on. (${cause})`;
});
