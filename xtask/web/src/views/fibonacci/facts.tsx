// Short questions about the Fibonacci numbers themselves.

import type * as Reports from "#reports/fibonacci";
import { Action } from "../../form/controls";
import { shortened } from "../../format";
import { operands } from "../../run/arguments";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard, Notes } from "../../ui/answer";
import type { SequenceForm } from "./fields";

const MAX_SUM_LENGTH = 2000;

export function First({ form }: { form: SequenceForm }) {
  return (
    <AnswerCard answer={useAnswer<Reports.First>(["fibonacci", "first", ...form.flags("digits")])}>
      {({ index }) => <Action label="See its digits" onClick={() => form.fill({ index })} />}
    </AnswerCard>
  );
}

export function Index({ form }: { form: SequenceForm }) {
  const value = form.values.value.trim();
  return (
    <AnswerCard answer={useAnswer<Reports.Index>(["fibonacci", "index", ...operands(value)])}>
      {({ index, below }) => index === null && below !== null && <Zeckendorf value={value} />}
    </AnswerCard>
  );
}

function Zeckendorf({ value }: { value: string }) {
  const answer = useAnswer<Reports.Zeckendorf>(["fibonacci", "zeckendorf", ...operands(value)]);
  return (
    <AnswerCard answer={answer} isPart placesWords>
      {({ summary, notes, indices }) => (
        <>
          <p>{summary}</p>
          <Notes notes={notes} />
          <pre class="digits">
            {shortened(indices.map((index) => `F(${index})`).join(" + "), MAX_SUM_LENGTH)}
          </pre>
        </>
      )}
    </AnswerCard>
  );
}

export function Pisano({ form }: { form: SequenceForm }) {
  const mod = form.values.mod.trim();
  const list = () => form.fill({ ask: "list", count: "120", mod });
  return (
    <AnswerCard answer={useAnswer<Reports.Period>(["fibonacci", "pisano", ...operands(mod)])}>
      {() => <Action label="See the remainders" onClick={list} />}
    </AnswerCard>
  );
}
