import * as vscode from "vscode";

import { trackSelectedClaims } from "./claim-comments";
import { Debugger } from "./debugger";
import { playLevel, showHint } from "./dunk-play";
import { type BinarySearch, Engines } from "./engine";
import { FightStatus } from "./fight-status";
import { GlossaryPanel } from "./glossary-panel";
import { chooseHill } from "./hill";
import { History } from "./history";
import { currentWarrior } from "./languages";
import type { LaunchFields } from "./launch-fields";
import { LessonFiles } from "./lesson-files";
import { LessonPanel } from "./lesson-panel";
import { Memory } from "./memory";
import { showError } from "./messages";
import { ModuleEngine, type Spawner } from "./module/engine";
import { isFile, pathOf } from "./naming";
import { Opponents } from "./opponents";
import { OutcomeColours } from "./outcome-colours";
import { pinClaims } from "./pin";
import { ReloadOnSave } from "./reload";
import { ReportPanel } from "./report-panel";
import { showScoreActions } from "./score-actions";
import { provideCodeLenses } from "./score-lens";
import { Server } from "./server";
import { shareBattle } from "./share";
import { showStatus } from "./status-bar";
import { Statuses } from "./statuses";
import { TestExplorer } from "./test-explorer";
import { ViewPanel } from "./view-panel";
import { pageOf } from "./webview-page";

/** What differs between a desktop and a browser. */
interface Platform {
  findBinary: BinarySearch;
  spawner: Spawner;
}

type Command = (argument?: vscode.Uri | LaunchFields) => unknown;

let runningServer: Server | undefined;

export async function start(context: vscode.ExtensionContext, { findBinary, spawner }: Platform): Promise<void> {
  const output = vscode.window.createOutputChannel("corelab", { log: true });
  const module = new ModuleEngine(context, spawner, output);
  const engines = new Engines(findBinary, module);
  await engines.choose();
  const colours = new OutcomeColours();
  const server = new Server(engines, output, { provideCodeLenses, provideInlayHints: colours.provideInlayHints });
  const memory = new Memory(context.workspaceState);
  const opponents = new Opponents(server, memory);
  const statuses = new Statuses(server);
  const history = new History(server);
  const debug = new Debugger(engines, opponents);
  // Before the view, which takes the pictures out of the adapter's messages.
  context.subscriptions.push(new ReloadOnSave());
  const view = new ViewPanel(pageOf(context.extensionUri, "view"), debug);
  const report = new ReportPanel(pageOf(context.extensionUri, "report"), server, debug);
  const glossary = new GlossaryPanel(pageOf(context.extensionUri, "glossary"), server);
  const course = new LessonPanel(
    pageOf(context.extensionUri, "lesson"),
    server,
    new LessonFiles(server, memory),
    debug,
  );

  const commands: Record<string, Command> = {
    learn: () => course.learn(),
    watch: (argument) => debug.start({ ...launchFields(argument), stopOnEntry: true, __autoplay: true }),
    startDebugging: (argument) => debug.start({ stopOnEntry: true, ...launchFields(argument) }),
    showView: view.open.bind(view),
    debugFromView: view.startDebugging.bind(view),
    chooseOpponents: () => opponents.choose(currentWarrior()),
    chooseFight: () => opponents.chooseFight(currentWarrior()),
    chooseHill: () => chooseHill(server, currentWarrior()),
    showReport: async (file) => {
      report.open(await warriorAt(file));
    },
    improveWarrior: async (file) => server.execute("corelab.improve", (await warriorAt(file)).uri, {}),
    showWorth: async (file) => server.execute("corelab.measureLines", (await warriorAt(file)).uri, {}),
    showGlossary: (name) => glossary.open(name),
    showHistory: async (file) => history.show(await warriorAt(file)),
    pinClaims: () => pinClaims(server, currentWarrior()),
    showScoreActions: () => showScoreActions(statuses.of(currentWarrior())),
    compareWithBaseline: () => history.compareWithBaseline(currentWarrior()),
    resetBaseline: () => history.resetBaseline(currentWarrior()),
    debugLostRound: () => debug.start({ ...launchFields(currentWarrior().uri), round: "lost", stopOnEntry: true }),
    playLevel: () => playLevel(server),
    showHint: () => showHint(server),
    share: () => shareBattle(server, debug),
    restartServer: () => server.restart(),
  };

  context.subscriptions.push(
    module,
    statuses,
    showStatus(statuses),
    new FightStatus(statuses, opponents),
    colours,
    history,
    debug,
    view,
    report,
    course,
    trackSelectedClaims(),
    new TestExplorer(server, debug),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`corelab.${name}`, politely(run))),
    vscode.workspace.onDidChangeConfiguration((change) => server.followSettings(change)),
    // The binary cannot read a virtual folder, and the module must learn its scheme.
    vscode.workspace.onDidChangeWorkspaceFolders(
      ({ added }) => added.every(({ uri }) => uri.scheme === "file") || server.restart(),
    ),
  );
  runningServer = server;
  void server.start();
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}

/** VS Code would show a refusal, such as "Open a Redcode file first", in a dialog that looks like a crash. */
function politely(run: Command): Command {
  return async (argument) => {
    try {
      return await run(argument);
    } catch (error) {
      showError(error);
      return undefined;
    }
  };
}

/** A lens passes launch fields, an editor's button its file, and the command palette nothing. */
function launchFields(argument?: vscode.Uri | LaunchFields): LaunchFields | undefined {
  if (!(argument instanceof vscode.Uri)) return argument;
  return isFile(argument) ? { program: pathOf(argument) } : undefined;
}

/** A lens passes its file. */
async function warriorAt(argument?: vscode.Uri | LaunchFields): Promise<vscode.TextDocument> {
  return argument instanceof vscode.Uri ? vscode.workspace.openTextDocument(argument) : currentWarrior();
}
