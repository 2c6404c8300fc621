import type { Command } from "vscode-languageserver-protocol";

import { isFault } from "../../core/src/core";
import { unpack } from "./backup/format";
import { restore } from "./backup/restore";
import { DebugConsole } from "./debug/console";
import { Follower } from "./debug/follower";
import { Picture } from "./debug/picture";
import { type Dunk, pathOfLevel } from "./dunk";
import { onCommand } from "./editor/actions";
import { Delayed, isAbort } from "./events";
import type { Game, Tools } from "./game";
import { Learn } from "./learn";
import { dismiss, inWords, notify } from "./notices";
import { byId, onPress, showPane } from "./page";
import { BUNDLED, isOwn, languageOf, nameOf, pathOf } from "./paths";
import { askForName } from "./rename";
import { acceptFiles, type Arrival, downloadAll, downloadFile, type Role } from "./transfer";
import { MATCH_KEY } from "./war/match";
import { share } from "./war/share";
import type { War } from "./war/war";
import { welcome } from "./welcome";

const ADVICE_COMMANDS = [
  "corelab.improve",
  "corelab.measureLines",
  "corelab.takeChanges",
  "corelab.stopSearch",
] as const;
const GAME_KEY = "game";
/** A pause in typing. */
const SETTLING_MS = 500;

/** Passes what the visitor does on to the game that is being played. */
export class Playground {
  private game: Game;
  private readonly learn: Learn;
  private readonly picture: Picture;
  private readonly console: DebugConsole;
  private readonly replay = new Delayed(SETTLING_MS, () => {
    this.save(false);
    return this.game.followEdit().catch((error: unknown) => {
      if (!isFault(error)) throw error;
      // A new worker has taken over, and the battle must not stay that of the old text.
      return this.game.followEdit();
    });
  });

  constructor(
    private readonly tools: Tools,
    private readonly war: War,
    private readonly dunk: Dunk,
  ) {
    const { library, editors, server, run } = tools;
    this.game = war;
    this.picture = new Picture(run, editors);
    this.console = new DebugConsole(run, new Follower(run, editors, this.picture));
    this.learn = new Learn(tools, async (text) => {
      await this.receive([{ name: "apprentice.red", text }], "program");
      showPane("score");
    });
    welcome(tools, this.picture.view, () => this.switchTo(this.learn).enter());

    const followEdit = (path: string): void => {
      if (this.game.uses(path)) this.replay.request();
    };
    library.onEdit.listen(followEdit);
    server.onTarget.listen(followEdit);
    library.onListing.listen((path) => this.game.followListing(path));
    library.onRename.listen(this.followRename.bind(this));
    // What was said of one run is not true of the next.
    run.onStart.listen(() => {
      this.console.clear();
    });
    editors.onShow.listen(this.describeFile.bind(this));
    onCommand.listen(this.execute.bind(this));
    acceptFiles(tools, this.receive.bind(this), this.restoreBackup.bind(this));

    for (const game of this.games) onPress(`play-${game.name}`, () => this.switchTo(game).enter());
    onPress("share", () => this.replay.flush().then(() => share(tools)));
    onPress("download", () => {
      downloadFile(library, editors.shown);
    });
    onPress("download-all", downloadAll.bind(undefined, tools));
    onPress("rename", this.renameFile.bind(this));
    onPress("delete", this.deleteFile.bind(this));
    addEventListener("hashchange", () => void this.followAddress());
    addEventListener("keydown", this.press.bind(this));
  }

  private get games(): Game[] {
    return [this.learn, this.war, this.dunk];
  }

  private get levelPaths(): string[] {
    return this.dunk.levels.map(pathOfLevel);
  }

  /** Shows the link's battle, or else what the visitor was last at. */
  async followAddress(): Promise<void> {
    const { store } = this.tools;
    dismiss("link");
    // The page has no other use for a fragment, so the core says what is wrong with any that is no link.
    if (location.hash) {
      try {
        this.switchTo(this.war, false);
        await this.war.openLink(location.hash);
        return;
      } catch (error) {
        if (isAbort(error)) return;
        notify("link", `The link could not be opened. ${inWords(error)}`);
        history.replaceState(null, "", location.pathname + location.search);
      }
    }
    await this.switchTo(this.games.find(({ name }) => name === store.get(GAME_KEY)) ?? this.war).enter();
  }

  private switchTo<Next extends Game>(game: Next, isRemembered = true): Next {
    this.replay.cancel();
    if (game !== this.game) {
      this.game.leave();
      dismiss("hill");
      showPane("battle");
    }
    this.game = game;
    document.body.dataset.game = game.name;
    for (const { name } of this.games) {
      byId(`play-${name}`, HTMLElement).ariaPressed = String(name === game.name);
    }
    if (isRemembered) this.tools.store.set(GAME_KEY, game.name);
    return game;
  }

  private save(isByHand: boolean): void {
    const { editors, server } = this.tools;
    if (this.game === this.war && isOwn(editors.shown)) server.tellOfSave(editors.shown, isByHand);
  }

  private saveByHand(): Promise<void> {
    this.save(true);
    return this.replay.flush();
  }

  private describeFile(): void {
    const { shown } = this.tools.editors;
    byId("bundled", HTMLElement).hidden = !shown.startsWith(BUNDLED);
    byId("delete", HTMLButtonElement).disabled = !isOwn(shown);
    const isLevel = this.levelPaths.includes(shown);
    const title = isLevel ? "A level's file is named after its level" : "";
    Object.assign(byId("rename", HTMLButtonElement), { disabled: isLevel || !isOwn(shown), title });
  }

  private async renameFile(): Promise<void> {
    const { library, editors } = this.tools;
    const { shown } = editors;
    await askForName(shown, (name) => {
      library.rename(shown, name, this.levelPaths);
    });
  }

  private async followRename(from: string, to: string): Promise<void> {
    const { war, dunk, game } = this;
    const { run } = this.tools;
    if (game !== dunk || !dunk.uses(from)) {
      await Promise.all([war.followRename(from, to, game === war), game === dunk && dunk.followListing(to)]);
      return;
    }
    const { launch, view } = run;
    await dunk.enter(to);
    await dunk.debug({ task: launch?.task });
    if (run.isLive && view) await run.request("corelab/seek", { step: view.step });
  }

  private deleteFile(): void {
    const { library, editors } = this.tools;
    if (confirm(`Delete ${nameOf(editors.shown)}? That cannot be undone.`)) library.write(editors.shown, null);
  }

  private async receive(files: Arrival[], role: Role): Promise<void> {
    const paths = files.map(this.addFile.bind(this));
    const warriors = paths.filter((path) => languageOf(path) === "redcode");
    if (warriors.length === 0) return this.switchTo(this.dunk).enter(paths[0]);
    if (role === "opponent") return this.switchTo(this.war).addOpponents(warriors);
    await this.switchTo(this.war).enter(warriors[0]);
    showPane("code");
    const editor = this.tools.editors.open(this.war.match.program);
    const anchor = files[0]?.cursor;
    if (anchor !== undefined) editor.dispatch({ selection: { anchor } });
    editor.focus();
  }

  /** The text that a file is opened with becomes its baseline, and a template must not. */
  private addFile({ name, text, cursor }: Arrival): string {
    const { library, editors } = this.tools;
    const path = library.add(name, cursor === undefined ? text : "", this.levelPaths);
    if (cursor !== undefined) editors.open(path);
    library.write(path, text);
    return path;
  }

  private async restoreBackup(file: File): Promise<void> {
    const { tools, war } = this;
    dismiss("error");
    dismiss("backup");
    const backup = await unpack(file);
    const match = tools.store.get(MATCH_KEY);
    notify("backup", restore(tools, this.dunk.levels, backup));
    if (this.game === this.learn) await this.learn.followEdit();
    if (this.game === war && tools.store.get(MATCH_KEY) !== match) await war.enter();
  }

  private async execute({ command, arguments: args }: Command): Promise<void> {
    if (command === "corelab.startDebugging") {
      const fields = args?.[0] as { program: string };
      if (fields.program.startsWith(BUNDLED)) throw new Error("edit a copy of a bundled warrior to debug it alone");
      return this.game.debug(fields);
    }
    if (command === "corelab.learn") return this.switchTo(this.learn).enter();
    if (command === "corelab.showHistory") return this.war.showHistory();
    const advice = ADVICE_COMMANDS.find((other) => other === command);
    const [uri, options] = (args ?? []) as [string, object | undefined];
    if (advice) return this.war.score.adviser.obey({ command: advice, options }, pathOf(uri));
    const result = await this.tools.server.request("workspace/executeCommand", { command, arguments: args });
    if (typeof result === "string") this.console.print(result);
  }

  private press(event: KeyboardEvent): void {
    if (document.querySelector("dialog[open]")) return;
    const view = this.game === this.learn ? this.learn.view.picture : this.picture.view;
    const withControl = event.ctrlKey || event.metaKey;
    const act = {
      Enter: withControl && (() => this.replay.flush().then(view.togglePlaying.bind(view))),
      F10: () => this.console.step(event.shiftKey ? "stepBack" : "next"),
      // The browser would offer to save the page. The file is saved already, and now becomes a version.
      s: withControl && this.saveByHand.bind(this),
    }[event.key];
    if (!act) return;
    event.preventDefault();
    void act();
  }
}
