import { Turns } from "../events";
import type { Tools } from "../game";
import { byId, onPress } from "../page";
import { isOwn, nameOf } from "../paths";

/** An assert that would keep the warrior on another hill is changed too. */
export async function writeHill({ server, editors }: Tools, program: string, hill: string): Promise<void> {
  const editor = editors.open(program);
  const asked = editor.state.doc;
  const { edits, assert } = await server.ask("corelab/setHill", program, { hill });
  if (editor.state.doc !== asked) throw new Error("the warrior has just changed, so try again");
  for (const step of [edits, assert?.edits ?? []]) {
    const changes = step.map((edit) => {
      const { from } = editor.state.doc.line(edit.line);
      return { from, to: from + edit.old.length, insert: edit.new };
    });
    editor.dispatch({ changes });
  }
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
    const opponents = run.launch.opponents ?? [];
    const culprit = opponents.find((path) => isOwn(path) && run.problem?.startsWith(`${nameOf(path)}:`));
    if (!culprit) return;
    editors.open(culprit);
    const { current: hill } = await server.ask("corelab/hills", culprit, {});
    if (signal.aborted || hill === present()) return;
    byId("other-hill-text", HTMLElement).textContent = `${nameOf(culprit)} is written for hill ${hill}.`;
    onPress("go-to-hill", () => choose(hill));
    banner.hidden = false;
  });
}
