// The form that makes a board.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Family, Fault, Grid, Recipe as Order } from "#engine";
import type { Client } from "../engine/client";
import { Field } from "../parts/fields";
import { FaultNotice } from "../parts/messages";
import type { Recipe } from "./work";

/** A larger board can be opened, but takes too long to copy for each stroke of paint. */
const LONGEST_SIDE = 4000;
const SEEDS = 2 ** 32;
const FAMILIES = { random: "Random cells", empty: "Empty", maze: "Maze", rooms: "Rooms" };

/** What the engine is to make, or what to change in the form. */
function orderOf(recipe: Recipe): Order | string {
  const rows = Number(recipe.rows);
  const columns = Number(recipe.columns);
  if (![rows, columns].every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE)) {
    return `“Rows” and “Columns” must be whole numbers from 1 to ${LONGEST_SIDE}`;
  }
  const percent = recipe.family === "random" ? Number(recipe.percent) : 0;
  if (!(percent >= 0 && percent <= 100)) return "“Blocked, %” must be a number from 0 to 100";

  const family = (recipe.family === "empty" ? "random" : recipe.family) as Family;
  return { family, rows, columns, blocked: percent / 100, seed: Math.floor(Math.random() * SEEDS) };
}

interface Props {
  client: Client;
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
  onMade: (grid: Grid) => void;
}

export function Generator({ client, recipe, onChange, onMade }: Props): JSX.Element {
  const [fault, setFault] = useState<Fault>();

  async function generate(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const order = orderOf(recipe);
    if (typeof order === "string") {
      setFault({ sentence: [order], isStop: false });
      return;
    }
    const outcome = await client.call("generate", order);
    setFault(outcome.fault);
    if (outcome.reply) onMade(outcome.reply);
  }

  const field = (name: keyof Recipe, label: string, choices?: Record<string, string>): JSX.Element => (
    <Field
      look={{ label, choices }}
      value={recipe[name]}
      onChange={(value) => onChange({ ...recipe, [name]: value })}
    />
  );
  return (
    <form class="stack" aria-label="New board" onSubmit={(event) => void generate(event)}>
      {field("family", "Kind of board", FAMILIES)}
      <div class="columns">
        {field("rows", "Rows")}
        {field("columns", "Columns")}
        {recipe.family === "random" && field("percent", "Blocked, %")}
      </div>
      <button type="submit" class="primary">
        Generate
      </button>
      <FaultNotice fault={fault} forms={[]} />
    </form>
  );
}
