// One start's path: to its palindrome, to a proof that it has none, or to the limit.

import type { Outcome, Proof } from "#reports/lychrel";
import { shortened, whole } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Table } from "../../ui/table";

const MAX_MARKED_DIGITS = 80;

export function Trace({ args }: { args: string[] }) {
  return (
    <AnswerCard answer={useAnswer<Outcome>(args)}>
      {(report) => (
        <>
          {report.explanation && <p class="reasoning">{report.explanation}</p>}
          {report.proof_pattern && <Shape {...report.proof_pattern} />}
          <Table
            caption="Each number plus its reverse gives the next"
            rows={[report.start, ...report.steps]}
            columns={[
              { heading: "Step", cell: (_, step) => step || "start" },
              { heading: "Digits", cell: (digits) => whole(digits.length) },
              {
                heading: "Number, with its mirrored digits marked",
                kind: "digits",
                cell: mirrored,
              },
            ]}
          />
        </>
      )}
    </AnswerCard>
  );
}

function Shape(proof: Proof) {
  const { iteration, cycle, run, growth } = proof;
  return (
    <Table
      caption="The shape that repeats"
      rows={[0, 1, 2]}
      columns={[
        { heading: "Step", cell: (turn) => iteration + turn * cycle },
        {
          heading: "Number, with its runs marked",
          kind: "digits",
          cell: (turn) => (
            <>
              {proof.head}
              <mark>{proof.left_digit.repeat(run + turn * growth)}</mark>
              {proof.middle}
              <mark>{proof.right_digit.repeat(run + turn * growth)}</mark>
              {proof.tail}
            </>
          ),
        },
      ]}
    />
  );
}

function mirrored(number: string) {
  const digits = [...shortened(number, MAX_MARKED_DIGITS)];
  return digits.map((digit, place) =>
    digit === digits.at(-1 - place) && digit !== "…" ? <mark key={place}>{digit}</mark> : digit,
  );
}
