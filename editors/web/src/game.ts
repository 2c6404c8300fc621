import type { Core } from "../../core/src/core";
import type { Launch } from "../../core/src/protocol";
import type { Run } from "./debug/run";
import type { Editors } from "./editor/editors";
import type { Library } from "./library";
import type { Server } from "./server";
import type { Store } from "./storage";

/** What all games are played with. */
export interface Tools {
  core: Core;
  store: Store;
  library: Library;
  server: Server;
  editors: Editors;
  run: Run;
}

/** The course, Core War or Dunk. One of them at a time has the editor and the run. */
export interface Game {
  readonly name: "learn" | "war" | "dunk";
  /** Takes over the page, with one of its files, or else where it was left. */
  enter(program?: string): Promise<void>;
  leave(): void;
  /** Whether the run rests on this file. */
  uses(path: string): boolean;
  /** Once typing has paused. */
  followEdit(): Promise<void>;
  /** A file has come or gone, perhaps in another tab. */
  followListing(path: string): Promise<void>;
  /** Opens a moment that the server has named, by its launch fields. */
  debug(fields: Launch): Promise<void>;
}
