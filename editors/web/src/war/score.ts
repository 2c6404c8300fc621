import type { Opponent, Report } from "../../../core/src/protocol";
import { cancelled, type ReportAction, type ScoreCommand, type Standing } from "../../../ui/src/report/host";
import { mount } from "../../../ui/src/report/view";
import { tenths } from "../../../ui/src/wording";
import { Delayed, isAbort, Turns } from "../events";
import type { Tools } from "../game";
import { inWords } from "../notices";
import { byId, onPane, showPane } from "../page";
import { BUNDLED, isOwn, uriOf, WARRIORS } from "../paths";
import { showChanges } from "./baseline";
import { onThisHill } from "./match";
import { pickOpponents } from "./opponents-dialog";

const KEY = "rivals";
const CONFIG = `${WARRIORS}corelab.toml`;
const [CREATED, DELETED] = [1, 3];
/** Each key press is a save, so a rough score should follow it at once. */
const SETTLING_MS = 40;

interface Subject {
  program: string;
  bundled: Opponent[];
}

/** The warrior's score and profile: the host of the report's view. It is only worked out while it is in view. */
export class Score {
  private readonly view = mount(byId("report", HTMLElement), { act: (action) => void this.handle(action) });
  private readonly turns = new Turns();
  private readonly work = new Delayed(SETTLING_MS, this.make.bind(this));
  private subject: Subject | undefined;
  private report: Report | null = null;
  private standing: Standing = { kind: "working" };
  /** A report of the present text has been asked for. */
  private isAwaited = false;
  /** The files that its claims rest on. */
  private claimed: string[] = [];

  constructor(
    private readonly tools: Tools,
    private readonly debug: (launch: object) => Promise<void>,
  ) {
    onPane.listen(() => this.standing.kind === "working" && this.renew());
    const outdate = (path: string): void => {
      if (path !== this.subject?.program && ![...this.rivals, ...this.claimed].includes(path)) return;
      this.stop({ kind: "working" });
      this.work.request();
    };
    tools.library.onEdit.listen(outdate);
    tools.library.onListing.listen(outdate);
    tools.server.onScoreSoFar.listen((path, soFar) => {
      if (path === this.subject?.program && this.isAwaited) this.stand({ kind: "working", soFar }, soFar.score);
    });
  }

  /** The opponents that the visitor has chosen. With none, it is the bundled set. */
  private get rivals(): string[] {
    return this.tools.store.get(KEY)?.split("\n") ?? [];
  }

  follow(subject: Subject | undefined): void {
    if (JSON.stringify(subject) === JSON.stringify(this.subject)) return;
    this.subject = subject;
    this.show(null);
    void this.renew();
  }

  private async renew(): Promise<void> {
    this.stop({ kind: "working" });
    await this.make();
  }

  private stop(standing: Standing): void {
    this.turns.next();
    this.work.cancel();
    this.setConfig(undefined);
    this.isAwaited = false;
    this.stand(standing, standing.kind === "current" && this.report ? tenths(this.report.bench.score) : "");
  }

  private stand(standing: Standing, figure: string): void {
    this.standing = standing;
    this.view.showStanding(standing);
    byId("score-figure", HTMLElement).textContent = figure;
  }

  private get isWatched(): boolean {
    return document.body.dataset.pane === "score";
  }

  private show(report: Report | null): void {
    this.report = report;
    this.view.showReport(report);
  }

  private async make(): Promise<void> {
    const { subject, tools } = this;
    if (!subject || !this.isWatched) return;
    const signal = this.turns.next();
    try {
      // A run of no tests gives the first error, and unlike the diagnostics it is never an edit behind.
      const { error, inputs } = await tools.server.ask("corelab/tests", subject.program, {
        language: "redcode",
        run: [],
      });
      signal.throwIfAborted();
      this.claimed = inputs;
      if (!error) await this.configure(subject, signal);
      this.isAwaited = !error;
      if (!error) this.show(await tools.server.execute("corelab.report", subject.program, signal));
      this.stop(error ? { kind: "failed", reason: error.message, line: error.line } : { kind: "current" });
    } catch (error) {
      if (!isAbort(error) && !signal.aborted) this.stop({ kind: "failed", reason: inWords(error) });
    }
  }

  private async configure({ program, bundled }: Subject, signal: AbortSignal): Promise<void> {
    const { library, server } = this.tools;
    const present = this.rivals.filter((path) => path.startsWith(BUNDLED) || library.text(path) !== undefined);
    const opponents = onThisHill(present, bundled).filter((path) => path !== program);
    if (!isOwn(program) || opponents.length === 0) return;
    const { text } = await server.ask("corelab/configWithOpponents", program, { opponents, folder: WARRIORS });
    signal.throwIfAborted();
    this.setConfig(text);
  }

  /** The server takes the opponents from this file. It lasts for one report, so it never names one that is gone. */
  private setConfig(text: string | undefined): void {
    const { core, server } = this.tools;
    if (text !== undefined) core.files.set(CONFIG, text);
    else if (core.files.get(CONFIG)) core.files.delete(CONFIG);
    else return;
    const changes = [{ uri: uriOf(CONFIG), type: text === undefined ? DELETED : CREATED }];
    server.client.notification("workspace/didChangeWatchedFiles", { changes });
  }

  private async handle(action: ReportAction): Promise<void> {
    switch (action.type) {
      case "retry":
        await this.renew();
        break;
      case "cancel":
        this.stop(cancelled(this.standing));
        break;
      case "goTo":
        showPane("code");
        if (this.subject) this.tools.editors.reveal(this.subject.program, action.line).focus();
        break;
      case "debug":
        await this.debug(action.launch);
        break;
      case "command":
        if (this.subject) await this.obey(action.command, this.subject);
    }
  }

  private async obey(command: ScoreCommand, { program, bundled }: Subject): Promise<void> {
    const { server, library, store } = this.tools;
    switch (command) {
      case "compareWithBaseline": {
        const text = await server.execute("corelab.baselineText", program);
        if (text === null) throw new Error("there is no baseline yet");
        await showChanges(text, library.text(program) ?? "");
        break;
      }
      case "resetBaseline":
        await server.execute("corelab.setBaseline", program);
        await this.renew();
        break;
      case "debugLostRound": {
        const hardest = this.report?.bench.opponents.toSorted((one, other) => other.losses - one.losses)[0];
        if (hardest?.example) await this.debug(hardest.example.launch);
        break;
      }
      case "chooseOpponents": {
        if (!isOwn(program))
          throw new Error("a shared warrior is scored against the bundled set, until you edit a copy");
        const chosen = await pickOpponents(library, {
          title: "Opponents for the score",
          note: "The warrior meets each in a duel. With none ticked, it meets all the bundled ones.",
          offered: [...library.paths(WARRIORS).filter((path) => path !== program), ...bundled.map(({ path }) => path)],
          ticked: onThisHill(this.rivals, bundled),
        });
        if (!chosen) return;
        store.set(KEY, chosen.join("\n") || null);
        await this.renew();
      }
    }
  }
}
