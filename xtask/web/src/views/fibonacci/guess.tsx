import type { Guessed } from "#reports/fibonacci";
import { Action } from "../../form/controls";
import { operands } from "../../run/arguments";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import type { SequenceForm } from "./fields";

const FURTHER_TERMS = 10;

export function Guess({ form }: { form: SequenceForm }) {
  const { terms, mod } = form.values;
  const args = ["fibonacci", "guess", ...form.flags("mod"), ...operands(terms.trim())];
  return (
    <AnswerCard answer={useAnswer<Guessed>(args)}>
      {({ order, signature, initial, spare_terms }) => {
        if (!order) return null;
        const carryOn = () =>
          form.set({
            ask: "list",
            sequence: "own",
            signature: signature?.join(),
            initial: initial?.join(),
            from: "",
            count: String(2 * order + (spare_terms ?? 0) + FURTHER_TERMS),
            mod,
          });
        return <Action label="Continue the sequence" onClick={carryOn} />;
      }}
    </AnswerCard>
  );
}
