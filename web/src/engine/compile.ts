// The engine and its worker, out of the page's own text.

export interface Program {
  module: WebAssembly.Module;
  workerAddress: string;
}

export async function compile(): Promise<Program> {
  const characters = atob(PACKED_ENGINE);
  const packed = new Uint8Array(characters.length);
  for (let index = 0; index < packed.length; index++) {
    packed[index] = characters.charCodeAt(index);
  }
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return {
    module: await WebAssembly.compile(await new Response(unpacked).arrayBuffer()),
    workerAddress: URL.createObjectURL(new Blob([WORKER_CODE], { type: "text/javascript" })),
  };
}
