// Whole files, and their rows to download.

import type { Failure, FileReport } from "#reports/luhn";
import { whole } from "../../format";
import { flag } from "../../run/arguments";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Download } from "../../ui/download";
import { Figures } from "../../ui/figures";
import { Table } from "../../ui/table";

export function Audit({ args, files }: { args: string[]; files: File[] }) {
  const answer = useAnswer<FileReport & { failures: Failure[] }>(args, files);
  const rows = (which: string, label: string, primary?: boolean) => {
    const name = `${which}-${files.length > 1 ? "rows" : files[0].name.replace(/\.\w+$/, "")}.csv`;
    // The program refuses to write over an input, and none has a name longer than all of theirs.
    const output = `${"x".repeat(Math.max(...files.map(({ name }) => name.length)))}.csv`;
    const flags = ["--summary", ...flag(`${which}-rows`, output)];
    return (
      <Download key={which + answer.key} {...{ job: answer.job, flags, name, label, primary }} />
    );
  };
  // The program saves no rows while some are unchecked.
  const isWhole = answer.result?.kind !== "problem" && !answer.result?.problem;
  const downloads = isWhole && (
    <div class="buttons">
      {rows("failed", "The bad rows", true)}
      {rows("valid", "The good rows")}
      <span class="quiet">Whole rows, with their numbers unmasked</span>
    </div>
  );
  return (
    <AnswerCard answer={answer} besideWords={downloads} csvFlags={isWhole && []} isPrivate>
      {({ failures, valid, invalid, malformed }) => (
        <>
          <Figures
            figures={[
              ["Valid", whole(valid)],
              ["Invalid", whole(invalid), "numbers, but wrong"],
              ["Malformed", whole(malformed), "not numbers at all"],
            ]}
          />
          {failures.length > 0 && (
            <>
              {downloads}
              <Table
                caption="What failed"
                rows={failures}
                columns={[
                  { heading: "Where", kind: "words", cell: ({ place }) => place },
                  { heading: "Number", kind: "words", cell: ({ number }) => <code>{number}</code> },
                  { heading: "Why", kind: "words", cell: ({ message }) => message },
                ]}
              />
            </>
          )}
        </>
      )}
    </AnswerCard>
  );
}
