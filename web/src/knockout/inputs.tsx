// The results, how they were read, and who plays.

import type { JSX } from "preact";
import type { ResultsReply } from "#engine";
import { ClearButton, type Form, Setting, SettingRow } from "../parts/fields";
import { setAside } from "../parts/former";
import { Fold, Inputs } from "../parts/layout";
import { Notes } from "../parts/messages";
import { RESULT_FORMATS } from "../parts/settings";
import { SourcePicker } from "../parts/source";
import type { Update } from "../storage";
import { EXAMPLE, FORM, type Given, type Work, withReplacedResults } from "./work";

const COLUMNS_HELP = "Names or positions: winner, loser; or team, team, result; or team, team, score, score.";

interface Props {
  work: Work;
  update: Update<Work>;
  read: ResultsReply | undefined;
}

export function KnockoutInputs({ work, update, read }: Props): JSX.Element {
  const form: Form = { name: FORM, settings: work.settings, onChange: (settings) => update({ settings }) };
  const example = (
    <button type="button" onClick={() => update({ ...setAside<Given>(work), ...EXAMPLE })}>
      Example
    </button>
  );
  return (
    <Inputs title="Results and rules">
      <SourcePicker
        label="Results"
        source={work.results}
        placeholder="Paste matches, a cross table or ratings, straight from a spreadsheet."
        glance={read?.glance}
        buttons={example}
        onOpen={(file) => update((now) => withReplacedResults(now, file))}
        onClose={() => update(withReplacedResults(work, ""))}
        onText={(results) => update({ results })}
      />
      {read?.reading && <p class="reading">Read as {read.reading}.</p>}
      <Notes notes={read?.notes} forms={[FORM]} />
      <Fold title="Correct the reading">
        <Setting form={form} name="format" look={{ choices: RESULT_FORMATS }} />
        <Setting form={form} name="columns" look={{ help: COLUMNS_HELP }} />
        <SettingRow form={form} names={["team_column", "rating_column"]} />
        <SettingRow form={form} names={["sheet", "encoding"]} />
      </Fold>
      <Fold title="Choose the matches">
        <SettingRow form={form} names={["since", "until"]} />
        <Setting form={form} name="where" />
      </Fold>
      <Fold title="Choose the field">
        <Setting form={form} name="teams" />
        <SettingRow form={form} names={["top", "min_matches"]} />
        <Setting form={form} name="default_rating" />
      </Fold>
      <Fold title="Seeds and rules">
        <Setting form={form} name="seeds" />
        <Setting form={form} name="pots" />
        <Setting form={form} name="undecided" />
        <Setting form={form} name="scale" />
      </Fold>
      <ClearButton form={form} />
    </Inputs>
  );
}
