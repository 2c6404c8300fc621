import { inWords } from "./notices";
import { ask, byId } from "./page";
import { nameOf } from "./paths";

/** Asks until `rename` takes a name, or the visitor gives up. What it throws is shown in the dialog. */
export async function askForName(path: string, rename: (name: string) => void): Promise<void> {
  const dialog = byId("renaming", HTMLDialogElement);
  const [field, problem] = [byId("new-name", HTMLInputElement), byId("name-problem", HTMLElement)];
  byId("renaming-title", HTMLElement).textContent = `Rename ${nameOf(path)}`;
  field.value = nameOf(path);
  problem.textContent = "";
  dialog.onsubmit = (event) => {
    if (event.submitter?.id !== "take-name") return;
    try {
      rename(field.value);
    } catch (error) {
      event.preventDefault();
      problem.textContent = inWords(error);
      field.focus();
    }
  };
  const closed = ask(dialog);
  field.setSelectionRange(0, field.value.lastIndexOf("."));
  await closed;
}
