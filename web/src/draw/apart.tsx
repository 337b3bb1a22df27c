// Which columns of the entries keep teams apart, and for how long.

import type { JSX } from "preact";
import type { Heading, KeptApart } from "#engine";
import { Field, fieldId } from "../parts/fields";
import { ENTRIES_FORM } from "./work";

const LONGEST = "longest";
const CHOICES: Record<string, string> = {
  no: "may meet at once",
  "rounds 1": "not in the first round",
  "rounds 2": "not in the first two rounds",
  "rounds 3": "not in the first three rounds",
  "rounds 4": "not in the first four rounds",
  [LONGEST]: "as late as their number allows",
};

function choiceOf(rule: KeptApart | undefined): string {
  if (!rule) return "no";
  return rule.rounds === undefined ? LONGEST : `rounds ${rule.rounds}`;
}

function ruleOf(column: string, choice: string): KeptApart[] {
  if (choice === "no") return [];
  return [{ column, rounds: choice === LONGEST ? undefined : Number(choice.replace("rounds ", "")) }];
}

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
  return (
    <fieldset class="stack" id={fieldId(ENTRIES_FORM, "apart")} tabIndex={-1}>
      <legend>Keep apart</legend>
      {all.length === 0 && <small>To keep clubmates apart, give the entries a header and a column of clubs.</small>}
      {all.map(({ key, name }) => (
        <Field
          key={key}
          look={{ label: `Same ${name}`, choices: CHOICES }}
          value={choiceOf(rules.find((rule) => rule.column === key))}
          onChange={(choice) => onChange([...rules.filter((rule) => rule.column !== key), ...ruleOf(key, choice)])}
        />
      ))}
    </fieldset>
  );
}
