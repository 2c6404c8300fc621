import type { Level, Suite, Test } from "../../core/src/protocol";
import { html, withCode } from "../../ui/src/dom";
import { capitalised, counted, withFullStop } from "../../ui/src/wording";
import { Turns } from "./events";
import type { Game, Tools } from "./game";
import { inWords } from "./notices";
import { button, byId, onPress, optionGroup, refill } from "./page";
import { DUNK, nameOf } from "./paths";
import { listWhenOpened } from "./reference";

const LEVEL_KEY = "level";
/** Followed by a level's name. It holds the length of the shortest solution so far. */
const SOLVED_KEY = "solved:";

export function pathOfLevel({ level }: Level): string {
  return `${DUNK}${level}.dunk`;
}

/** Dunk: the levels in order, each with its tasks, its par and hints. */
export class Dunk implements Game {
  readonly name = "dunk";
  private program = "";
  private task = 1;
  private tests: Test[] = [];
  private readonly turns = new Turns();
  private readonly hints = new Turns();
  private readonly picker = byId("level", HTMLSelectElement);
  private readonly verdict = byId("verdict", HTMLElement);
  private readonly hint = byId("hint-text", HTMLElement);
  private readonly onward = onPress("next-level", () => this.following && this.enter(pathOfLevel(this.following)));

  constructor(
    private readonly tools: Tools,
    readonly levels: Level[],
  ) {
    this.picker.onchange = () => this.open(this.picker.value);
    listWhenOpened("reference", () => tools.server.instructions("dunk"));
    onPress("hint", this.showHint.bind(this));
    tools.library.onEdit.listen((path) => {
      if (this.uses(path)) this.dropHint();
    });
    tools.store.onChange.listen((key) => {
      if (key.startsWith(SOLVED_KEY)) this.drawLevels();
    });
  }

  private get level(): Level | undefined {
    return this.levels.find((level) => pathOfLevel(level) === this.program);
  }

  private get following(): Level | undefined {
    return this.level && this.levels[this.levels.indexOf(this.level) + 1];
  }

  async enter(program?: string): Promise<void> {
    await this.open(program ?? this.tools.store.get(LEVEL_KEY) ?? "");
    if (program) this.tools.editors.open(this.program).focus();
  }

  leave(): void {
    this.turns.next();
    this.dropHint();
  }

  uses(path: string): boolean {
    return path === this.program;
  }

  async followEdit(): Promise<void> {
    await this.judge();
    await (this.task > this.tests.length && this.tests.length > 0 ? this.play(1) : this.tools.run.reload());
  }

  async followListing(path: string): Promise<void> {
    if (this.uses(path) && this.tools.library.text(path) === undefined) await this.open(path);
    else this.drawLevels();
  }

  async debug({ task }: { task?: unknown }): Promise<void> {
    await this.play(typeof task === "number" ? task : this.task);
  }

  private async open(wanted: string): Promise<void> {
    const { library, editors, store } = this.tools;
    const paths = [...this.levels.map(pathOfLevel), ...library.paths(DUNK)];
    const program = (this.program = paths.includes(wanted) ? wanted : (paths[0] ?? ""));
    const { level } = this;
    const isNew = level && library.text(program) === undefined;
    if (isNew) library.write(program, level.starter);
    store.set(LEVEL_KEY, program);
    editors.setTabs([program]);
    const editor = editors.open(program);
    if (isNew) editor.dispatch({ selection: { anchor: editor.state.doc.length } });

    byId("level-name", HTMLElement).textContent = level?.name ?? nameOf(program);
    byId("level-goal", HTMLElement).replaceChildren(...withCode(level?.description ?? ""));
    this.dropHint();
    this.drawLevels();
    await this.judge();
    await this.play(this.tests.find(({ result }) => !result?.passed)?.number ?? 1);
  }

  private async play(task: number, autoplay = false): Promise<void> {
    this.task = task;
    this.drawTasks();
    if (autoplay) byId("view", HTMLElement).scrollIntoView({ block: "nearest" });
    // A program needs an instruction to be launched, and the court should be seen before the first is written.
    const standIn = this.level && `${this.level.starter}PS\n`;
    await this.tools.run.start({ program: this.program, task }, { autoplay, standIn });
  }

  private async judge(): Promise<void> {
    const { server, store } = this.tools;
    const { level, program } = this;
    const signal = this.turns.next();
    const suite = await server.ask("corelab/tests", program, { run: true });
    const target = server.targetOf(program);
    signal.throwIfAborted();
    this.tests = suite.tests;
    const lines = suite.tests[0]?.result?.coverage.length ?? 0;
    const isSolved = !suite.error && suite.tests.length > 0 && suite.tests.every(({ result }) => result?.passed);
    // The file may have been given other tasks than its level's.
    const counts = isSolved && level !== undefined && target === level.name;
    if (counts && lines < (this.best(level) ?? Infinity)) store.set(SOLVED_KEY + level.level, String(lines));
    this.verdict.className = isSolved ? "solved" : "";
    this.verdict.replaceChildren(...withCode(isSolved ? praise(lines, level?.par) : shortfall(suite, lines)));
    this.onward.hidden = !counts || !this.following;
    this.drawLevels();
    this.drawTasks();
  }

  private best({ level }: Level): number | undefined {
    return Number(this.tools.store.get(SOLVED_KEY + level)) || undefined;
  }

  private drawLevels(): void {
    const option = (level: Level, index: number): HTMLOptionElement => {
      const best = this.best(level);
      const mark = best === undefined ? "" : best <= (level.par ?? 0) ? " ★" : " ✓";
      return new Option(`${index + 1}. ${level.name}${mark}`, pathOfLevel(level));
    };
    const bundled = this.levels.map(pathOfLevel);
    const others = this.tools.library.paths(DUNK).filter((path) => !bundled.includes(path));
    const own = others.map((path) => new Option(nameOf(path), path));
    this.picker.replaceChildren(...this.levels.map(option), ...optionGroup("Yours", own));
    this.picker.value = this.program;

    const solved = this.levels.filter((level) => this.best(level) !== undefined).length;
    byId("progress", HTMLElement).textContent = `${solved} of ${this.levels.length} solved`;
    const [par, best] = [this.level?.par, this.level && this.best(this.level)];
    const facts = [par && `Par ${par}`, best && `your best ${best}`];
    byId("par", HTMLElement).textContent = facts.filter(Boolean).join(" · ");
  }

  private drawTasks(): void {
    const tasks = this.tests.map(({ number, name, result }) => {
      const isTried = result !== null && result.coverage.length > 0;
      const [mark, className] = isTried ? (result.passed ? ["✓", "passed"] : ["✕", "failed"]) : ["", ""];
      const element = button([html("span", className, mark), name], () => this.play(number, true), "task");
      element.ariaPressed = String(number === this.task);
      element.title = isTried ? capitalised(result.summary) : "";
      return element;
    });
    refill(byId("tasks", HTMLElement), tasks);
  }

  private dropHint(): AbortSignal {
    this.hint.replaceChildren();
    return this.hints.next();
  }

  private async showHint(): Promise<void> {
    const signal = this.dropHint();
    this.hint.textContent = "Looking for a hint…";
    const text = await this.tools.server.execute("corelab.hint", this.program, null, signal).catch(inWords);
    if (signal.aborted) return;
    this.hint.replaceChildren(...withCode(text));
    // The button stays in sight when the level's card is scrolled, and its answer should be too.
    this.hint.scrollIntoView({ block: "nearest" });
  }
}

function praise(lines: number, par: number | null | undefined): string {
  const solved = `Solved in ${counted(lines, "line")}`;
  if (!par) return `${solved}.`;
  return lines > par
    ? `${solved}. It can be done in ${par}.`
    : `${solved}: ${lines < par ? "under par!" : "that is par."}`;
}

function shortfall({ error, tests }: Suite, lines: number): string {
  if (error) return `Line ${error.line}: ${error.message.split("\n")[0] ?? ""}`;
  if (tests.length === 0) return "This file has no `;task` or `;level` line.";
  if (lines === 0) return "Write a program under the comments. `MV G2,3` runs G2 to position 3, and `PS` passes.";
  const failed = tests.find(({ result }) => !result?.passed);
  return withFullStop(`${failed?.name ?? ""}: ${failed?.result?.summary ?? ""}`);
}
