// What a user has given the view that makes draws.

import type { KeptApart, Settings, Win } from "#engine";
import cup from "../../../examples/cup.csv";
import type { Source } from "../parts/source";

/** A fresh seed is below this, so that a spreadsheet keeps all its digits. */
const FRESH_SEEDS = 10n ** 15n;

export interface Work {
  entries: Source;
  settings: Settings;
  apart: KeptApart[];
  /** Blank if the entries have the ratings, or there are none. */
  ratings: Source;
  ratingSettings: Settings;
  seed: string;
  picks: Win[];
}

export const EXAMPLE: Work = {
  entries: cup,
  settings: {},
  apart: [{ column: "region", rounds: 1 }],
  ratings: "",
  ratingSettings: {},
  seed: "2026",
  picks: [],
};

export const ENTRIES_FORM = "entries";
export const RATINGS_FORM = "ratings";

/** From the system's source of randomness, so that nobody can know it beforehand. */
export function freshSeed(): string {
  const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  return String(random % FRESH_SEEDS);
}

/**
 * The change to other entries. The example's rule goes with the example, and so does its seed: a draw is fair only if
 * nobody knew its seed.
 */
export function withEntries(work: Work, entries: Source): Partial<Work> {
  const keepsExample = typeof entries === "string" && entries.startsWith(cup.slice(0, cup.indexOf("\n")));
  return {
    entries,
    seed: work.seed === EXAMPLE.seed ? freshSeed() : work.seed,
    apart: work.entries === cup && !keepsExample ? [] : work.apart,
  };
}
