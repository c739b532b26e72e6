// A position too large for the board is solved, not played.

import type { Solution } from "#reports/nim";
import { capitalised } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Table } from "../../ui/table";
import { type GameForm, solveCommand } from "./fields";

export function Solved({ form, piles }: { form: GameForm; piles: string[] }) {
  return (
    <AnswerCard answer={useAnswer<Solution>(solveCommand(form, piles))}>
      {({ moves, explanation }) => (
        <>
          <p class="quiet">These piles are too large for the board.</p>
          <p>{explanation}</p>
          {moves.length > 0 && (
            <Table
              caption="The winning moves"
              rows={moves}
              columns={[
                { heading: "Move", kind: "words", cell: (move) => capitalised(move.action) },
              ]}
            />
          )}
        </>
      )}
    </AnswerCard>
  );
}
