import type { Classic } from "#reports/ruin";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";

export function Forum() {
  return (
    <AnswerCard answer={useAnswer<Classic>(["ruin", "classic"])}>
      {({ setting, claims }) => (
        <>
          {setting.map((paragraph) => (
            <p key={paragraph} class="prose">
              {paragraph}
            </p>
          ))}
          <ul class="side-by-side claims">
            {claims.map(({ claim, truth, verdict }) => (
              <li key={claim} data-verdict={verdict}>
                <b>{verdict}</b>
                <p>{claim}</p>
                <p class="quiet">In fact: {truth}</p>
              </li>
            ))}
          </ul>
        </>
      )}
    </AnswerCard>
  );
}
