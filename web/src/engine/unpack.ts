// The engine, out of the page's own text.

/** Its WebAssembly. Each worker compiles that for itself. */
export async function unpackEngine(): Promise<ArrayBuffer> {
  const characters = atob(PACKED_ENGINE);
  const packed = new Uint8Array(characters.length);
  for (let index = 0; index < packed.length; index++) {
    packed[index] = characters.charCodeAt(index);
  }
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}
