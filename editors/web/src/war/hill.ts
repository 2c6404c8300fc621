import type { Tools } from "../game";
import { dismiss, notify } from "../notices";

/** An assert that would keep the warrior on another hill is made to allow this one too. One Undo takes back both. */
export async function writeHill({ server, editors }: Tools, program: string, hill: string): Promise<void> {
  const editor = editors.open(program);
  const { doc } = editor.state;
  const { edits, assert } = await server.ask("corelab/setHill", program, { hill });
  if (editor.state.doc !== doc) throw new Error("the warrior has just changed, so try again");
  const changes = (assert?.edits ?? edits).map((edit) => {
    const { from } = doc.line(edit.line);
    return { from, to: from + edit.old.length, insert: edit.new };
  });
  editor.dispatch({ changes, userEvent: "hill" });
  const lines = assert?.lines.map((line) => `\`${line}\``).join(" and ");
  if (lines) notify("hill", `The warrior's assert ruled out hill ${hill}, so it now allows that too: ${lines}`);
  else dismiss("hill");
}
