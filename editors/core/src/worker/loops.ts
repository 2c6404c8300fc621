// What the binary's `lsp` and `dap` commands do with threads, done with timers.

import { DebugAdapter, LanguageServer } from "corelab-wasm";

import type { ForServer } from "../wire";
import { output } from "./outbox";

/** A timer takes some milliseconds however short it is, so a running machine gets several batches for each. */
const TURN_MS = 20;

class Alarm {
  private timer: ReturnType<typeof setTimeout> | undefined;

  set(wait: number | undefined, ring: () => void): void {
    clearTimeout(this.timer);
    if (wait !== undefined) this.timer = setTimeout(ring, Math.ceil(wait));
  }
}

export class ServerLoop {
  private readonly server = LanguageServer.start();
  private readonly alarm = new Alarm();

  receive(input: ForServer): void {
    if (input.kind === "lsp") this.server.receive(input.message);
    else this.server.handleEvent(input.task, input.text);
    this.flush();
  }

  private flush(): void {
    output(this.server.takeOutput());
    this.alarm.set(this.server.timeUntilWork(), () => {
      this.server.work();
      this.flush();
    });
  }
}

export class AdapterLoop {
  private readonly adapter = DebugAdapter.start();
  private readonly alarm = new Alarm();

  receive(message: string): void {
    this.adapter.receive(message);
    this.work(0);
  }

  private work(milliseconds: number): void {
    const end = performance.now() + milliseconds;
    do {
      const text = this.adapter.work();
      if (text !== "[]") output(text);
    } while (this.adapter.timeUntilWork() === 0 && performance.now() < end);
    this.alarm.set(this.adapter.timeUntilWork(), () => {
      this.work(TURN_MS);
    });
  }
}
