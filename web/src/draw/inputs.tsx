// The entries, the rules of the draw, and the ratings.

import type { JSX } from "preact";
import type { Glance, Headings } from "#engine";
import { ClearButton, type Form, Setting, SettingRow } from "../parts/fields";
import { Fold, Inputs } from "../parts/layout";
import { RESULT_FORMATS } from "../parts/settings";
import { isBlank, SourcePicker } from "../parts/source";
import type { Update } from "../storage";
import { ApartFields } from "./apart";
import { ENTRIES_FORM, EXAMPLE, RATINGS_FORM, type Work, withEntries } from "./work";

interface Props {
  work: Work;
  update: Update<Work>;
  glance: Glance | undefined;
  headings: Headings | undefined;
  /** Which columns were read as what. */
  reading: string | undefined;
}

export function DrawInputs({ work, update, glance, headings, reading }: Props): JSX.Element {
  const form: Form = { name: ENTRIES_FORM, settings: work.settings, onChange: (settings) => update({ settings }) };
  const example = (
    <button type="button" disabled={work.entries === EXAMPLE.entries} onClick={() => update(EXAMPLE)}>
      Example
    </button>
  );
  return (
    <Inputs title="Entries and rules">
      <SourcePicker
        label="Entries"
        source={work.entries}
        placeholder="Paste a name a line, or a table with columns such as name, seed, club and rating."
        glance={glance?.lines}
        buttons={example}
        onOpen={(entries) => update(withEntries(work, entries))}
        onText={(entries) => update(withEntries(work, entries))}
      />
      {reading && <p class="reading">Read with {reading}.</p>}
      <Setting form={form} name="seeds" look={{ placeholder: "the column “seed”, or names here, the best first" }} />
      <Setting form={form} name="pots" />
      <ApartFields columns={headings?.columns ?? []} rules={work.apart} onChange={(apart) => update({ apart })} />
      <Fold title="Correct the reading">
        <Setting form={form} name="team_column" />
        <SettingRow form={form} names={["sheet", "encoding"]} />
      </Fold>
      <RatingInputs work={work} update={update} />
      <ClearButton form={form} />
    </Inputs>
  );
}

function RatingInputs({ work, update }: Pick<Props, "work" | "update">): JSX.Element {
  const form: Form = {
    name: RATINGS_FORM,
    settings: work.ratingSettings,
    onChange: (ratingSettings) => update({ ratingSettings }),
  };
  return (
    <Fold title="Ratings">
      <SourcePicker
        label="Ratings"
        source={work.ratings}
        placeholder="If the entries have no ratings, paste a rating list or past results."
        onOpen={(ratings) => update({ ratings })}
        onText={(ratings) => update({ ratings })}
      />
      <Setting form={form} name="rating_column" />
      <Setting form={form} name="default_rating" />
      <Setting form={form} name="scale" />
      {!isBlank(work.ratings) && (
        <>
          <Setting form={form} name="format" look={{ choices: RESULT_FORMATS }} />
          <SettingRow form={form} names={["team_column", "columns"]} />
          <SettingRow form={form} names={["sheet", "encoding"]} />
        </>
      )}
    </Fold>
  );
}
