// One number, with its sums.

import type { Checks, Completion, Explained } from "#reports/luhn";
import { Examples } from "../../form/controls";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Figures } from "../../ui/figures";

const MAX_SWAPS = 12;

export function Check({ args, onPick }: { args: string[]; onPick(number: string): void }) {
  return (
    <AnswerCard answer={useAnswer<Checks>(args)} isPrivate>
      {({ results: [{ verdict, explanation }] }) => (
        <>
          <p class={`badge ${verdict}`}>{verdict}</p>
          {verdict === "valid" && <p class="quiet">A valid number need never have been issued.</p>}
          {explanation && <Sums {...explanation} />}
          {!!explanation?.swaps.length && (
            <>
              <p>Swapping two neighbours would make it valid.</p>
              <Examples
                examples={Object.fromEntries(
                  explanation.swaps.slice(0, MAX_SWAPS).map(({ number }) => [number, number]),
                )}
                onPick={onPick}
              />
            </>
          )}
        </>
      )}
    </AnswerCard>
  );
}

function Sums({ steps, kept_sum, doubled_sum, total, modulus }: Explained) {
  return (
    <>
      <ol class="sums" aria-label="What each digit adds">
        {steps.map(({ value, doubled, adds }, index) => (
          <li key={index} class={doubled === null ? undefined : "doubled"}>
            <b>{value}</b>
            <small>{doubled === null ? "kept" : `×2=${doubled}`}</small>
            <span>{adds}</span>
          </li>
        ))}
      </ol>
      <Figures
        figures={[
          ["Kept", String(kept_sum), "every other digit, from the right"],
          ["Doubled", String(doubled_sum), "the digits of the doubles"],
          ["Total", String(total), `must be a multiple of ${modulus}`],
        ]}
      />
    </>
  );
}

export function Complete({ args }: { args: string[] }) {
  return (
    <AnswerCard answer={useAnswer<Completion>(args)} isPrivate>
      {({ check_digit }) => <Figures figures={[["Check digit", check_digit]]} leads />}
    </AnswerCard>
  );
}
