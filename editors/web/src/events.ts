export class Emitter<Values extends unknown[] = []> {
  private readonly listeners: ((...values: Values) => unknown)[] = [];

  listen(listener: (...values: Values) => unknown): void {
    this.listeners.push(listener);
  }

  emit(...values: Values): void {
    for (const listener of this.listeners) listener(...values);
  }
}

/** Runs a task once its requests have stopped coming for a while. */
export class Delayed {
  private timer: number | undefined;

  constructor(
    private readonly delayMs: number,
    private readonly task: () => unknown,
  ) {}

  request(): void {
    this.cancel();
    this.timer = setTimeout(() => void this.flush(), this.delayMs);
  }

  /** Runs it now, if it is waiting. */
  async flush(): Promise<void> {
    if (this.timer === undefined) return;
    this.cancel();
    await this.task();
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}

/** Gives out turns, of which only the last is current, so that a slow answer cannot replace a newer one. */
export class Turns {
  private controller = new AbortController();

  next(): AbortSignal {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}

/** Work that was given up for newer work, which nobody needs to hear of. */
export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}
