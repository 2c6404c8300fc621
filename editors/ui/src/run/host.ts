// What the view of a run needs from the page or the editor that shows it.

import type { AdapterRequests, Place, StoryPoint, View } from "../../../core/src/protocol";

export interface RunHost {
  /** Asks the debug adapter. The view shows the message of a failure. */
  request<C extends keyof Requests>(command: C, args: Requests[C][0]): Promise<Requests[C][1]>;
  openSource(place: Place): void;
  /** The user has chosen it, in steps a second. */
  rememberSpeed(speed: number): void;
  /** Plays a run that has ended again. */
  replay(): void;
}

/** A host's `request`, which gives nothing once its failure has been shown. */
export type Ask = <C extends keyof Requests>(command: C, args: Requests[C][0]) => Promise<Requests[C][1] | undefined>;

/** The requests that the view may send to the adapter, each as its arguments and its response. */
export interface Requests extends AdapterRequests {
  evaluate: [{ expression: string; context: "repl" }, unknown];
  pause: [{ threadId: number }, unknown];
  stackTrace: [{ threadId: number; levels?: number }, { stackFrames: { id: number; name: string }[] }];
  scopes: [{ frameId: number }, { scopes: { variablesReference: number }[] }];
  variables: [{ variablesReference: number }, { variables: { name: string; value: string }[] }];
}

export type CoreView = View & { kind: "core" };

export interface Shown {
  view: View;
  /** Tells one debug session from the next. */
  session: string;
  /** False once the session has ended, when only its last picture is left. */
  live: boolean;
  /** The user asked to watch, and the run has yet to be started. */
  autoplay: boolean;
  /** The speed that the user last chose for this kind of view. */
  speed: number | undefined;
  /** What `why` last told of this run. */
  story: StoryPoint[];
}
