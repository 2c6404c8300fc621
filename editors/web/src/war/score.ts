import type { Launch, Report } from "../../../core/src/protocol";
import type { ReportAction, ScoreCommand, Standing } from "../../../ui/src/report/host";
import { LiveReport } from "../../../ui/src/report/live";
import { mount } from "../../../ui/src/report/view";
import { tenths } from "../../../ui/src/wording";
import type { Tools } from "../game";
import { inWords } from "../notices";
import { byId, onPane, onPress, showPane } from "../page";
import { isOwn, WARRIORS } from "../paths";
import { Adviser } from "./advice";
import { showHistory } from "./history";
import { drawLineup, lineUp, type Subject, without } from "./lineup";
import { onThisHill } from "./match";
import { pickOpponents } from "./opponents-dialog";
import { RIVALS_KEY, storedRivals, storeRivals } from "./rivals";

/** Each key press is a save, so a rough score should follow it at once. */
const SETTLING_MS = 40;

/** The warrior's score and profile: the host of the report's view. It is only worked out while it is in view. */
export class Score {
  private readonly view = mount(byId("report", HTMLElement), { act: (action) => void this.handle(action) });
  private readonly live = new LiveReport({
    make: this.make.bind(this),
    describe: inWords,
    onReport: this.view.showReport.bind(this.view),
    onStanding: this.stand.bind(this),
  });
  private subject: Subject | undefined;
  readonly adviser: Adviser;

  constructor(
    private readonly tools: Tools,
    private readonly debug: (launch: Launch) => Promise<void>,
  ) {
    const { library, server, store } = tools;
    this.adviser = new Adviser(tools, this.view);
    onPress("improve", () => this.adviser.obey({ command: "corelab.improve" }));
    onPress("use-bundled", this.choose.bind(this, []));
    onPane.listen(this.followPane.bind(this));
    server.onScoreSoFar.listen(this.live.hearSoFar.bind(this.live));
    server.onReportIsOld.listen((notice) => {
      this.live.hearOld(notice, SETTLING_MS);
    });
    library.onEdit.listen((path) => {
      // The server does not follow a rival that was left out.
      if (path === this.subject?.program || this.rivals.includes(path)) this.live.renew(SETTLING_MS);
      else if (this.subject) server.tellOfChanges();
    });
    library.onListing.listen((path) => {
      if (this.rivals.includes(path)) this.live.renew(SETTLING_MS);
      else if (this.subject) server.tellOfChanges();
    });
    library.onRename.listen((from, to) => {
      if (!this.rivals.includes(from)) return;
      this.choose(this.rivals.map((path) => (path === from ? to : path)));
    });
    store.onChange.listen((key) => {
      if (key === RIVALS_KEY) this.live.renew(SETTLING_MS);
    });
  }

  private get rivals(): string[] {
    return storedRivals(this.tools.store);
  }

  private choose(rivals: string[]): void {
    storeRivals(this.tools.store, rivals);
    this.live.renew();
  }

  addRivals(paths: string[]): void {
    this.choose([...this.rivals, ...paths]);
  }

  follow(subject: Subject | undefined): void {
    if (JSON.stringify(subject) === JSON.stringify(this.subject)) return;
    this.subject = subject;
    this.adviser.follow(subject);
    this.view.showReport((this.live.report = null));
    this.followPane();
    this.live.renew();
  }

  private followPane(): void {
    this.live.setWatched(this.subject !== undefined && document.body.dataset.pane === "score");
  }

  private stand(standing: Standing): void {
    const { report } = this.live;
    this.view.showStanding(standing);
    const soFar = standing.kind === "working" ? standing.soFar?.score : undefined;
    byId("score-figure", HTMLElement).textContent =
      standing.kind === "current" && report ? tenths(report.bench.score) : (soFar ?? "");
  }

  private async make(id: number, signal: AbortSignal): Promise<Report> {
    const { tools, subject } = this;
    if (!subject) throw new Error("there is no warrior to score");
    const lineup = await lineUp(tools, subject);
    signal.throwIfAborted();
    drawLineup(lineup, subject);
    const opponents = lineup.opponents.length > 0 ? lineup.opponents : undefined;
    const report = await tools.server.execute("corelab.report", subject.program, { id, opponents }, signal);
    if (report.bench.left_out.length > 0) drawLineup(without(lineup, report.bench.left_out), subject);
    return report;
  }

  async handle(action: ReportAction): Promise<void> {
    switch (action.type) {
      case "retry":
        this.live.renew();
        break;
      case "cancel":
        this.live.cancel();
        break;
      case "goTo":
        showPane("code");
        if (this.subject) this.tools.editors.reveal(this.subject.program, action.line).focus();
        break;
      case "debug":
        await this.debug(action.launch);
        break;
      case "advice":
        await this.adviser.obey(action);
        break;
      case "command":
        if (this.subject) await this.obey(action.command, this.subject);
    }
  }

  private async obey(command: ScoreCommand, { program, bundled }: Subject): Promise<void> {
    const { server, library } = this.tools;
    switch (command) {
      case "compareWithBaseline":
      case "showHistory":
        if (await showHistory(this.tools, program, command === "compareWithBaseline")) this.live.renew();
        break;
      case "resetBaseline":
        await server.execute("corelab.setBaseline", program);
        this.live.renew();
        break;
      case "debugLostRound": {
        const hardest = this.live.report?.bench.opponents.toSorted((one, other) => other.losses - one.losses)[0];
        if (hardest?.example) await this.debug(hardest.example.launch);
        break;
      }
      case "chooseOpponents": {
        if (!isOwn(program)) throw new Error("to choose opponents for a shared warrior, first choose Edit a copy");
        const chosen = await pickOpponents(library, {
          title: "Opponents for the score",
          note: "Your warrior fights each one that you tick, one at a time. If you tick none, it fights all that come with corelab.",
          offered: [...library.paths(WARRIORS).filter((path) => path !== program), ...bundled.map(({ path }) => path)],
          ticked: onThisHill(this.rivals, bundled),
        });
        if (chosen) this.choose(chosen);
      }
    }
  }
}
