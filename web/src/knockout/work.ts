// What a user has given the knockout view.

import type { Settings } from "#engine";
import league from "../../../examples/league.csv";
import type { Source } from "../parts/source";

export const QUESTIONS = { winners: "Who can win", upsets: "Fewest upsets", odds: "Odds" };

export interface Work {
  results: Source;
  settings: Settings;
  question: keyof typeof QUESTIONS;
  /** The team whose bracket or reason is shown. */
  team: string;
}

export const EXAMPLE: Work = { results: league, settings: {}, question: "winners", team: "Otters" };
export const FORM = "knockout";
