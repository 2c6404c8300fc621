import type { LostRound, ProsePiece, Report } from "../../../core/src/protocol";
import { html } from "../dom";
import { Glossary } from "../glossary";
import { grouped } from "../wording";
import type { ReportAction, ReportHost } from "./host";

/** Makes everything in a report that leads out of it. */
export class Buttons {
  glossary = new Glossary([]);
  private sentences = new Map<string, ProsePiece[]>();

  constructor(private readonly host: ReportHost) {}

  /** Takes the terms of the report that is about to be drawn. */
  learn({ glossary, sentences }: Report): void {
    this.glossary = new Glossary(glossary.terms);
    this.sentences = new Map(sentences.map((pieces) => [pieces.map(({ text }) => text).join(""), pieces]));
  }

  act(action: ReportAction): void {
    this.host.act(action);
  }

  plain(text: string, action: ReportAction, className = "link"): HTMLElement {
    const button = html("button", className, text);
    button.onclick = () => {
      // Unlike one that is disabled outright, it keeps the focus.
      if (button.ariaDisabled !== "true") this.host.act(action);
    };
    return button;
  }

  line(line: number, text = `line ${line}`): HTMLElement {
    return this.plain(text, { type: "goTo", line });
  }

  /** A sentence of the server's, in which each line that it names is a link, and what is in backticks is code. */
  sentence(text: string): (Node | string)[] {
    return text.split(/(`[^`]+`|\bline [1-9]\d*\b)/i).map((part, index) => {
      if (index % 2 === 0) return part;
      return part.startsWith("`") ? html("code", "", part.slice(1, -1)) : this.line(Number(part.split(" ")[1]), part);
    });
  }

  /** As `sentence`, with the terms that the server has marked in it. `write` may change how it starts. */
  explained(text: string, write = (start: string) => start): (Node | string)[] {
    const pieces = this.sentences.get(text) ?? [{ text, term: null }];
    const written = pieces.map((piece, index) => (index === 0 ? { ...piece, text: write(piece.text) } : piece));
    return this.glossary.prose(written, this.sentence.bind(this));
  }

  debug(launch: object, text: string, description: string): HTMLElement {
    const button = this.plain(text, { type: "debug", launch }, "link debug");
    button.title = button.ariaLabel = description;
    return button;
  }

  /** Nothing, if there is no such round. */
  debugLoss(lost: LostRound | null, text = "Debug"): HTMLElement | string {
    return lost ? this.debug(lost.launch, text, `Debug round ${grouped(lost.round)} against ${lost.opponent}`) : "";
  }
}
