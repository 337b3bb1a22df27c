import { render } from "preact";
import { App } from "./app";
import { compile } from "./engine/compile";
import { Shelf } from "./storage";

async function start(): Promise<void> {
  const [program, shelf] = await Promise.all([compile(), Shelf.open()]);
  render(<App program={program} shelf={shelf} />, document.body);
}

start().catch((cause: unknown) => {
  document.body.textContent = `This browser cannot run matchplay. Try a recent one, with WebAssembly on. (${cause})`;
});
