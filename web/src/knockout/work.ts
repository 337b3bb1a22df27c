// What a user has given the knockout view.

import type { Settings } from "#engine";
import league from "../../../examples/league.csv";
import { setAside, type WithFormer } from "../parts/former";
import { isSameFile, type Source } from "../parts/source";

export const QUESTIONS = { winners: "Who can win", upsets: "Fewest upsets", odds: "Odds" };
export const FORM = "knockout";

export interface Given {
  results: Source;
  settings: Settings;
  question: keyof typeof QUESTIONS;
  /** The team whose bracket or reason is shown. */
  team: string;
}

export type Work = WithFormer<Given>;

export const EXAMPLE: Given = { results: league, settings: {}, question: "winners", team: "Otters" };
export const INITIAL: Work = { ...EXAMPLE, former: [] };

/** The change to another file, or to none. Settings stay only with a file of the same name. */
export function withReplacedResults(work: Work, results: Source): Partial<Work> {
  const settings = isSameFile(work.results, results) ? work.settings : {};
  return { ...setAside<Given>(work), results, settings };
}
