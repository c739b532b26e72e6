// Every start below a bound.

import type { Count as CountReport, Records as RecordsReport } from "#reports/lychrel";
import { Chart } from "../../chart/chart";
import { whole } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Table } from "../../ui/table";

export function Count({ args }: { args: string[] }) {
  return (
    <AnswerCard answer={useAnswer<CountReport>(args)}>
      {({ delays }) => (
        <>
          <Chart
            title="How long it takes to reach a palindrome"
            x={{ label: "Steps", whole: true }}
            y={{ label: "Numbers", whole: true }}
            layers={[
              { kind: "bars", points: delays.map((one) => ({ x: one.iterations, y: +one.count })) },
            ]}
          />
          <Table
            caption="The numbers with each delay"
            rows={delays}
            columns={[
              { heading: "Steps", cell: ({ iterations }) => iterations },
              { heading: "Numbers", cell: ({ count }) => whole(count) },
            ]}
          />
        </>
      )}
    </AnswerCard>
  );
}

export function Records({ args, onPick }: { args: string[]; onPick(start: string): void }) {
  const link = (start: string) => (
    <button type="button" class="chip" onClick={() => onPick(start)}>
      {start}
    </button>
  );
  return (
    <AnswerCard answer={useAnswer<RecordsReport>(args)}>
      {({ records }) =>
        records.length > 0 && (
          <Table
            caption="Each number that takes longer than all before it"
            rows={records}
            columns={[
              { heading: "Start", kind: "words", cell: ({ start }) => link(start) },
              {
                heading: "Steps",
                cell: ({ iterations }) => iterations,
                bar: ({ iterations }) => iterations / records[records.length - 1].iterations,
              },
            ]}
          />
        )
      }
    </AnswerCard>
  );
}
