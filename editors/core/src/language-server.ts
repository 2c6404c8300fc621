import { Conversation, type Message } from "./conversation";
import { type Channel, Instance, type World } from "./instance";
import type { Runners } from "./runners";
import type { Outgoing, Look } from "./wire";

/** After a second fault within this time, the text itself is likely to be the cause. */
const CALM_MS = 5000;
const FILES_CHANGED = { jsonrpc: "2.0", method: "workspace/didChangeWatchedFiles", params: { changes: [] } };

/** The server in a worker of its own, with its tasks among the runners. It outlives a fault in any of them. */
export class LanguageServer implements Channel {
  private readonly conversation = new Conversation();
  private readonly tasks = new Map<number, AbortController>();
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
        this.follow(instance, JSON.parse(text) as Outgoing<Message>, looks);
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
    for (const task of this.tasks.values()) task.abort();
    this.tasks.clear();
    this.held.length = 0;
  }

  private payDebts(): void {
    this.deliver(this.conversation.debts(this.lastFault.message));
  }

  private deliver(messages: Message[]): void {
    for (const message of messages.filter((message) => this.conversation.fromServer(message))) this.receive(message);
  }

  private follow(instance: Instance, { messages, tasks, cancelled }: Outgoing<Message>, looks: Look[]): void {
    for (const id of cancelled) this.tasks.get(id)?.abort();
    for (const task of tasks.filter(({ id }) => !cancelled.includes(id))) void this.run(instance, task);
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

  private async run(instance: Instance, { id, text, priority }: Outgoing<Message>["tasks"][number]): Promise<void> {
    const task = new AbortController();
    this.tasks.set(id, task);
    const event = (text: string | undefined): void => {
      instance.post({ kind: "event", task: id, text });
    };
    event(
      await this.runners.run({ kind: "task", text }, { priority, event, signal: task.signal }).catch(() => undefined),
    );
    if (this.tasks.get(id) === task) this.tasks.delete(id);
  }
}
