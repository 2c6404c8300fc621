import type { Tools } from "../game";
import { dismiss, notify } from "../notices";
import { button } from "../page";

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
  const change = editor.state.update({ changes, userEvent: "hill" });
  editor.dispatch(change);
  dismiss("hill");
  if (!assert) return;
  const undo = button("Undo", () => {
    dismiss("hill");
    if (editor.state.doc !== change.newDoc) throw new Error("the warrior has changed since, so use Undo in the editor");
    editor.dispatch({ changes: change.changes.invert(doc), userEvent: "hill" });
  });
  const lines = assert.lines.map((line) => `\`${line}\``).join(" and ");
  notify("hill", `The warrior's \`;assert\` line did not allow hill ${hill}, so it was changed to: ${lines}`, undo);
}
