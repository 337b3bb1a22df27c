// A small board in an address: `#geography/ROWSxCOLUMNS/CELLS`. The cells go row by row, six to a character of URL-safe
// base 64, with the first in the highest bit and 1 for an open one.

import type { Grid } from "#engine";

/** Such a link has under 2,000 characters after the page's address, which mail and chat programs take. */
export const MOST_LINKED_CELLS = 10_000;

const PREFIX = "#geography/";
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const CELLS_A_DIGIT = 6;

function bitOf(place: number): number {
  return 1 << (CELLS_A_DIGIT - 1 - (place % CELLS_A_DIGIT));
}

export function linkTo({ rows, columns, cells }: Grid): string {
  let digits = "";
  for (let first = 0; first < cells.length; first += CELLS_A_DIGIT) {
    const group = cells.subarray(first, first + CELLS_A_DIGIT);
    digits += DIGITS[group.reduce((value, cell, place) => (cell ? value | bitOf(place) : value), 0)];
  }
  return new URL(`${PREFIX}${rows}x${columns}/${digits}`, location.href).href;
}

export function isLink(hash: string): boolean {
  return hash.startsWith(PREFIX);
}

/** `undefined` if the link is damaged. */
export function boardIn(hash: string): Grid | undefined {
  const parts = /^(?<rows>[1-9]\d*)x(?<columns>[1-9]\d*)\/(?<digits>[\w-]+)$/.exec(hash.slice(PREFIX.length))?.groups;
  const rows = Number(parts?.rows);
  const columns = Number(parts?.columns);
  const digits = parts?.digits ?? "";
  if (digits.length !== Math.ceil((rows * columns) / CELLS_A_DIGIT)) return undefined;

  const isOpen = (place: number): boolean =>
    (DIGITS.indexOf(digits.charAt(Math.floor(place / CELLS_A_DIGIT))) & bitOf(place)) !== 0;
  return { rows, columns, cells: Uint8Array.from({ length: rows * columns }, (_, place) => Number(isOpen(place))) };
}
