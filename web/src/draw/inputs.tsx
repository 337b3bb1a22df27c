// The entries, the rules of the draw, and the ratings.

import type { JSX } from "preact";
import type { EntriesReply } from "#engine";
import { ClearButton, type Form, Setting, SettingRow } from "../parts/fields";
import { setAside } from "../parts/former";
import { Fold, Inputs } from "../parts/layout";
import { RESULT_FORMATS } from "../parts/settings";
import { isBlank, SourcePicker } from "../parts/source";
import type { Update } from "../storage";
import { ApartFields } from "./apart";
import {
  ENTRIES_FORM,
  EXAMPLE,
  type Given,
  RATINGS_FORM,
  type Work,
  withReplacedEntries,
  withTerms,
  withTypedEntries,
} from "./work";

interface Props {
  work: Work;
  update: Update<Work>;
  read: EntriesReply | undefined;
  /** Which columns were read as what. */
  reading: string | undefined;
}

export function DrawInputs({ work, update, read, reading }: Props): JSX.Element {
  const form: Form = {
    name: ENTRIES_FORM,
    settings: work.settings,
    onChange: (settings) => update(withTerms(work, { settings })),
  };
  const example = (
    <button type="button" onClick={() => update({ ...setAside<Given>(work), ...EXAMPLE })}>
      Example
    </button>
  );
  return (
    <Inputs title="Entries and rules">
      <SourcePicker
        label="Entries"
        source={work.entries}
        placeholder="Paste a name a line, or a table with columns such as name, seed, club and rating."
        glance={read?.glance}
        buttons={example}
        onOpen={(file) => update((now) => withReplacedEntries(now, file))}
        onClose={() => update(withReplacedEntries(work, ""))}
        onText={(entries) => update(withTypedEntries(work, entries))}
      />
      {reading && <p class="reading">Read with {reading}.</p>}
      <Setting form={form} name="seeds" look={{ placeholder: "the column “seed”, or names here, the best first" }} />
      <Setting form={form} name="pots" />
      <ApartFields
        columns={read?.columns ?? []}
        rules={work.apart}
        onChange={(apart) => update(withTerms(work, { apart, isExampleRule: false }))}
      />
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
        onOpen={(ratings) => update((now) => ({ ...setAside<Given>(now), ratings }))}
        onClose={() => update({ ...setAside<Given>(work), ratings: "" })}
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
