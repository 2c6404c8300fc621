import { type Channel, Instance, type World } from "./instance";

interface Message {
  seq?: number;
  type?: string;
  command?: string;
  request_seq?: number;
}

/** One debug session in a worker of its own. A fault ends the session in good order, since its run is lost. */
export class DebugAdapter implements Channel {
  private readonly instance: Instance;
  /** The commands, by their sequence numbers. */
  private readonly unanswered = new Map<number | undefined, string | undefined>();
  private lastSeq = 0;
  private fault: string | undefined;

  constructor(
    world: World,
    private readonly receive: (message: object) => void,
  ) {
    this.instance = new Instance(world, {
      output: (text) => {
        for (const message of JSON.parse(text) as Message[]) this.deliver(message);
      },
      fault: (message) => {
        this.fault = message;
        this.tell({ type: "event", event: "output", body: { category: "important", output: `${message}\n` } });
        // It comes first, so that a client can give up the requests that it has open.
        this.tell({ type: "event", event: "terminated" });
        this.refuseAll(message);
      },
    });
  }

  send(message: Message): void {
    if (message.type === "request") this.unanswered.set(message.seq, message.command);
    const { fault } = this;
    if (fault === undefined) this.instance.post({ kind: "dap", message: JSON.stringify(message) });
    else queueMicrotask(this.refuseAll.bind(this, fault));
  }

  close(): void {
    this.instance.end();
  }

  private deliver(message: Message): void {
    this.lastSeq = message.seq ?? this.lastSeq;
    if (message.type === "response") this.unanswered.delete(message.request_seq);
    this.receive(message);
  }

  private tell(message: object): void {
    this.deliver({ ...message, seq: this.lastSeq + 1 });
  }

  private refuseAll(message: string): void {
    for (const [request_seq, command] of this.unanswered) {
      const outcome = command === "disconnect" ? { success: true } : { success: false, message };
      this.tell({ type: "response", request_seq, command, ...outcome });
    }
  }
}
