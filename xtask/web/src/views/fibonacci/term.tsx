import type { Parts, Term as Whole } from "#reports/fibonacci";
import { shortened } from "../../format";
import { operands } from "../../run/arguments";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Copy } from "../../ui/copy";
import { type SequenceForm, sequenceFlags } from "./fields";

/** A longer term is asked for by its two ends, which takes no time at any index. */
const MAX_WHOLE_DIGITS = 3e6;
const ENDS = ["--leading", "40", "--trailing", "40", "--count-digits"];
const MAX_SHOWN_DIGITS = 2000;
/** The summary holds a shorter term whole. */
const MIN_SHOWN_DIGITS = 25;

const command = (form: SequenceForm, flags: string[]) => [
  ...["fibonacci", "term", ...sequenceFlags(form), ...form.flags("mod"), ...flags],
  ...operands(form.values.index.trim()),
];

export function Term({ form }: { form: SequenceForm }) {
  const { sequence, mod } = form.values;
  return sequence === "own" || mod.trim() ? (
    <Value form={form} flags={[]} />
  ) : (
    <Sized form={form} />
  );
}

function Sized({ form }: { form: SequenceForm }) {
  return (
    <AnswerCard answer={useAnswer<Parts>(command(form, ["--count-digits"]))} isPart placesWords>
      {({ digits }) => <Value form={form} flags={Number(digits) > MAX_WHOLE_DIGITS ? ENDS : []} />}
    </AnswerCard>
  );
}

function Value({ form, flags }: { form: SequenceForm; flags: string[] }) {
  return (
    <AnswerCard answer={useAnswer<Whole | Parts>(command(form, flags))}>
      {(report) =>
        "value" in report ? (
          report.value.length >= MIN_SHOWN_DIGITS && (
            <>
              <pre class="digits">{shortened(report.value, MAX_SHOWN_DIGITS)}</pre>
              <div class="buttons">
                <Copy text={report.value} label="Copy every digit" />
              </div>
            </>
          )
        ) : (
          <pre class="digits">
            {report.leading}…{report.trailing}
          </pre>
        )
      }
    </AnswerCard>
  );
}
