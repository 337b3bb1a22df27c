// Checks a saved answer against its input.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { CheckRequest } from "#engine";
import exampleInput from "../../../examples/four.csv";
import exampleAnswer from "../../../examples/four-winners.jsonl";
import { useAnswer, useSettled } from "../engine/hooks";
import { Outputs, type ViewProps } from "../parts/layout";
import { FaultNotice, Words } from "../parts/messages";
import { asFile, isBlank, type Source, SourcePicker } from "../parts/source";
import { useWork } from "../storage";

interface Work {
  input: Source;
  answer: Source;
}

const EXAMPLE: Work = { input: exampleInput, answer: exampleAnswer };

function requestFor({ input, answer }: Work): CheckRequest | undefined {
  if (isBlank(input) || isBlank(answer)) return undefined;
  return { input: asFile(input, "The input"), answer: asFile(answer, "The answer") };
}

export function CheckView({ client, shelf }: ViewProps): JSX.Element {
  const [work, update] = useWork(shelf, "check", EXAMPLE);
  const settled = useSettled(work);
  const request = useMemo(() => requestFor(settled), [settled]);
  const checked = useAnswer(client, "check", request);
  // A user's file is not to be checked against half of the example.
  const ownWork: Work = {
    input: work.input === EXAMPLE.input ? "" : work.input,
    answer: work.answer === EXAMPLE.answer ? "" : work.answer,
  };

  return (
    <div class="narrow stack">
      <p class="lead">
        A certificate proves an answer. The checker is independent of the solvers, and takes certificates from this page
        and from the matchplay command alike.
      </p>
      <div class="columns wide">
        <div class="stack">
          <h2>What was solved</h2>
          <SourcePicker
            label="Input"
            source={work.input}
            placeholder="Paste the board, graph or results."
            onOpen={(input) => update({ ...ownWork, input })}
            onText={(input) => update({ input })}
            onClose={() => update({ input: "" })}
          />
        </div>
        <div class="stack">
          <h2>The saved answer</h2>
          <SourcePicker
            label="Answer"
            source={work.answer}
            placeholder="Paste the certificate."
            onOpen={(answer) => update({ ...ownWork, answer })}
            onText={(answer) => update({ answer })}
            onClose={() => update({ answer: "" })}
          />
        </div>
      </div>
      <Outputs isStale={checked.isStale || settled !== work}>
        {!request && <p class="notice">Open or paste both the input and the saved answer.</p>}
        <FaultNotice fault={checked.fault} forms={[]} retry={checked.retry} />
        <div class="stack" role="status">
          {checked.reply?.rulings.map((ruling, index) => (
            <p key={index} class={ruling.isAccepted ? "ruling accepted" : "ruling rejected"}>
              <strong>{ruling.isAccepted ? "Accepted" : "Rejected"}:</strong>{" "}
              <Words sentence={ruling.reason} forms={[]} />
            </p>
          ))}
        </div>
      </Outputs>
    </div>
  );
}
