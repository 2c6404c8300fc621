import * as vscode from "vscode";

import { messageOf } from "./errors";
import { CONFIG_FILES, isConfig, isWarrior, WARRIOR_FILES } from "./languages";
import { path } from "./naming";
import type { Opponents } from "./opponents";
import { documentInView, type Look, StatusItem } from "./status-item";
import type { Statuses } from "./statuses";

/** A lineup assembles every opponent, so changes that come in a burst ask for one. */
const SETTLING_MS = 300;

/** Says in the status bar whom F5 fights. */
export class FightStatus implements vscode.Disposable {
  private readonly item = new StatusItem("opponents", "Opponents", 111);
  private readonly subscriptions: vscode.Disposable;
  /** The warrior and hill that the item is for. */
  private subject: string | undefined;
  private outcome: string | null | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private updates = 0;

  constructor(
    private readonly statuses: Statuses,
    private readonly opponents: Opponents,
  ) {
    const follow = this.followSubject.bind(this);
    const soon = this.updateSoon.bind(this);
    const watchers = [CONFIG_FILES, WARRIOR_FILES].map((files) => vscode.workspace.createFileSystemWatcher(files));
    this.subscriptions = vscode.Disposable.from(
      this.item,
      statuses.onChange(follow),
      vscode.window.onDidChangeActiveTextEditor(follow),
      opponents.onChange(() => this.update()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isConfig(document)) soon();
      }),
      // A watcher misses what happens while it starts. The server does not, and reports the mistakes of a corelab.toml.
      vscode.languages.onDidChangeDiagnostics(({ uris }) => {
        if (uris.some((uri) => isConfig({ uri }))) soon();
      }),
      ...watchers,
      ...watchers.flatMap((files) => [files.onDidCreate(soon), files.onDidChange(soon), files.onDidDelete(soon)]),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private followSubject(): void {
    const status = this.statuses.of(documentInView());
    const subject = status && JSON.stringify([status.uri, status.target]);
    // No watcher hears of the files in a folder that moves, but the score does.
    const outcome = status?.isScoring ? this.outcome : status?.scoreDetail;
    if (outcome !== this.outcome) this.updateSoon();
    this.outcome = outcome;
    if (subject === this.subject) return;
    this.subject = subject;
    void this.update();
  }

  private updateSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), SETTLING_MS);
  }

  private async update(): Promise<void> {
    const turn = ++this.updates;
    const document = documentInView();
    const look =
      document && isWarrior(document) && this.statuses.of(document)
        ? await this.opponents.fightOf(document).then(fightLook, failureLook)
        : undefined;
    if (turn === this.updates) this.item.show(look && { ...look, command: "corelab.chooseFight" });
  }
}

function fightLook(fight: string[]): Look {
  const names = fight.map((file) => path.basename(file));
  const whom = names.length > 1 ? `${names.length} in a melee` : names[0];
  return {
    icon: "organization",
    text: whom ? `Debug vs ${whom}` : "Debug alone",
    tooltip: `F5 fights ${names.join(", ") || "nobody"}. Click to change that. A launch.json configuration has its own opponents.`,
  };
}

function failureLook(error: unknown): Look {
  return { icon: "warning", text: "Opponents unknown", tooltip: messageOf(error) };
}
