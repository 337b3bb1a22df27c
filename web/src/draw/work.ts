// What a user has given the view that makes draws.

import type { DrawReply, KeptApart, Picks, Settings, Win } from "#engine";
import cup from "../../../examples/cup.csv";
import { setAside, type WithFormer } from "../parts/former";
import { isSameFile, type Source } from "../parts/source";

/** A fresh seed is below this, so that a spreadsheet keeps all its digits. */
const FRESH_SEEDS = 10n ** 15n;
const EXAMPLE_COLUMN = "region";

export const ENTRIES_FORM = "entries";
export const RATINGS_FORM = "ratings";
export const NO_PICKS: Picks = { draw: "", wins: [] };

export interface Given {
  entries: Source;
  settings: Settings;
  apart: KeptApart[];
  /** Whether that is still the example's rule, which must not stick to the user's own entries. */
  isExampleRule: boolean;
  /** Blank if the entries have the ratings, or there are none. */
  ratings: Source;
  ratingSettings: Settings;
  seed: string;
  picks: Picks;
}

export type Work = WithFormer<Given>;

export const EXAMPLE: Given = {
  entries: cup,
  settings: {},
  apart: [{ column: EXAMPLE_COLUMN, rounds: 1 }],
  isExampleRule: true,
  ratings: "",
  ratingSettings: {},
  seed: "2026",
  picks: NO_PICKS,
};
export const INITIAL: Work = { ...EXAMPLE, former: [] };

/** From the system's source of randomness, so that nobody can know it beforehand. */
function freshSeed(): string {
  const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  return String(random % FRESH_SEEDS);
}

export function withNewDraw(work: Work): Partial<Work> {
  return { ...setAside<Given>(work), seed: freshSeed(), picks: NO_PICKS };
}

/** A change that may give another draw. Before the first such since a result was entered, the work is set aside. */
export function withTerms(work: Work, change: Partial<Given>): Partial<Work> {
  const isKept = JSON.stringify(work.former.at(-1)?.picks) === JSON.stringify(work.picks);
  return work.picks.wins.length === 0 || isKept ? change : { ...setAside<Given>(work), ...change };
}

/** Other entries take away the example's rule, and its seed: a draw is fair only if nobody knew its seed. */
function leavingExample(work: Work, entries: Source): Partial<Given> {
  const header = typeof entries === "string" ? entries.split("\n", 1)[0] : undefined;
  const isLikeExample = header === cup.split("\n", 1)[0];
  const hasExampleSeed = work.seed === EXAMPLE.seed && (work.isExampleRule || work.entries === cup);
  return {
    entries,
    ...(hasExampleSeed && { seed: freshSeed() }),
    ...(work.isExampleRule && !isLikeExample && { apart: [], isExampleRule: false }),
  };
}

export function withTypedEntries(work: Work, text: string): Partial<Work> {
  return withTerms(work, leavingExample(work, text));
}

/** The change to a file of entries, or to none. Results stay only with a file of the same name. */
export function withReplacedEntries(work: Work, entries: Source): Partial<Work> {
  const picks = isSameFile(work.entries, entries) ? work.picks : NO_PICKS;
  return { ...setAside<Given>(work), ...leavingExample(work, entries), picks };
}

/** One more result in the draw that is `shown`. Those that do not fit it are dropped. */
export function withPick(work: Work, shown: DrawReply, win: Win): Partial<Work> {
  const isSameDraw = work.picks.draw === shown.fingerprint;
  const wins = isSameDraw ? work.picks.wins.filter((_, index) => !shown.strayPicks.includes(index)) : [];
  return { picks: { draw: shown.fingerprint, wins: [...wins, win] } };
}
