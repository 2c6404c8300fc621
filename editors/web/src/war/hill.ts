import type { Tools } from "../game";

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
