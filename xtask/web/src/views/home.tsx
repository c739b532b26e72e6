// The seven classic problems. Their answers are the programs' stored reports, so none is loaded.

import dice from "../../../../tests/snapshots/dice.snap";
import fibonacci from "../../../../tests/snapshots/fibonacci.snap";
import luhn from "../../../../tests/snapshots/luhn.snap";
import lychrel from "../../../../tests/snapshots/lychrel.snap";
import nim from "../../../../tests/snapshots/nim.snap";
import pi from "../../../../tests/snapshots/pi.snap";
import ruin from "../../../../tests/snapshots/ruin.snap";
import { number, percent, whole } from "../format";
import logo from "../logo.svg";
import type { Tool } from "../shell/tools";
import { Icon } from "../ui/icon";

const CLASSICS: Record<string, Record<"problem" | "answer" | "remark" | "next", string>> = {
  dice: {
    problem:
      "Peter rolls nine four-sided dice, and Colin six of six sides. How often is Peter’s total higher?",
    answer: percent(dice.win),
    remark: `exactly ${dice.win.fraction}`,
    next: "Work out any roll",
  },
  ruin: {
    problem:
      "A forum says that a way of betting beats a fair coin, in every long run. How many runs end ahead?",
    answer: percent(ruin.expected_ahead),
    remark: "so there is no edge",
    next: "See each claim",
  },
  nim: {
    problem:
      "Take up to half of the marbles; the last one loses. How often does perfect play beat random play?",
    answer: percent(nim.smart_beats_stupid),
    remark: `by leaving ${nim.losing_piles.slice(0, 5).join(", ")}…`,
    next: "Play a game",
  },
  pi: {
    problem: `What do ${whole(pi.darts)} random darts say that π is?`,
    answer: number(pi.estimate, 6),
    remark: `likely from ${number(pi.interval[0], 6)} to ${number(pi.interval[1], 6)}`,
    next: "Throw darts",
  },
  luhn: {
    problem: `Is ${luhn.number} a well-formed card number?`,
    answer: luhn.verdict === "valid" ? "Yes" : "No",
    remark: `${luhn.explanation.kept_sum} + ${luhn.explanation.doubled_sum} = ${luhn.explanation.total}`,
    next: "Check numbers",
  },
  fibonacci: {
    problem: `Which Fibonacci number is the first with ${whole(fibonacci.digits)} digits?`,
    answer: `F(${fibonacci.index})`,
    remark: `${fibonacci.value.slice(0, 18)}…`,
    next: "Find any term",
  },
  lychrel: {
    problem: `How many numbers below ${whole(lychrel.below)} reach no palindrome in ${lychrel.max_iterations} steps?`,
    answer: whole(lychrel.candidates),
    remark: `the first is ${lychrel.seeds[0]}`,
    next: "Follow a number",
  },
};

/** A card leads to its own problem where the tool opens on another. */
const QUERIES: Record<string, string> = { ruin: "?ask=forum" };

export function Home({ tools }: { tools: Tool[] }) {
  return (
    <>
      <div class="hero">
        <div>
          <h1>Seven classic problems of number and chance</h1>
          <p>
            Each has grown into an exact, fast tool for your own questions. They run here in your
            browser, with nothing to install.
          </p>
        </div>
        <img src={logo} alt="" width="200" height="200" />
      </div>
      <ul class="classics">
        {tools.map(({ id, title }) => (
          <li key={id} class="card" data-tool={id}>
            <h2>
              <Icon name={id} />
              {title}
            </h2>
            <p>{CLASSICS[id].problem}</p>
            <p class="solution">
              <b>{CLASSICS[id].answer}</b> {CLASSICS[id].remark}
            </p>
            <a href={`#/${id}${QUERIES[id] ?? ""}`}>
              {CLASSICS[id].next}
              <Icon name="arrow" />
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
