import type { List as Report } from "#reports/fibonacci";
import { Chart } from "../../chart/chart";
import { shortened, whole } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Table } from "../../ui/table";
import { type SequenceForm, sequenceFlags } from "./fields";

export function List({ form }: { form: SequenceForm }) {
  const args = ["fibonacci", "list", ...sequenceFlags(form), ...form.flags("from", "count", "mod")];
  return (
    <AnswerCard answer={useAnswer<Report>(args)}>
      {({ from, terms }) => (
        <>
          <Growth terms={terms} hasModulus={!!form.values.mod.trim()} />
          <Table
            caption="The terms"
            rows={terms}
            columns={[
              {
                heading: "Index",
                cell: (_, place) => shortened(whole(String(BigInt(from) + BigInt(place)))),
              },
              { heading: "Term", kind: "digits", cell: (term) => shortened(term, 120) },
            ]}
          />
        </>
      )}
    </AnswerCard>
  );
}

/** Terms that are too large for a float have no chart. */
function Growth({ terms, hasModulus }: { terms: string[]; hasModulus: boolean }) {
  const values = terms.map(Number);
  if (values.length < 2 || !values.every(Number.isFinite)) return null;
  const log = !hasModulus && values.every((y) => y >= 0) && values.some((y) => y > 1000);
  // A logarithmic axis has no place for 0, so the line breaks there.
  const points = values.map((y, x) => ({ x, y: log && y === 0 ? Number.NaN : y }));
  return (
    <Chart
      title={hasModulus ? "The remainders" : "How the terms grow"}
      x={{ label: "Terms after the first", whole: true }}
      y={{ label: "Term", log, whole: true }}
      layers={[{ kind: hasModulus ? "bars" : "line", points }]}
    />
  );
}
