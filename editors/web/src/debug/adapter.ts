import type { DebugProtocol as Dap } from "@vscode/debugprotocol";

import type { Channel, Core } from "../../../core/src/core";
import type { AdapterEvents, Launch } from "../../../core/src/protocol";
import type { Requests } from "../../../ui/src/run/host";

/** Each as its arguments and its response. */
export interface AdapterRequests extends Omit<Requests, "evaluate"> {
  initialize: [Dap.InitializeRequestArguments & { takesOverBreakpoints: true }, unknown];
  launch: [Launch, unknown];
  setExceptionBreakpoints: [Dap.SetExceptionBreakpointsArguments, unknown];
  setBreakpoints: [Dap.SetBreakpointsArguments, Dap.SetBreakpointsResponse["body"]];
  setFunctionBreakpoints: [Dap.SetFunctionBreakpointsArguments, Dap.SetFunctionBreakpointsResponse["body"]];
  configurationDone: [object, unknown];
  stackTrace: [Dap.StackTraceArguments, Dap.StackTraceResponse["body"]];
  continue: [Dap.ContinueArguments, unknown];
  next: [Dap.NextArguments, unknown];
  stepBack: [Dap.StepBackArguments, unknown];
  evaluate: [Dap.EvaluateArguments, Dap.EvaluateResponse["body"]];
}

export type AdapterEvent =
  | { [Name in keyof AdapterEvents]: { event: Name; body: AdapterEvents[Name] } }[keyof AdapterEvents]
  | { event: "breakpoint"; body: Dap.BreakpointEvent["body"] }
  | { event: "stopped"; body: Dap.StoppedEvent["body"] }
  | { event: "output"; body: Dap.OutputEvent["body"] }
  | { event: "terminated" };

/** One conversation with the debug adapter, in a worker of its own. */
export class Adapter {
  private readonly channel: Channel;
  private readonly waiting = new Map<number, { resolve: (body: unknown) => void; reject: (error: Error) => void }>();
  private lastSeq = 0;
  private isClosed = false;

  constructor(core: Core, hear: (event: AdapterEvent) => void) {
    this.channel = core.debugAdapter((message) => {
      if (this.isClosed) return;
      if ("event" in message) hear(message as AdapterEvent);
      else this.settle(message as Dap.Response);
    });
  }

  request<C extends keyof AdapterRequests>(command: C, args: AdapterRequests[C][0]): Promise<AdapterRequests[C][1]> {
    if (this.isClosed) return Promise.reject(ended());
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.lastSeq, { resolve, reject });
      this.channel.send({ seq: this.lastSeq, type: "request", command, arguments: args });
    });
  }

  /** Ends it at once, whatever it is doing. */
  close(): void {
    this.isClosed = true;
    this.channel.close();
    for (const { reject } of this.waiting.values()) reject(ended());
    this.waiting.clear();
  }

  private settle(response: Dap.Response): void {
    const caller = this.waiting.get(response.request_seq);
    this.waiting.delete(response.request_seq);
    if (response.success) caller?.resolve(response.body);
    else caller?.reject(new Error(response.message));
  }
}

function ended(): DOMException {
  return new DOMException("That run has ended.", "AbortError");
}
