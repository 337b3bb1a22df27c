// What a user has given the geography view.

import type { Colours, Grid, NamedFile, Settings } from "#engine";
import courtyard from "../../../examples/courtyard.txt";
import { asFile } from "../parts/source";

export const MODES = { paint: "Paint", why: "Why?", play: "Play" };
export const FORM = "geography";

/** A board that was painted or generated, or a file with a board or a graph. */
export type Ground = Grid | NamedFile;

/** The fields of the generator, as typed. */
export interface Recipe {
  family: string;
  rows: string;
  columns: string;
  percent: string;
}

/** All that a change of the board takes away. */
export interface Step {
  ground: Ground;
  /** For reading a file. */
  settings: Settings;
  /** The start to explain. Like each move, it is a cell's number, row by row, or a vertex's. */
  start: number | undefined;
  choices: number[];
}

export interface Work extends Step {
  /** What was there before the last file, link or generated board. */
  replaced: Step | undefined;
  recipe: Recipe;
  mode: keyof typeof MODES;
  colours: Colours;
  dominoes: boolean;
  isPlacer: boolean;
}

export const EXAMPLE: Work = {
  ground: asFile(courtyard, "courtyard.txt"),
  settings: {},
  replaced: undefined,
  recipe: { family: "random", rows: "20", columns: "30", percent: "25" },
  mode: "paint",
  colours: "starts",
  dominoes: false,
  start: undefined,
  isPlacer: true,
  choices: [],
};

export function isGrid(ground: Ground): ground is Grid {
  return "cells" in ground;
}
