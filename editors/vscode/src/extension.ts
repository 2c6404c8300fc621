import * as vscode from "vscode";

import { Binary } from "./binary";
import { Debugger, type LaunchFields } from "./debugger";
import { DunkTasks } from "./dunk-tasks";
import { chooseHill } from "./hill";
import { currentProgram } from "./languages";
import { Opponents } from "./opponents";
import { Server } from "./server";
import { StatusBar } from "./status-bar";
import { ViewPanel } from "./view-panel";

let runningServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const binary = new Binary(context.extensionPath);
  const server = new Server(binary);
  const opponents = new Opponents(context.workspaceState);
  const statusBar = new StatusBar(server, opponents);
  const debug = new Debugger(binary, opponents);
  const view = new ViewPanel(context.extensionUri);

  const commands: Record<string, (argument?: vscode.Uri | LaunchFields) => unknown> = {
    watch: (argument) => debug.start({ ...launchFields(argument), stopOnEntry: true, __autoplay: true }),
    startDebugging: (argument) => debug.start({ stopOnEntry: true, ...launchFields(argument) }),
    showView: view.open.bind(view),
    chooseOpponents: () => opponents.choose(),
    chooseHill: () => {
      const warrior = currentProgram();
      return warrior?.languageId === "redcode" && chooseHill(binary, warrior, statusBar.targetOf(warrior));
    },
    restartServer: () => server.restart(),
  };

  context.subscriptions.push(
    statusBar,
    debug,
    view,
    new DunkTasks(binary, debug),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`corelab.${name}`, run)),
    vscode.workspace.onDidChangeConfiguration((change) => server.followSettings(change)),
  );
  runningServer = server;
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}

/** A lens passes launch fields, an editor's button its file, and the command palette nothing. */
function launchFields(argument?: vscode.Uri | LaunchFields): LaunchFields | undefined {
  if (!(argument instanceof vscode.Uri)) return argument;
  return argument.scheme === "file" ? { program: argument.fsPath } : undefined;
}
