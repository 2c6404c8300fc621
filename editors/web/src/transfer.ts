// Files on their way in and out: pasted, chosen, dropped and downloaded.

import { pack } from "./backup/format";
import type { Tools } from "./game";
import type { Library } from "./library";
import { inWords, notify } from "./notices";
import { ask, byId, onPress } from "./page";
import { nameOf } from "./paths";

/** The core's own limit. A larger file is not even read. */
const LARGEST_FILE = 2 ** 20;

export type Role = "program" | "opponent";
export interface Arrival {
  name: string;
  text: string;
  /** Where typing should begin, if not at the start. */
  cursor?: number;
}
type Receive = (files: Arrival[], role: Role) => Promise<void>;

export function acceptFiles({ core }: Tools, receive: Receive, restore: (backup: File) => Promise<void>): void {
  const read = async (files: File[], role: Role): Promise<void> => {
    const arrivals: Arrival[] = [];
    const refusals: string[] = [];
    for (const file of files) {
      try {
        if (/\.zip$/i.test(file.name)) {
          await restore(file);
          continue;
        }
        if (file.size > LARGEST_FILE) throw new Error("it is larger than the limit of 1 MiB");
        const bytes = [...new Uint8Array(await file.arrayBuffer())];
        arrivals.push({ name: file.name, text: await core.ask("corelab/decode", { name: file.name, bytes }) });
      } catch (error) {
        refusals.push(`${file.name} was not opened. ${inWords(error)}`);
      }
    }
    if (refusals.length > 0) notify("error", refusals.join(" "));
    if (arrivals.length > 0) await receive(arrivals, role);
  };
  onPress("new", () => askForWarrior("program", receive, read));
  onPress("add-opponent", () => askForWarrior("opponent", receive, read));
  acceptDrops(read);
  const chooser = byId("backup-chooser", HTMLInputElement);
  onPress("restore", chooser.click.bind(chooser));
  chooser.onchange = () => read(takeChosen(chooser), "program");
}

type Read = (files: File[], role: Role) => Promise<void>;

/** Empties a chooser, so that the same file can be chosen again, and closes its dialog. */
function takeChosen(chooser: HTMLInputElement): File[] {
  const files = [...(chooser.files ?? [])];
  chooser.value = "";
  chooser.closest("dialog")?.close();
  return files;
}

async function askForWarrior(role: Role, receive: Receive, read: Read): Promise<void> {
  const dialog = byId("adding", HTMLDialogElement);
  const [name, code] = [byId("added-name", HTMLInputElement), byId("added-code", HTMLTextAreaElement)];
  const chooser = byId("chooser", HTMLInputElement);
  byId("adding-title", HTMLElement).textContent = role === "program" ? "A new warrior" : "Add an opponent";
  code.required = role === "opponent";
  code.placeholder = code.required ? "Paste its Redcode here" : "Paste Redcode here, or leave it empty to start afresh";
  onPress("choose-files", chooser.click.bind(chooser));
  chooser.onchange = () => read(takeChosen(chooser), role);
  if ((await ask(dialog)) !== "yes") return;
  const title = name.value.trim() || (/^;name[ \t]+(.+)/im.exec(code.value)?.[1] ?? "Warrior");
  const content = code.value.trim() ? { text: code.value } : template(title);
  name.value = code.value = "";
  await receive([{ name: `${title.toLowerCase()}.red`, ...content }], role);
}

/** The cursor is on an empty line of its code, as whatever is typed above `;redcode` or below `end` is ignored. */
function template(name: string): Omit<Arrival, "name"> {
  const header = [
    ";redcode-94",
    `;name     ${name}`,
    ";author   you",
    ";strategy An imp: it copies itself to the next cell, for ever.",
    ";assert   1",
  ];
  const advice = "; Write your instructions here. Help lists them all.";
  const start = [...header, "", advice, "start   mov.i   0, 1", "        "].join("\n");
  return { text: `${start}\n        end     start\n`, cursor: start.length };
}

function acceptDrops(read: Read): void {
  const zones = byId("drop", HTMLElement);
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragenter", (event) => (zones.hidden &&= !hasFiles(event)), true);
  zones.ondragover = (event) => {
    event.preventDefault();
  };
  zones.ondragleave = ({ relatedTarget }) => (zones.hidden = !relatedTarget);
  zones.ondrop = async (event) => {
    event.preventDefault();
    zones.hidden = true;
    const role = event.target === byId("drop-opponent", HTMLElement) ? "opponent" : "program";
    await read([...(event.dataTransfer?.files ?? [])], role);
  };
}

export function downloadFile(library: Library, path: string): void {
  download(nameOf(path), library.text(path) ?? "");
}

export function downloadAll(work: Pick<Tools, "library" | "store">): void {
  download("corelab.zip", pack(work));
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
