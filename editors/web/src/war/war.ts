import { Turns } from "../events";
import type { Game, Tools } from "../game";
import { offerGlossary } from "../glossary";
import { byId, onPress, showPane } from "../page";
import { BUNDLED, isOwn, LINKS, nameOf, WARRIORS } from "../paths";
import { listWhenOpened } from "../reference";
import { writeHill } from "./hill";
import {
  FIRST_MATCH,
  fromLaunch,
  launchOf,
  type Match,
  type Moment,
  moved,
  onThisHill,
  storedMatch,
  storeMatch,
} from "./match";
import { type Choices, MatchBar } from "./match-bar";
import { pickOpponents } from "./opponents-dialog";
import { offerOpponentsHill, standIns } from "./other-hills";
import { Score } from "./score";
import type { Launch } from "../../../core/src/protocol";
import starter from "../../starter.red";

/** More opponents than these at once are meant for the score, and the battle takes the first. */
const LARGEST_MELEE = 9;

/** Core War: a warrior, its opponents, and one round between them. */
export class War implements Game {
  readonly name = "war";
  match: Match;
  /** As they were chosen. A bundled one that gives way on another hill is back on its own. */
  private opponents: string[];
  private choices: Choices = { hill: "", hills: [], bundled: [], own: [] };
  /** The hill that the warrior's own text asks for. */
  private target: string | null = null;
  private texts: (string | undefined)[] = [];
  private linksOpened = 0;
  private readonly turns = new Turns();
  private readonly bar = new MatchBar(this.change.bind(this), this.chooseHill.bind(this));
  readonly score: Score;

  constructor(private readonly tools: Tools) {
    this.match = storedMatch(tools.store);
    this.opponents = this.match.opponents;
    this.score = new Score(tools, this.debug.bind(this));
    offerOpponentsHill(tools, () => this.choices.hill, this.chooseHill.bind(this));
    offerGlossary(tools.server);
    listWhenOpened("opcodes", () => tools.server.instructions("red"));
    listWhenOpened("modes", () => tools.server.addressingModes());
    tools.run.onChange.listen(this.followRound.bind(this));
    onPress("melee", this.chooseMelee.bind(this));
    onPress("copy-file", () => this.copy([tools.editors.shown]));
    onPress("copy-battle", () => this.copy(this.files.filter((path) => path.startsWith(LINKS))));
    onPress("leave-link", () => this.change(storedMatch(tools.store)));
  }

  private get files(): string[] {
    return [this.match.program, ...this.match.opponents];
  }

  private get isShared(): boolean {
    return this.files.some((path) => path.startsWith(LINKS));
  }

  async enter(program?: string): Promise<void> {
    await this.change({ ...storedMatch(this.tools.store), ...(program && { program, rules: {} }) });
  }

  leave(): void {
    this.turns.next();
    this.score.follow(undefined);
    this.showWhetherShared(false);
  }

  uses(path: string): boolean {
    return this.files.includes(path);
  }

  /** Its files go in a folder of their own, and nothing of it is stored. */
  async openLink(link: string): Promise<void> {
    const { core } = this.tools;
    const signal = this.turns.next();
    const { files, launch } = await core.ask("corelab/openLink", { link });
    signal.throwIfAborted();
    const folder = `${LINKS}${++this.linksOpened}/`;
    for (const { name, text } of files) core.files.set(folder + name, text);
    const [match, moment] = fromLaunch(launch, FIRST_MATCH);
    const opponents = match.opponents.map((name) => folder + name);
    showPane("battle");
    await this.change({ ...match, program: folder + match.program, opponents }, moment);
  }

  async change(change: Partial<Match>, moment: Moment = {}, autoplay = false): Promise<void> {
    const { library, server, editors, store, run } = this.tools;
    const signal = this.turns.next();
    const wanted = { ...this.match, ...change };
    const exists = (path: string): boolean => path.startsWith(BUNDLED) || library.text(path) !== undefined;
    const program = exists(wanted.program) ? wanted.program : this.anyWarrior();
    this.match = { ...wanted, program };
    this.opponents = (change.opponents ?? this.opponents).filter(exists);
    editors.open(program);

    const { hills, current: target } = await server.ask("corelab/hills", program, {});
    const hill = wanted.rules.hill ?? target;
    const isKnown = hills.some(({ name }) => name === hill);
    const bundled = await server.ask("corelab/bundledOpponents", program, { hill: isKnown ? hill : target });
    if (!isKnown) hills.push({ name: hill, summary: "", purpose: "It came with a link" });
    signal.throwIfAborted();
    this.target = target;
    this.choices = { hill, hills, bundled, own: library.paths(WARRIORS) };
    this.match.opponents = onThisHill(this.opponents, bundled);

    if (!this.isShared) storeMatch(store, { ...this.match, opponents: this.opponents });
    this.showWhetherShared(this.isShared);
    this.bar.draw(this.match, this.choices);
    editors.setTabs(this.files);
    const remarks = standIns(this.opponents, bundled, hill).join("\n");
    byId("stand-ins", HTMLElement).hidden = !remarks;
    byId("stand-ins-text", HTMLElement).textContent = remarks;
    this.score.follow({ program, hill, bundled });
    this.noteTexts();
    await run.start({ ...launchOf(this.match), ...moment }, { autoplay });
  }

  /** They take over the battle, and join those that the warrior is scored against. */
  async addOpponents(opponents: string[]): Promise<void> {
    this.score.addRivals(opponents);
    await this.change({ opponents: opponents.length > LARGEST_MELEE ? opponents.slice(0, 1) : opponents });
  }

  async followEdit(): Promise<void> {
    const { program } = this.match;
    const { current: target } = await this.tools.server.ask("corelab/hills", program, {});
    if (program !== this.match.program) return;
    if (target !== this.target) await this.change({ rules: {} });
    else if (this.noteTexts()) await this.tools.run.reload();
  }

  async followListing(path: string): Promise<void> {
    const { library } = this.tools;
    if (this.uses(path) && library.text(path) === undefined) return this.change({});
    this.choices.own = library.paths(WARRIORS);
    this.bar.draw(this.match, this.choices);
  }

  /** It is told even while Dunk is being played, since the stored match must follow. */
  async followRename(from: string, to: string, isOnShow: boolean): Promise<void> {
    const { store } = this.tools;
    const place = (path: string): string => (path === from ? to : path);
    const [isUsed, stored] = [this.uses(from), storedMatch(store)];
    if ([stored.program, ...stored.opponents].includes(from)) storeMatch(store, moved(stored, place));
    this.match = moved(this.match, place);
    this.opponents = this.opponents.map(place);
    if (isOnShow) await (isUsed ? this.resume({}) : this.followListing(to));
  }

  async debug(fields: Launch): Promise<void> {
    const [match, moment] = fromLaunch(fields, this.match);
    showPane("battle");
    const isOwnRun = "opponents" in fields || Object.values<unknown>(moment).some((value) => value !== undefined);
    const change = isOwnRun ? match : { program: match.program };
    await this.change(change, moment);
  }

  async showHistory(): Promise<void> {
    await this.score.handle({ type: "command", command: "showHistory" });
  }

  /** The console and a watchpoint can go to another round. */
  private followRound(): void {
    const { run, store } = this.tools;
    const round = run.isLive ? run.view?.round : null;
    if (!round || !run.launch || round === run.launch.round) return;
    this.match = { ...this.match, round };
    run.launch = { ...launchOf(this.match), after: run.launch.after };
    if (!this.isShared) storeMatch(store, { ...this.match, opponents: this.opponents });
    this.bar.draw(this.match, this.choices);
  }

  /** The run is about to read its files. Says whether any differs from when it last did. */
  private noteTexts(): boolean {
    const before = this.texts;
    this.texts = this.files.map((path) => this.tools.library.text(path));
    return this.texts.some((text, index) => text !== before[index]);
  }

  private anyWarrior(): string {
    const { library } = this.tools;
    const spare = library.paths(WARRIORS).find((path) => !this.opponents.includes(path));
    return spare ?? library.add(nameOf(FIRST_MATCH.program), starter);
  }

  private showWhetherShared(isShared: boolean): void {
    byId("shared", HTMLElement).hidden = !isShared;
    // A reload should show what is on the page, and Back leads to the link again.
    if (!isShared && location.hash) history.pushState(null, "", location.pathname + location.search);
  }

  private async chooseHill(hill: string): Promise<void> {
    await writeHill(this.tools, this.match.program, hill);
    await this.change({ rules: {} });
  }

  private async chooseMelee(): Promise<void> {
    const { own, bundled } = this.choices;
    const opponents = await pickOpponents(this.tools.library, {
      title: "Opponents in this battle",
      note: "Your warrior fights all that you tick at the same time, in one core.",
      offered: [...own, ...bundled.map(({ path }) => path)],
      ticked: this.match.opponents,
    });
    if (opponents) await this.change({ opponents });
  }

  /** Changes the match's files, and keeps its moment. */
  private async resume(change: Partial<Match>): Promise<void> {
    const { run } = this.tools;
    const isPlaying = run.view?.running;
    const { stopAtStep, set, after } = await run.moment();
    await this.change(change, { stopAtStep, set, after }, isPlaying);
  }

  /** Goes on from the same moment, with files of the visitor's own in place of these. */
  private async copy(paths: string[]): Promise<void> {
    const { library, editors } = this.tools;
    const copyOf = (path: string): string => library.add(nameOf(path), library.text(path) ?? "");
    const copies = new Map([...new Set(paths)].filter((path) => !isOwn(path)).map((path) => [path, copyOf(path)]));
    const own = (path: string): string => copies.get(path) ?? path;
    const { shown } = editors;
    await this.resume(moved(this.match, own));
    showPane("code");
    editors.show(own(shown)).focus();
  }
}
