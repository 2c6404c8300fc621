import * as vscode from "vscode";

import type { Lineup, Opponent } from "../../core/src/protocol";
import { carryOver } from "./carry-over";
import { writeOpponents } from "./config-file";
import { messageOf } from "./errors";
import { pickFight } from "./fight-picker";
import type { Memory } from "./memory";
import { identityOf, pathOf } from "./naming";
import { pickOpponents } from "./opponents-picker";
import type { Server } from "./server";

/** The one list of opponents, which is in corelab.toml, and which of them F5 fights. */
export class Opponents {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onChange = this.emitter.event;
  private lastWrite = Promise.resolve();
  /** Those of a round that was opened, such as a lost one. F5 goes on with them, or any edit would look like a fix. */
  private opened: { program: string; opponents: string[] } | undefined;

  constructor(
    private readonly server: Server,
    private readonly memory: Memory,
  ) {}

  /** The paths of F5's opponents: none, one, or those of a melee. */
  async fightOf(warrior: vscode.TextDocument): Promise<string[]> {
    await this.carryOver(warrior);
    if (!this.chosenFor(warrior)?.length) return [];
    return this.fightAmong(await this.lineupOf(warrior), warrior).map(({ path }) => path);
  }

  /** Until the user chooses again. */
  fightOn(program: string, opponents: string[]): void {
    this.opened = { program, opponents };
    this.emitter.fire();
  }

  async choose(warrior: vscode.TextDocument): Promise<void> {
    if (warrior.isUntitled) throw new Error("Save the warrior first: its opponents go in the corelab.toml above it.");
    await this.carryOver(warrior);
    // A list that names a lost file has no lineup, and choosing again is how to mend it.
    const lineup = await this.lineupOf(warrior).catch(messageOf);
    const chosen = await pickOpponents(lineup, this.memory.earlierOpponents);
    if (!chosen) return;
    this.opened = undefined;
    await this.inTurn(async () => {
      await writeOpponents(this.server, warrior, chosen);
      await this.memory.setEarlierOpponents([]);
      if (this.memory.fight) return;
      const { opponents } = await this.lineupOf(warrior);
      if (opponents[0]) await this.memory.setFight([opponents[0].path]);
    });
    this.emitter.fire();
  }

  async chooseFight(warrior: vscode.TextDocument): Promise<void> {
    await this.carryOver(warrior);
    const lineup = await this.lineupOf(warrior).catch(messageOf);
    const fight = await pickFight(lineup, typeof lineup === "string" ? [] : this.fightAmong(lineup, warrior));
    if (fight === "other opponents") {
      await this.choose(warrior);
    } else if (fight) {
      this.opened = undefined;
      await this.memory.setFight(fight.map(({ path }) => path));
      this.emitter.fire();
    }
  }

  private lineupOf(warrior: vscode.TextDocument): Promise<Lineup> {
    return this.server.ask("corelab/opponents", warrior.uri, {});
  }

  private chosenFor(warrior: vscode.TextDocument): string[] | undefined {
    return this.opened?.program === pathOf(warrior.uri) ? this.opened.opponents : this.memory.fight;
  }

  /** Another warrior or hill may have none of those that were chosen, and then its first opponent stands in. */
  private fightAmong({ opponents }: Lineup, warrior: vscode.TextDocument): Opponent[] {
    const chosen = new Set(this.chosenFor(warrior)?.map(identityOf));
    if (chosen.size === 0) return [];
    const found = opponents.filter(({ path }) => chosen.has(identityOf(path)));
    return found.length > 0 ? found : opponents.slice(0, 1);
  }

  /** It also waits for a list that is being written. After a failure, such as a mistake in corelab.toml, the next tries again. */
  private carryOver(warrior: vscode.TextDocument): Promise<void> {
    return this.inTurn(() => carryOver(this.server, this.memory, warrior)).catch((error: unknown) => {
      this.server.output.warn(`The opponents chosen earlier are not yet in corelab.toml: ${messageOf(error)}`);
    });
  }

  private inTurn(write: () => Promise<void>): Promise<void> {
    const written = this.lastWrite.then(write);
    this.lastWrite = written.catch(() => undefined);
    return written;
  }
}
