import * as vscode from "vscode";

import type { View } from "../../core/src/protocol";
import { askAdapter } from "./ask-adapter";
import { followMovesWithBreakpoints, takeOverBreakpoints } from "./breakpoint-list";
import { FreshDisassembly, redcodeListings } from "./disassembly";
import type { Engines } from "./engine";
import { provideEvaluatableExpression } from "./hover-expression";
import { KeepFocus } from "./keep-focus";
import { currentProgram, LANGUAGES } from "./languages";
import { LastRun } from "./last-run";
import { explainFailedLaunch } from "./launch-errors";
import { DEBUG_TYPE, type LaunchFields } from "./launch-fields";
import { isFile, path, pathOf, uriOf } from "./naming";
import type { Opponents } from "./opponents";
import { SoleSession } from "./sole-session";
import { addUnsavedTexts } from "./unsaved";

/** Starts debug sessions, with or without a launch.json. */
export class Debugger implements vscode.Disposable {
  private readonly sole = new SoleSession(DEBUG_TYPE);
  private readonly last = new LastRun();
  private readonly registrations: vscode.Disposable;

  constructor(
    engines: Engines,
    private readonly opponents: Opponents,
  ) {
    const keepFocus = new KeepFocus();
    const trackers: ((session: vscode.DebugSession) => vscode.DebugAdapterTracker)[] = [
      (session) => ({ onWillReceiveMessage: addUnsavedTexts.bind(undefined, session) }),
      (session) => keepFocus.track(session),
      explainFailedLaunch,
      () => new FreshDisassembly(),
      () => redcodeListings,
      () => takeOverBreakpoints,
    ];
    this.registrations = vscode.Disposable.from(
      this.sole,
      this.last,
      keepFocus,
      followMovesWithBreakpoints(),
      vscode.debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
        createDebugAdapterDescriptor: (session) => engines.current.debugAdapter(session),
      }),
      vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
        // F5 with no launch.json sends a configuration without even a request.
        resolveDebugConfiguration: (_folder, configuration) =>
          configuration.request
            ? configuration
            : this.complete({ program: this.last.programBehindView, ...(configuration as LaunchFields) }),
      }),
      ...trackers.map((createDebugAdapterTracker) =>
        vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, { createDebugAdapterTracker }),
      ),
      vscode.languages.registerEvaluatableExpressionProvider("redcode", { provideEvaluatableExpression }),
      vscode.languages.registerInlineValuesProvider([...LANGUAGES], { provideInlineValues }),
    );
  }

  /** Debugs `fields.program`, or else the program in view, in place of any session of ours. */
  async start(fields: LaunchFields, options?: vscode.DebugSessionOptions): Promise<boolean> {
    const configuration = await this.complete(fields);
    if (!configuration) return false;
    if (fields.opponents?.length) this.opponents.fightOn(configuration.program, fields.opponents);
    const folder = vscode.workspace.getWorkspaceFolder(uriOf(configuration.program));
    return this.sole.start(folder, configuration, options);
  }

  /** Debugs a document, stopped at the moment that the fields name, or else at its start. */
  async startOn(uri: vscode.Uri, fields: LaunchFields): Promise<boolean> {
    // A text without a path is debugged as the program in view.
    if (!isFile(uri)) await vscode.window.showTextDocument(uri);
    return this.start({ ...fields, program: isFile(uri) ? pathOf(uri) : undefined, stopOnEntry: true });
  }

  /** Plays an earlier session's round again, from its start. `view` is its last picture. */
  replay({ workspaceFolder, configuration }: vscode.DebugSession, { settled, threads }: View): Promise<boolean> {
    const start = { stopAt: undefined, stopAtStep: undefined, stopAtCause: undefined, stopOnEntry: true };
    const again = { program: threads[0]?.path, settled, noDebug: false, __autoplay: true };
    return this.sole.start(workspaceFolder, { ...configuration, ...start, ...again });
  }

  /** The round that F5 would start. */
  async fightOf(warrior: vscode.TextDocument): Promise<LaunchFields & { opponents: string[] }> {
    const opponents = await this.opponents.fightOf(warrior);
    return { opponents, settled: this.last.settledFor(pathOf(warrior.uri), opponents) };
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private async complete(fields: LaunchFields): Promise<(vscode.DebugConfiguration & { program: string }) | undefined> {
    const document = fields.program ? await vscode.workspace.openTextDocument(uriOf(fields.program)) : currentProgram();
    if (!document) throw new Error("Open a Redcode, Dunk or puzzle file to debug.");
    // A launch needs a path, so this asks for a name if the file has none yet.
    const saved = document.isUntitled ? await vscode.workspace.save(document.uri) : document.uri;
    if (!saved) return undefined;
    const language = LANGUAGES.find((id) => id === document.languageId);
    // A lost round has its own opponent, and a claim, a scan or a self-hit is of the warrior alone.
    const isMoment = (fields.stopAt ?? fields.scan ?? fields.test) !== undefined;
    const takesFight = language === "redcode" && !fields.opponents && fields.round !== "lost" && !isMoment;
    const fight = takesFight ? await this.fightOf(await vscode.workspace.openTextDocument(saved)) : undefined;
    return {
      type: DEBUG_TYPE,
      request: "launch",
      name: path.basename(pathOf(saved)),
      language,
      ...fight,
      __isImplicit: true,
      task: language === "dunk" ? "failing" : undefined,
      // The view says what happened, and the console would take a third of its height.
      internalConsoleOptions: "neverOpen",
      ...fields,
      program: pathOf(saved),
    };
  }
}

async function provideInlineValues(document: vscode.TextDocument): Promise<vscode.InlineValue[]> {
  const session = vscode.debug.activeDebugSession;
  if (session?.type !== DEBUG_TYPE || !isFile(document.uri)) return [];
  const { values } = await askAdapter(session, "corelab/inlineValues", { path: pathOf(document.uri) });
  return values
    .filter(({ line }) => line <= document.lineCount)
    .map(({ line, text }) => new vscode.InlineValueText(document.lineAt(line - 1).range, text));
}
