// What best play decides.

import type { Choice, DistReport } from "#reports/dice";
import { Chart } from "../../chart/chart";
import { type Axis, type Layer, MAX_SERIES, nth } from "../../chart/spec";
import { number, percent, shortened } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Download } from "../../ui/download";
import { Table } from "../../ui/table";

const MAX_SHOWN_CHOICES = 6;
const MAX_MAPPED_DECISIONS = 20_000;

/** A run of its own, so that a policy too long to list does not cost the answer. */
export function Policy({ args }: { args: string[] }) {
  const answer = useAnswer<DistReport>(args.toSpliced(2, 0, "--policy"));
  return (
    <AnswerCard answer={answer} isPart placesWords>
      {({ distributions }) => {
        const choices = distributions.flatMap((row) =>
          (row.policy ?? []).map((choice) => ({ choice, row })),
        );
        if (choices.length === 0) return null;
        return (
          <section class="stack policy" aria-label="Best play">
            <h2>Best play</h2>
            {choices.slice(0, MAX_SHOWN_CHOICES).map(({ choice, row }, index) => (
              <Play
                key={index}
                choice={choice}
                prefix={distributions.length > 1 ? `${row.title}: ` : ""}
                isChance={row.is_question}
              />
            ))}
            <div class="buttons">
              <Download
                job={answer.job}
                flags={["--format=csv"]}
                name="dice-policy.csv"
                label={
                  choices.length > MAX_SHOWN_CHOICES
                    ? `The decisions of all ${choices.length} choices`
                    : "Every decision"
                }
              />
            </div>
          </section>
        );
      }}
    </AnswerCard>
  );
}

function Play({ choice, prefix, isChance }: { choice: Choice; prefix: string; isChance: boolean }) {
  const caption = prefix + shortened(choice.choice, 90);
  // With a rule for each decision, the decisions say more: they have their means.
  const isMerged = choice.rules.length < choice.decisions.length;
  const map = mapOf(choice);
  return (
    <>
      {map && <Chart title={`What to take at ${caption}`} {...map} />}
      <Table
        caption={caption}
        rows={choice.rules}
        columns={[
          { heading: "When", kind: "words", cell: ({ when }) => when },
          { heading: "Take", kind: "words", cell: ({ take }) => take },
          !isMerged && {
            heading: "Worth",
            cell(_, index) {
              const { options, taken } = choice.decisions[index];
              const { mean } = options[taken];
              const isShare =
                isChance && mean.decimal !== null && Math.abs(mean.decimal - 0.5) <= 0.5;
              return isShare ? percent(mean) : number(mean);
            },
          },
        ]}
      />
    </>
  );
}

/** A cell for each decision, if just two numbers tell the decisions apart. */
function mapOf({ names, decisions }: Choice) {
  const varies = (name: string) =>
    new Set(decisions.map(({ known }) => JSON.stringify(known[name]))).size > 1;
  const axes = decisions.length <= MAX_MAPPED_DECISIONS ? names.filter(varies) : [];
  if (axes.length !== 2) return undefined;
  const layers = new Map<string, Layer>();
  for (const { known, options, taken } of decisions) {
    const [x, y, name] = [known[axes[0]], known[axes[1]], options[taken].option];
    if (typeof x !== "number" || typeof y !== "number") return undefined;
    const layer = layers.get(name) ?? { kind: "cells", name, colour: nth(layers.size), points: [] };
    layers.set(name, layer);
    layer.points.push({ x, y });
  }
  if (layers.size > MAX_SERIES) return undefined;
  const [x, y] = axes.map((label): Axis => {
    const values = decisions.map(({ known }) => Number(known[label]));
    return { label, whole: true, range: [Math.min(...values) - 0.5, Math.max(...values) + 0.5] };
  });
  return { x, y, layers: [...layers.values()] };
}
