import * as vscode from "vscode";

import type { Lineup } from "../../core/src/protocol";
import { findFiles } from "./find-files";
import { withoutIcons } from "./inert";
import { extensionsOf } from "./languages";
import { identityOf, path, pathOf, uriOf } from "./naming";
import { existing, isFolder, shortPath } from "./paths";

const MOST_LISTED = 5000;

interface Choice extends vscode.QuickPickItem {
  /** A file or a folder. */
  place?: string;
  dialog?: vscode.OpenDialogOptions;
}

const BUNDLED: Choice = {
  label: "The bundled set",
  description: "the opponents that come with corelab, and no others",
};
const ELSEWHERE: Choice[] = [
  { label: "Other files…", alwaysShow: true, dialog: { canSelectFiles: true } },
  { label: "Other folders…", alwaysShow: true, dialog: { canSelectFiles: false, canSelectFolders: true } },
];

/** Files and folders, or none for the bundled set. `lineup` is the present one, or the reason why there is none. */
export async function pickOpponents(lineup: Lineup | string, alsoTicked: string[]): Promise<string[] | undefined> {
  const configured = typeof lineup === "string" ? [] : lineup.configured;
  const picked = await vscode.window.showQuickPick(choices(await existing([...configured, ...alsoTicked])), {
    title: "Opponents, for the score and corelab bench",
    placeHolder: typeof lineup === "string" ? lineup : "Tick files or folders. With none, the bundled set is used",
    canPickMany: true,
    matchOnDescription: true,
  });
  if (!picked) return undefined;
  if (picked.includes(BUNDLED)) return [];
  const places = picked.flatMap((choice) => choice.place ?? []);
  for (const dialog of picked.flatMap((choice) => choice.dialog ?? [])) {
    const found = await vscode.window.showOpenDialog({ ...dialog, canSelectMany: true, openLabel: "Add as Opponents" });
    if (!found) return undefined;
    places.push(...found.map(pathOf));
  }
  return places;
}

async function choices(ticked: string[]): Promise<Choice[]> {
  const files = (await findFiles(extensionsOf("redcode"), MOST_LISTED)).map(pathOf);
  const known = new Set(ticked.map(identityOf));
  const others = (places: string[]): string[] => [...new Set(places)].filter((at) => !known.has(identityOf(at))).sort();
  const section = (label: string, items: Choice[]): Choice[] =>
    items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
  const chosen = await Promise.all(
    ticked.map(async (place) => ({ ...choiceOf(place, await isFolder(uriOf(place))), picked: true })),
  );
  const folders = others(files.map((file) => path.dirname(file))).map((folder) => choiceOf(folder, true));
  const warriors = others(files).map((file) => choiceOf(file, false));
  return [
    BUNDLED,
    ...section("chosen", chosen),
    ...section("folders", folders),
    ...section("files", warriors),
    ...section("elsewhere", ELSEWHERE),
  ];
}

function choiceOf(place: string, holdsFiles: boolean): Choice {
  const parent = path.dirname(shortPath(place));
  return {
    place,
    label: withoutIcons(path.basename(path.resolve(place)) + (holdsFiles ? "/" : "")),
    description: parent === "." ? "" : withoutIcons(parent),
  };
}
