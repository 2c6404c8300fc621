import type * as vscode from "vscode";

import type { AdapterRequests } from "../../core/src/protocol";

export async function askAdapter<Command extends keyof AdapterRequests>(
  session: vscode.DebugSession,
  command: Command,
  args: AdapterRequests[Command][0],
): Promise<AdapterRequests[Command][1]> {
  return (await session.customRequest(command, args)) as AdapterRequests[Command][1];
}
