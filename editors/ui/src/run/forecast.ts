import { html } from "../dom";
import { latestOnly } from "../latest-only";
import type { RunHost, Shown } from "./host";

/** The instruction that runs next in a paused battle, and what it will do. */
export class Forecast {
  readonly line = html("p", "forecast only-core");
  private moment: string | undefined;
  private readonly load = latestOnly(async ([moment, id, name]: [string, number, string]) => {
    // The run may have moved on or ended meanwhile, and then there is nothing to foresee.
    const words = await this.foresee(id).catch(() => undefined);
    if (moment === this.moment) this.line.replaceChildren(...(words ? [`Next, ${name} runs `, ...words] : []));
  });

  constructor(private readonly host: RunHost) {}

  follow({ view, live, session }: Shown): void {
    const isPaused = live && !view.running && view.kind === "core";
    const thread = isPaused ? view.threads.find(({ id }) => id === view.turn) : undefined;
    const moment = thread && `${session}/${view.future}/${view.step}`;
    if (moment === this.moment) return;
    this.moment = moment;
    if (thread && moment) this.load([moment, thread.id, thread.name]);
    else this.line.replaceChildren();
  }

  private async foresee(threadId: number): Promise<(Node | string)[] | undefined> {
    const [frame] = (await this.host.request("stackTrace", { threadId, levels: 1 })).stackFrames;
    const [scope] = frame ? (await this.host.request("scopes", { frameId: frame.id })).scopes : [];
    if (!frame || !scope) return undefined;
    const { variables } = await this.host.request("variables", { variablesReference: scope.variablesReference });
    const effect = variables.find(({ name }) => name === "effect");
    return [html("code", "", frame.name), effect ? `: ${effect.value}` : ""];
  }
}
