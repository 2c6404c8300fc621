import { Conversation, type Message } from "./conversation";
import { type Channel, Instance, type World } from "./instance";
import type { Runners } from "./runners";
import type { Collected, Look } from "./wire";

/** After a second fault within this time, the text itself is likely to be the cause. */
const CALM_MS = 5000;
const FILES_CHANGED = { jsonrpc: "2.0", method: "workspace/didChangeWatchedFiles", params: { changes: [] } };

/** The server in a worker of its own, with its errands among the runners. It outlives a fault in any of them. */
export class LanguageServer implements Channel {
  private readonly conversation = new Conversation();
  private readonly errands = new Map<number, AbortController>();
  private instance: Instance | undefined;
  private lastFault = { time: -Infinity, message: "" };
  private readonly held: Message[] = [];
  private fetches = 0;
  private isClosed = false;

  constructor(
    private readonly world: World,
    private readonly runners: Runners,
    private readonly receive: (message: object) => void,
  ) {
    this.start();
  }

  send(message: Message): void {
    if (this.isClosed) return;
    this.conversation.fromClient(message);
    if (this.instance) this.instance.post({ kind: "lsp", message: JSON.stringify(message) });
    // A server that keeps breaking is tried again when a text changes, and is given that change with the rest.
    else if (message.method?.startsWith("textDocument/did")) this.start();
    else if (message.id !== undefined && message.method) this.payDebts();
  }

  close(): void {
    this.isClosed = true;
    this.stop();
  }

  private start(): void {
    const instance = new Instance(this.world, {
      output: (text, looks) => {
        this.follow(instance, JSON.parse(text) as Collected<Message>, looks);
      },
      fault: (message) => {
        const isRare = performance.now() - this.lastFault.time > CALM_MS;
        this.lastFault = { time: performance.now(), message };
        this.stop();
        this.payDebts();
        if (isRare && !this.isClosed && !this.instance) this.start();
      },
    });
    this.instance = instance;
    for (const message of this.conversation.recapitulation()) {
      instance.post({ kind: "lsp", message: JSON.stringify(message) });
    }
  }

  private stop(): void {
    this.instance?.end();
    this.instance = undefined;
    for (const errand of this.errands.values()) errand.abort();
    this.errands.clear();
    this.held.length = 0;
  }

  private payDebts(): void {
    this.deliver(this.conversation.debts(this.lastFault.message));
  }

  private deliver(messages: Message[]): void {
    for (const message of messages.filter((message) => this.conversation.fromServer(message))) this.receive(message);
  }

  private follow(instance: Instance, { messages, orders, cancelled }: Collected<Message>, looks: Look[]): void {
    for (const id of cancelled) this.errands.get(id)?.abort();
    for (const order of orders.filter(({ id }) => !cancelled.includes(id))) void this.fill(instance, order);
    this.held.push(...messages);
    if (looks.length > 0 && this.world.fetch) void this.fetch(this.world.fetch(looks));
    if (this.fetches === 0) this.deliver(this.held.splice(0));
  }

  /** What was said without some files waits for them, and then goes out together with its correction. */
  private async fetch(fetched: Promise<void>): Promise<void> {
    this.fetches++;
    await fetched;
    this.fetches--;
    this.instance?.post({ kind: "lsp", message: JSON.stringify(FILES_CHANGED) });
  }

  private async fill(instance: Instance, { id, text, lane }: Collected<Message>["orders"][number]): Promise<void> {
    const errand = new AbortController();
    this.errands.set(id, errand);
    const interim = (text: string): void => {
      instance.post({ kind: "interim", id, text });
    };
    const receipt = await this.runners
      .run({ kind: "order", text }, { lane, interim, signal: errand.signal })
      .catch(() => undefined);
    if (this.errands.get(id) === errand) this.errands.delete(id);
    instance.post({ kind: "settle", id, receipt });
  }
}
