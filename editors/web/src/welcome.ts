import type { RunView } from "../../ui/src/run/view";
import starter from "../starter.red";
import type { Tools } from "./game";
import { byId, onPress } from "./page";
import { FIRST_MATCH } from "./war/match";

const KEY = "welcomed";

/** The card over the first battle, which stays until that has moved or its warrior is edited. */
export function welcome({ store, library, run }: Tools, view: RunView, learn: () => unknown): void {
  const card = byId("welcome", HTMLElement);
  const start = onPress("start-course", learn);
  onPress("watch", () => {
    view.togglePlaying();
    view.focus();
  });
  let isNewcomer = store.get(KEY) === null;
  run.onChange.listen(() => {
    const isFirstBattle = run.isLive && run.launch?.program === FIRST_MATCH.program;
    if (isNewcomer && isFirstBattle && (run.view?.step || library.text(FIRST_MATCH.program) !== starter)) {
      isNewcomer = false;
      store.set(KEY, "yes");
    }
    const wasHidden = card.hidden;
    card.hidden = !(isNewcomer && isFirstBattle);
    // It is the last of some thirty stops for the Tab key.
    if (wasHidden && !card.hidden && document.activeElement === document.body) start.focus({ preventScroll: true });
  });
}
