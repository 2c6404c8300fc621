// A lesson's goals, each with what became of it.

import type { LessonPage, LessonVerdict } from "../../../core/src/protocol";
import { html, withAttributes, withCode } from "../dom";
import { capitalised, withFullStop } from "../wording";
import { button } from "./parts";

const MARKS = { met: ["✓", "Met"], missed: ["✗", "Not met"], waiting: ["○", "Not checked yet"] } as const;

export interface GoalActions {
  show: (index: number) => void;
  debug?: (goal: number) => void;
}

/** The par is the last of them. Only the first that is missed says why, so that there is one thing to think about. */
export function goalItems(page: LessonPage, verdict: LessonVerdict | undefined, actions: GoalActions): HTMLElement[] {
  const firstMissed = verdict?.outcomes.findIndex(({ state }) => state === "missed");
  return [...page.goals, `For a star: ${page.par}`].map((title, index) => {
    const outcome = verdict?.outcomes[index];
    const [state, isPar] = [outcome?.state ?? "waiting", index === page.goals.length];
    const [mark, label] = MARKS[state];
    const sign = html("span", "mark", isPar ? (state === "met" ? "★" : "☆") : mark);
    const body = html("div", "", html("span", "title", ...withCode(title)));
    const isFight = Boolean(outcome?.launch.opponents?.length);
    if (outcome && (index === firstMissed || isFight || (state === "waiting" && !isPar))) {
      const detail = html("p", "detail", ...withCode(withFullStop(capitalised(outcome.message))), " ");
      if (outcome.hasMoment || isFight) detail.append(button("Show me", actions.show.bind(null, index), "link"));
      const { debug } = actions;
      if (debug && outcome.hasMoment) detail.append(" ", button("Debug it", debug.bind(null, index + 1), "link"));
      body.append(detail);
    }
    return html("li", isPar ? `${state} par` : state, withAttributes(sign, { role: "img", "aria-label": label }), body);
  });
}
