// Which columns of the entries keep teams apart, and for how long.

import type { JSX } from "preact";
import type { Heading, KeptApart } from "#engine";
import { Field, fieldId } from "../parts/fields";
import { AS_LATE_AS_POSSIBLE } from "../parts/settings";
import { ENTRIES_FORM } from "./work";

/** A menu of the rounds in which two of a group cannot meet, with 0 for no rule and `undefined` for the most. */
const CHOICES: { rounds: number | undefined; words: string }[] = [
  { rounds: 0, words: "may meet at once" },
  { rounds: 1, words: "not in the first round" },
  { rounds: 2, words: "not in the first two rounds" },
  { rounds: 3, words: "not in the first three rounds" },
  { rounds: 4, words: "not in the first four rounds" },
  { rounds: undefined, words: AS_LATE_AS_POSSIBLE },
];
const MENU = Object.fromEntries(CHOICES.map((choice, index) => [index, choice.words]));

interface Props {
  /** Those that the entries have. */
  columns: Heading[];
  rules: KeptApart[];
  onChange: (rules: KeptApart[]) => void;
}

export function ApartFields({ columns, rules, onChange }: Props): JSX.Element {
  // A rule stays in sight when its column is gone, so that it can be taken back.
  const gone = rules.filter((rule) => !columns.some((column) => column.key === rule.column));
  const all = [...columns, ...gone.map((rule): Heading => ({ key: rule.column, name: rule.column }))];

  function choiceFor(column: string): string {
    const { rounds } = rules.find((rule) => rule.column === column) ?? { rounds: 0 };
    return String(CHOICES.findIndex((choice) => choice.rounds === rounds));
  }

  function choose(column: string, choice: string): void {
    const rounds = CHOICES[Number(choice)]?.rounds;
    const others = rules.filter((rule) => rule.column !== column);
    onChange(rounds === 0 ? others : [...others, { column, rounds }]);
  }

  return (
    <fieldset class="stack" id={fieldId(ENTRIES_FORM, "apart")} tabIndex={-1}>
      <legend>Keep apart</legend>
      {all.length === 0 && <small>To keep clubmates apart, give the entries a header and a column of clubs.</small>}
      {all.map(({ key, name }) => (
        <Field
          key={key}
          look={{ label: `Same ${name}`, choices: MENU }}
          value={choiceFor(key)}
          onChange={(choice) => choose(key, choice)}
        />
      ))}
    </fieldset>
  );
}
