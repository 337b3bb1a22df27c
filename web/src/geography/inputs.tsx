// Where the board comes from.

import type { JSX } from "preact";
import type { GeographyReply } from "#engine";
import type { Client } from "../engine/client";
import { ClearButton, type Form, Setting, SettingRow } from "../parts/fields";
import { Fold, Inputs } from "../parts/layout";
import { Notes } from "../parts/messages";
import { BOARD_FORMATS } from "../parts/settings";
import { FileCard, Opener } from "../parts/source";
import type { Update } from "../storage";
import { Generator } from "./generator";
import { EXAMPLE, FORM, type Ground, isGrid, type Work } from "./work";

interface Props {
  client: Client;
  work: Work;
  update: Update<Work>;
  reply: GeographyReply | undefined;
  onReplace: (ground: Ground) => void;
}

export function GeographyInputs({ client, work, update, reply, onReplace }: Props): JSX.Element {
  const example = (
    <button type="button" onClick={() => onReplace(EXAMPLE.ground)}>
      Example
    </button>
  );
  return (
    <Inputs title="The game and the board">
      <p>
        The <strong>placer</strong> puts a token on an open cell. Then the <strong>mover</strong> and the placer take
        turns to move it to a neighbour that it has not been on. Who cannot move loses.
      </p>
      <Generator client={client} recipe={work.recipe} onChange={(recipe) => update({ recipe })} onMade={onReplace} />
      <hr />
      <Opener label="Board or graph" onOpen={onReplace} buttons={example}>
        {isGrid(work.ground) ? (
          <small>A board as text or as a PNG image, or a graph in any usual format.</small>
        ) : (
          <FileCard file={work.ground} glance={undefined} />
        )}
      </Opener>
      {reply?.reading && <p class="reading">Read as {reply.reading}.</p>}
      <Notes notes={reply?.notes} forms={[FORM]} />
      {!isGrid(work.ground) && <Reading work={work} update={update} />}
    </Inputs>
  );
}

function Reading({ work, update }: Pick<Props, "work" | "update">): JSX.Element {
  const form: Form = {
    name: FORM,
    settings: work.settings,
    // Under another reading, the numbers of the places mean others.
    onChange: (settings) => update({ settings, start: undefined, choices: [] }),
  };
  return (
    <>
      <Fold title="Correct the reading">
        <Setting form={form} name="format" look={{ choices: BOARD_FORMATS }} />
        <SettingRow form={form} names={["open", "blocked_marks"]} />
        <Setting form={form} name="columns" look={{ help: "The two ends of an edge, such as 1,2." }} />
        <Setting form={form} name="bipartite" />
        <Setting form={form} name="adjacency" />
        <Setting form={form} name="keep_zeros" />
        <SettingRow form={form} names={["sheet", "encoding"]} />
      </Fold>
      <ClearButton form={form} />
    </>
  );
}
