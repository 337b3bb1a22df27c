// Who can win a knockout, what it would take, and the odds.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Input, KnockoutRequest } from "#engine";
import { useAnswer, useSettled } from "../engine/hooks";
import { Downloads } from "../parts/downloads";
import { Switch } from "../parts/fields";
import { BackButton } from "../parts/former";
import { Outputs, type ViewProps } from "../parts/layout";
import { FaultNotice, Notes, Stopped } from "../parts/messages";
import { asFile, isBlank } from "../parts/source";
import { Basis, TeamTable } from "../parts/table";
import { useWork } from "../storage";
import { KnockoutInputs } from "./inputs";
import { TeamCard } from "./team";
import { FORM, type Given, INITIAL, QUESTIONS } from "./work";

const SECONDS_A_MINUTE = 60;

function duration(seconds: number): string {
  const minutes = Math.round(seconds / SECONDS_A_MINUTE);
  return minutes < 2 ? `${Math.round(seconds)} seconds` : `${minutes} minutes`;
}

export function KnockoutView({ client, shelf }: ViewProps): JSX.Element {
  const [work, update] = useWork(shelf, "knockout", INITIAL);
  const { results, settings, question } = work;
  const typed = useMemo(
    (): Input | undefined => (isBlank(results) ? undefined : { file: asFile(results, "Results"), settings }),
    [results, settings],
  );
  const input = useSettled(typed);
  // A long sum is asked for one input at a time.
  const [summed, setSummed] = useState<Input>();
  const topic = question === "odds" && summed === input ? "exactOdds" : question;
  const request = useMemo((): KnockoutRequest | undefined => input && { input, topic }, [input, topic]);

  const read = useAnswer(client, "results", input);
  const answer = useAnswer(client, "knockout", request);
  const { reply } = answer;
  const isStale = answer.isStale || input !== typed;
  const chosen = reply?.table.rows.find((row) => row.name === work.team);
  const card = useRef<HTMLDivElement>(null);

  function retry(): void {
    read.retry();
    answer.retry();
  }

  function choose(team: string): void {
    update({ team });
    card.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div class="halves">
      <KnockoutInputs work={work} update={update} read={read.reply} />
      <Outputs isStale={isStale}>
        <div class="toolbar">
          <Switch
            label="Question"
            choices={QUESTIONS}
            value={question}
            onChange={(next) => update({ question: next })}
          />
          <BackButton<Given> work={work} update={update} />
        </div>
        {!input && <p class="notice">Open or paste some results.</p>}
        <FaultNotice fault={answer.fault} forms={[FORM]} retry={retry} />
        {answer.fault?.isStop && topic === "exactOdds" && (
          <div class="buttons">
            <button type="button" onClick={() => setSummed(undefined)}>
              Back to the estimate
            </button>
          </div>
        )}
        {reply && (
          <>
            <Findings lines={reply.table.findings} />
            {!reply.isComplete && <Stopped text="Stopped: this is what was known by then." retry={retry} />}
            {reply.exactSeconds !== undefined && (
              <p class="notice">
                The exact chances would take about {duration(reply.exactSeconds)}.
                <button type="button" onClick={() => setSummed(input)}>
                  Compute them
                </button>
              </p>
            )}
            <Notes notes={reply.notes} forms={[FORM]} />
            <div ref={card} class="anchor">
              {chosen ? (
                <TeamCard
                  client={client}
                  row={chosen}
                  isStale={answer.isStale}
                  onAskUpsets={question === "winners" ? () => update({ question: "upsets" }) : undefined}
                />
              ) : (
                question !== "odds" && <p class="basis">Choose a team to see its bracket, or why it has none.</p>
              )}
            </div>
            <TeamTable table={reply.table} chosen={work.team} onChoose={choose} />
            <Basis lines={reply.table.basis} />
            <Downloads
              isStale={isStale}
              downloads={[
                { label: "Table (CSV)", file: () => client.call("exportKnockout", "table") },
                {
                  label: question === "odds" ? "Odds (JSON)" : "Certificate (JSON)",
                  file: () => client.call("exportKnockout", "json"),
                },
                // A certificate is checked against them.
                { label: "Results", file: asFile(results, "results.txt") },
              ]}
            />
          </>
        )}
      </Outputs>
    </div>
  );
}

function Findings({ lines: [headline, ...rest] }: { lines: string[] }): JSX.Element {
  return (
    <div role="status">
      <h2>{headline}</h2>
      {rest.length > 0 && <p>{rest.join(" ")}</p>}
    </div>
  );
}
