// Painting cells.

import type { Grid, Squares } from "#engine";

/** The board that a picture shows. */
export function gridOf({ rows, columns, squares, blocked }: Squares): Grid {
  const cells = new Uint8Array(squares.length);
  for (let place = 0; place < cells.length; place++) {
    cells[place] = squares[place] === blocked ? 0 : 1;
  }
  return { rows, columns, cells };
}

/** A copy with these cells open or blocked; or the same object, if they are so already. */
export function painted(grid: Grid, places: number[], isOpen: boolean): Grid {
  const value = isOpen ? 1 : 0;
  if (places.every((place) => grid.cells[place] === value)) return grid;
  const cells = grid.cells.slice();
  for (const place of places) {
    cells[place] = value;
  }
  return { ...grid, cells };
}
