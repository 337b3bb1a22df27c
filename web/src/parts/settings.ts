// What the page calls each of the engine's settings, and how its field looks. The keys are the engine's names.

export interface FieldLook {
  label: string;
  /** A line of text unless it says otherwise. */
  kind?: "lines" | "tick";
  placeholder?: string;
  help?: string;
  /** Each value of a menu, with its words. */
  choices?: Record<string, string>;
}

export const FIELDS = {
  format: { label: "Format" },
  columns: { label: "Columns", placeholder: "detected", help: "Names or positions, with commas between." },
  team_column: { label: "Column of names", placeholder: "detected" },
  rating_column: { label: "Column of ratings", placeholder: "detected" },
  sheet: { label: "Sheet", placeholder: "of a workbook" },
  encoding: { label: "Encoding", placeholder: "detected" },
  open: { label: "Open marks", placeholder: "detected" },
  blocked_marks: { label: "Blocked marks", placeholder: "detected" },
  bipartite: { label: "Two sides (bipartite)", kind: "tick" },
  adjacency: { label: "Adjacency matrix", kind: "tick" },
  keep_zeros: { label: "Count stored zeros", kind: "tick" },
  since: { label: "From date", placeholder: "2024-03-31" },
  until: { label: "To date", placeholder: "2024" },
  where: { label: "Only rows with", kind: "lines", placeholder: "Season=2024" },
  teams: { label: "Teams", kind: "lines", placeholder: "all of them", help: "One a line, or with commas between." },
  top: { label: "Best teams only", placeholder: "how many" },
  min_matches: { label: "Fewest matches", placeholder: "any" },
  seeds: { label: "Seeds", kind: "lines", placeholder: "the best first, one a line" },
  pots: { label: "Pots", placeholder: "none", help: "Sizes such as 2,2,4, or tennis, or fixed." },
  undecided: {
    label: "Level or never met",
    choices: { "": "The better record wins", either: "Either may win", avoid: "They must not meet" },
  },
  scale: { label: "Rating scale", placeholder: "400", help: "The lead that means odds of ten to one." },
  default_rating: { label: "Rating of newcomers", placeholder: "lowest, median or a number" },
} satisfies Record<string, FieldLook>;

export type SettingName = keyof typeof FIELDS;

/** The settings that have no plain field. */
const OTHERS: Record<string, string> = {
  entries: "Entries",
  apart: "Keep apart",
  certificate: "Certificate",
  json: "Certificate",
  upsets: "Fewest upsets",
};

export function labelOf(setting: string): string {
  const looks: Record<string, FieldLook> = FIELDS;
  return looks[setting]?.label ?? OTHERS[setting] ?? setting.replaceAll("_", " ");
}

export const BOARD_FORMATS: Record<string, string> = {
  "": "Detected",
  board: "Board",
  map: "Moving AI map",
  png: "PNG image",
  edges: "Edge list",
  contest: "Edge list below its size",
  lists: "Lists of neighbours",
  dense: "Dense matrix",
  mtx: "Matrix Market",
  dimacs: "DIMACS",
  metis: "METIS",
  graph6: "graph6 or sparse6",
  pajek: "Pajek",
  gml: "GML",
  graphml: "GraphML",
};

export const RESULT_FORMATS: Record<string, string> = {
  "": "Detected",
  matches: "A match a row",
  ratings: "A rating a row",
  cross: "Cross table",
  table: "UVa 1609 table",
  pgn: "Chess games (PGN)",
  preflib: "PrefLib orders",
};

export const AS_LATE_AS_POSSIBLE = "as late as their number allows";

/** A value that a message suggests for a setting, as its field shows it. */
export function valueInWords(setting: string, value: string): string {
  if (setting === "apart") return value.replace(/^(.*):max$/, `Same $1, ${AS_LATE_AS_POSSIBLE}`);
  const menus: Record<string, Record<string, string>> = {
    format: { ...BOARD_FORMATS, ...RESULT_FORMATS },
    undecided: FIELDS.undecided.choices,
  };
  return menus[setting]?.[value] ?? value;
}
