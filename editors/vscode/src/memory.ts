import type * as vscode from "vscode";

const KEY = "state";
const LESSONS_KEY = "lessons";
const VERSION = 1;
/** Release 0.1.0 kept the paths of F5's opponents here, as a bare list. */
const EARLIER_KEY = "opponents";

interface State {
  version: number;
  fight: string[];
}

/** By URIs. */
export interface LessonPlaces {
  /** By the lesson's name. */
  files: Record<string, string>;
  /** The lesson that was last shown. */
  last?: string;
}

/** What the extension remembers of a workspace. */
export class Memory {
  constructor(private readonly memento: vscode.Memento) {}

  /** The paths of the opponents that F5 fights. Undefined until the user has chosen. */
  get fight(): string[] | undefined {
    const state = this.memento.get<State>(KEY);
    return state?.version === VERSION ? state.fight : undefined;
  }

  async setFight(fight: string[]): Promise<void> {
    await this.memento.update(KEY, { version: VERSION, fight } satisfies State);
  }

  get lessons(): LessonPlaces {
    const places = this.memento.get<LessonPlaces & { version: number }>(LESSONS_KEY);
    return places?.version === VERSION ? places : { files: {} };
  }

  async setLessons(places: LessonPlaces): Promise<void> {
    await this.memento.update(LESSONS_KEY, { ...places, version: VERSION });
  }

  /** Those that have yet to be written to a corelab.toml. */
  get earlierOpponents(): string[] {
    return this.memento.get<string[]>(EARLIER_KEY, []);
  }

  async setEarlierOpponents(files: string[]): Promise<void> {
    await this.memento.update(EARLIER_KEY, files.length > 0 ? files : undefined);
  }
}
