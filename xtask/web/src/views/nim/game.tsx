// A game in play. The address holds its positions, and the program judges the last one.

import { useEffect, useState } from "preact/hooks";
import type { LegalMove as Move, Choices as Position } from "#reports/nim";
import type { Entry } from "../../address";
import { Segments } from "../../form/controls";
import { capitalised } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard, Notes } from "../../ui/answer";
import { Verdict } from "../../ui/figures";
import { Board } from "./board";
import { type GameForm, SPLITTING, solveCommand } from "./fields";
import { kindOf, placeOf, targetAt } from "./targets";

/** Long enough to see which marbles the computer takes. */
const COMPUTER_PAUSE_MS = 800;

interface Props {
  form: GameForm;
  /** From the start to now. */
  positions: number[][];
}

export function Game({ form, positions }: Props) {
  const piles = positions[positions.length - 1];
  const answer = useAnswer<Position>(solveCommand(form, piles.map(String), ["--all-moves"]));
  return (
    // The summary names the winner, so it waits for a hint.
    <AnswerCard answer={answer} placesWords>
      {(position) => <Turn form={form} positions={positions} position={position} />}
    </AnswerCard>
  );
}

function Turn({ form, positions, position }: Props & { position: Position }) {
  const { opponent, first, rules } = form.values;
  const { legal_moves, best_move } = position;
  const piles = positions[positions.length - 1];
  const moveCount = positions.length - 1;
  const isYours = (moveCount % 2 === 0) === (first === "you");
  const isComputers = !isYours && opponent !== "friend";
  const splits = SPLITTING.includes(rules);

  // What belongs to one turn carries its key, and so lapses with it.
  const turn = JSON.stringify(form.values);
  const [hinted, setHinted] = useState("");
  const [reply, setReply] = useState<{ turn: string; move: Move; after: string }>();
  const [chosenKind, setKind] = useState("");

  const record = (all: (number | string)[][]) =>
    all
      .slice(1)
      .map((one) => one.join("."))
      .join("_");
  const goTo = (all: (number | string)[][], entry?: Entry) => {
    // This turn stays in sight until the next is solved, and must not be played twice.
    if (form.isCurrent()) form.set({ played: record(all) }, entry);
  };

  useEffect(() => {
    if (!isComputers || !best_move) return;
    const careless = legal_moves[Math.floor(Math.random() * legal_moves.length)];
    const move = opponent === "perfect" ? best_move : careless;
    const next = [...positions, move.piles];
    setReply({ turn, move, after: record(next) });
    // It takes the place of the player's step, so that Back returns to the player's turn.
    const timer = setTimeout(() => goTo(next, "replace"), COMPUTER_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [form]);

  const kinds = [...new Set(legal_moves.map((move) => kindOf(move, splits)))];
  const kind = kinds.includes(chosenKind) ? chosenKind : kinds[0];
  const offered = isComputers ? [] : legal_moves.filter((move) => kindOf(move, splits) === kind);
  const hint = hinted === turn ? best_move : null;
  const marked = isComputers && reply?.turn === turn ? reply.move : hint;
  const undone = opponent === "friend" || !isYours ? 1 : 2;

  return (
    <>
      <Verdict>
        {reply?.after === form.values.played && `The computer chose to ${reply.move.action}. `}
        <b>{headline(position, isYours, opponent === "friend")}</b>
      </Verdict>
      <p class="quiet">
        In your turn, {position.rules}. Whoever moves last {position.last_move}.{" "}
        {splits
          ? "Pick the marble where your move begins."
          : "Pick a marble to take it and those after it: its number says how many."}
      </p>
      <Notes notes={position.notes} />
      {kinds.length > 1 && (
        <Segments
          spec={{
            label: "Kind of move",
            options: Object.fromEntries(kinds.map((one) => [one, one])),
          }}
          value={kind}
          onChange={setKind}
        />
      )}
      <Board
        piles={piles}
        isNumbered={!splits}
        remarks={hint ? position.values?.map((value) => `value ${value}`) : undefined}
        targetAt={(place) => targetAt(offered, piles, place, splits)}
        hint={marked ? targetAt([marked], piles, placeOf(marked, piles), splits) : undefined}
        onMove={(target) => goTo([...positions, target.piles])}
      />
      <div class="buttons">
        <button
          type="button"
          aria-disabled={isComputers || !best_move}
          onClick={() => {
            if (isComputers) return;
            setHinted(turn);
            if (best_move) setKind(kindOf(best_move, splits));
          }}
        >
          Hint
        </button>
        <button
          type="button"
          aria-disabled={moveCount < undone}
          onClick={() => moveCount >= undone && goTo(positions.slice(0, -undone))}
        >
          Undo
        </button>
        <button
          type="button"
          aria-disabled={moveCount === 0}
          onClick={() => moveCount > 0 && goTo([])}
        >
          Start again
        </button>
      </div>
      {hint && (
        <div class="note notes hinted" role="status">
          <b>
            {capitalised(hint.action)}
            {hint.wins ? "." : ", to hold out."}
          </b>
          <p>Whoever is to move counts as first. {position.summary}</p>
          <p>{position.explanation}</p>
        </div>
      )}
    </>
  );
}

function headline({ best_move, winner }: Position, isYours: boolean, isFriend: boolean) {
  const other = isFriend ? "Your friend" : "The computer";
  if (best_move) return isYours ? "Your move." : `${other}’s move.`;
  return (winner === "first") === isYours ? "You win!" : `${other} wins.`;
}
