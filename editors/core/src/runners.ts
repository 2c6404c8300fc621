import { Instance, type World } from "./instance";
import type { Job, Priority, Look } from "./wire";

const MOST_RUNNING: Record<Priority, number> = { urgent: 2, asked: 3, background: 2, search: 2 };
const MOST_IDLE = 2;
/** Most cancelled jobs end by themselves sooner than a new worker would start. */
const GRACE_MS = 100;
const STOPPED = "corelab has stopped";

export interface Terms {
  priority: Priority;
  signal?: AbortSignal;
  event?: (text: string, looks: Look[]) => void;
}

interface Result {
  text: string;
  looks: Look[];
}

interface Assignment extends Terms {
  job: Job;
  resolve: (result: Result) => void;
  reject: (reason: Error) => void;
}

/**
 * Workers for slow jobs. With no memory shared between threads, nothing can tell a busy worker to stop, so cancelling
 * a job ends its worker.
 */
export class Runners {
  private waiting: Assignment[] = [];
  private readonly running = new Map<Assignment, Instance>();
  private readonly idle = new Set<Instance>();
  private isDisposed = false;

  constructor(private readonly world: World) {}

  async run(job: Job, terms: Terms): Promise<string> {
    const { fetch } = this.world;
    if (!fetch) return (await this.attempt(job, terms)).text;
    for (;;) {
      const text = await this.attemptFetching(job, terms, fetch);
      if (text !== undefined) return text;
    }
  }

  /** Gives up as soon as it turns out that the job lacked a file. */
  private async attemptFetching(
    job: Job,
    terms: Terms,
    fetch: (looks: Look[]) => Promise<void>,
  ): Promise<string | undefined> {
    const { files } = this.world;
    const [revision, seen, unsound] = [files.revision, [] as Look[], new AbortController()];
    let lastCheck = Promise.resolve();
    const check = (looks: Look[]): Promise<void> =>
      (lastCheck = lastCheck.then(async () => {
        for (const look of looks) seen.push(look);
        await fetch(looks);
        if (files.haveChanged(seen, revision)) unsound.abort();
      }));
    const event = (text: string, looks: Look[]): void =>
      void check(looks).then(() => {
        if (!unsound.signal.aborted) terms.event?.(text, looks);
      });
    const signal = AbortSignal.any([unsound.signal, ...(terms.signal ? [terms.signal] : [])]);
    try {
      const { text, looks } = await this.attempt(job, { ...terms, event, signal });
      await check(looks);
      return unsound.signal.aborted ? undefined : text;
    } catch (error) {
      if (unsound.signal.aborted) return undefined;
      throw error;
    }
  }

  private attempt(job: Job, terms: Terms): Promise<Result> {
    let cancel = (): void => undefined;
    const result = new Promise<Result>((resolve, reject) => {
      terms.signal?.throwIfAborted();
      if (this.isDisposed) throw new Error(STOPPED);
      const assignment = { ...terms, job, resolve, reject };
      cancel = () => {
        reject(terms.signal?.reason as Error);
        this.cancel(assignment);
      };
      terms.signal?.addEventListener("abort", cancel);
      this.waiting.push(assignment);
      this.startWhatCan();
    });
    return result.finally(() => terms.signal?.removeEventListener("abort", cancel));
  }

  dispose(): void {
    this.isDisposed = true;
    for (const { reject } of [...this.waiting.splice(0), ...this.running.keys()]) reject(new Error(STOPPED));
    for (const instance of [...this.idle, ...this.running.values()]) instance.end();
    this.running.clear();
    this.idle.clear();
  }

  private cancel(assignment: Assignment): void {
    this.waiting = this.waiting.filter((other) => other !== assignment);
    setTimeout(() => {
      this.running.get(assignment)?.end();
      this.release(assignment);
    }, GRACE_MS);
  }

  private release(assignment: Assignment): void {
    if (this.running.delete(assignment)) this.startWhatCan();
  }

  private startWhatCan(): void {
    this.waiting = this.waiting.filter((assignment) => {
      const alike = [...this.running.keys()].filter(({ priority }) => priority === assignment.priority);
      const mustWait = alike.length >= MOST_RUNNING[assignment.priority];
      if (!mustWait) this.start(assignment);
      return mustWait;
    });
  }

  private start(assignment: Assignment): void {
    const listener = {
      event: assignment.event,
      output: (text: string, looks: Look[]): void => {
        if (this.idle.size < MOST_IDLE) this.idle.add(instance);
        else instance.end();
        assignment.resolve({ text, looks });
        this.release(assignment);
      },
      fault: (message: string): void => {
        this.idle.delete(instance);
        assignment.reject(new Error(message));
        this.release(assignment);
      },
    };
    const [instance = new Instance(this.world, listener)] = this.idle;
    this.idle.delete(instance);
    instance.listener = listener;
    this.running.set(assignment, instance);
    instance.post(assignment.job);
  }
}
