// A fair draw, and the odds in it as winners are clicked.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { DrawFile, DrawRequest, Outlook } from "#engine";
import { useAnswer, useSettled } from "../engine/hooks";
import { type Download, Downloads, PrintButton } from "../parts/downloads";
import { Field } from "../parts/fields";
import { BackButton } from "../parts/former";
import { Outputs, type ViewProps } from "../parts/layout";
import { FaultNotice, Notes } from "../parts/messages";
import { Picture } from "../parts/picture";
import { asFile, isBlank } from "../parts/source";
import { Basis, TeamTable } from "../parts/table";
import { useWork } from "../storage";
import { Bracket } from "./bracket";
import { DrawInputs } from "./inputs";
import { ENTRIES_FORM, type Given, INITIAL, RATINGS_FORM, type Work, withNewDraw, withPick, withTerms } from "./work";

type Terms = Omit<DrawRequest, "picks">;

function useTerms({ entries, settings, apart, ratings, ratingSettings, seed }: Work): Terms | undefined {
  const input = useMemo(
    () => (isBlank(entries) ? undefined : { file: asFile(entries, "Entries"), settings }),
    [entries, settings],
  );
  return useMemo(() => {
    const file = isBlank(ratings) ? undefined : asFile(ratings, "Ratings");
    return input && { field: { entries: input, apart }, ratings: { file, settings: ratingSettings }, seed };
  }, [input, apart, ratings, ratingSettings, seed]);
}

export function DrawView({ client, shelf }: ViewProps): JSX.Element {
  const [work, update] = useWork(shelf, "draw", INITIAL);
  const typed = useTerms(work);
  const terms = useSettled(typed);
  const { picks } = work;
  const request = useMemo((): DrawRequest | undefined => terms && { ...terms, picks }, [terms, picks]);

  const read = useAnswer(client, "entries", terms?.field.entries);
  const answer = useAnswer(client, "draw", request);
  const { reply } = answer;
  const isStale = answer.isStale || terms !== typed;
  const hasOdds = reply?.outlook !== undefined && "odds" in reply.outlook;

  function retry(): void {
    read.retry();
    answer.retry();
  }

  function offer(label: string, kind: DrawFile): Download | undefined {
    return request && { label, file: () => client.call("exportDraw", { request, kind }) };
  }

  return (
    <div class="halves">
      <DrawInputs work={work} update={update} read={read.reply} reading={reply?.reading} />
      <Outputs isStale={isStale}>
        <div class="toolbar">
          <Field
            look={{ label: "Random seed" }}
            value={work.seed}
            onChange={(seed) => update(withTerms(work, { seed }))}
          />
          <button type="button" class="primary" onClick={() => update(withNewDraw)}>
            New draw
          </button>
          <BackButton<Given> work={work} update={update} />
          <button
            type="button"
            disabled={reply?.lastPick === undefined}
            onClick={() => update({ picks: { ...picks, wins: picks.wins.slice(0, reply?.lastPick) } })}
          >
            Undo a result
          </button>
        </div>
        {!terms && <p class="notice">Open or paste an entry list.</p>}
        <FaultNotice fault={answer.fault} forms={[ENTRIES_FORM]} retry={retry} />
        {reply && (
          <>
            <p role="status">{reply.basis.join(" ")}</p>
            {reply.strayPicks.length > 0 && (
              <p class="fault" role="alert">
                The draw has changed, and results that you entered no longer fit it. “Go back” restores the draw with
                all its results.
              </p>
            )}
            <Notes notes={reply.notes} forms={[ENTRIES_FORM]} />
            <p class="basis">
              Click the winner of each match. {hasOdds && "Beside each team stands its chance of the title."}
            </p>
            <Bracket columns={reply.columns} onPick={(win) => update((now) => withPick(now, reply, win))} />
            <Picture file={reply.picture} description="The draw" isOnlyPrinted />
            <Downloads
              isStale={isStale}
              downloads={[
                { label: "Bracket (SVG)", file: reply.picture },
                offer("Draw (CSV)", "table"),
                offer("Draw (text)", "list"),
              ]}
            >
              <PrintButton />
            </Downloads>
            <Odds outlook={reply.outlook} />
            {hasOdds && (
              <Downloads
                isStale={isStale}
                downloads={[offer("Odds (SVG)", "oddsPicture"), offer("Odds (CSV)", "oddsTable")]}
              />
            )}
          </>
        )}
      </Outputs>
    </div>
  );
}

function Odds({ outlook }: { outlook: Outlook | undefined }): JSX.Element {
  const forms = [RATINGS_FORM, ENTRIES_FORM];
  if (!outlook) {
    return <p class="basis">To see the odds, give the entries a column “rating”, or open a list under “Ratings”.</p>;
  }
  if ("fault" in outlook) return <FaultNotice fault={{ sentence: outlook.fault, isStop: false }} forms={forms} />;
  const { table, notes } = outlook.odds;
  return (
    <>
      <h2>The odds</h2>
      <p>{table.findings.join(" ")}</p>
      <Notes notes={notes} forms={forms} />
      <TeamTable table={table} />
      <Basis lines={table.basis} />
    </>
  );
}
