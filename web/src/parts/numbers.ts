// Numbers in text.

/** With commas between the thousands, as the engine writes it. The first call of `toLocaleString` takes 60 ms. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
