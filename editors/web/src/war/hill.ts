import type { EditorView } from "@codemirror/view";

import { offersIn } from "../editor/actions";
import { Turns } from "../events";
import type { Tools } from "../game";
import { byId, onPress } from "../page";
import { isOwn, nameOf } from "../paths";

const TAG = /^[ \t]*;redcode\b\S*/im;

/** Writes the hill into the `;redcode` line, where the command line and the real hills read it too. */
export async function writeHill(editor: EditorView, hill: string): Promise<void> {
  const old = TAG.exec(editor.state.doc.toString());
  const [from, tag] = [old?.index ?? 0, `;redcode-${hill}`];
  editor.dispatch({ changes: { from, to: from + (old?.[0].length ?? 0), insert: old ? tag : `${tag}\n` } });
  // An assert that fails on that hill would keep the warrior on another.
  const offers = await offersIn(editor, from, from + tag.length, ["quickfix"]);
  offers?.find(({ mends }) => mends?.some(({ code }) => code === "hill-mismatch"))?.apply();
}

/** When an opponent that is written for another hill keeps the battle from starting, says so and offers that hill. */
export function offerOpponentsHill(
  { run, server, editors }: Tools,
  present: () => string,
  choose: (hill: string) => Promise<void>,
): void {
  const banner = byId("other-hill", HTMLElement);
  const turns = new Turns();
  const withdraw = (): AbortSignal => {
    banner.hidden = true;
    return turns.next();
  };
  run.onStart.listen(withdraw);
  run.onChange.listen(async () => {
    const signal = withdraw();
    if (run.isLive || !run.launch || !isOwn(run.launch.program)) return;
    const opponents = (run.launch.opponents ?? []) as string[];
    const culprit = opponents.find((path) => isOwn(path) && run.problem?.startsWith(`${nameOf(path)}:`));
    if (!culprit) return;
    editors.open(culprit);
    const hill = await server.targetOf(culprit);
    if (signal.aborted || hill === null || hill === present()) return;
    byId("other-hill-text", HTMLElement).textContent = `${nameOf(culprit)} is written for hill ${hill}.`;
    onPress("go-to-hill", () => choose(hill));
    banner.hidden = false;
  });
}
