// A lesson: its text, its goals, its hints, and the picture of its core.

import type { LessonPage, LessonVerdict, ListedLesson } from "../../../core/src/protocol";
import { html, withAttributes, withCode } from "../dom";
import { Glossary } from "../glossary";
import { latestOnly } from "../latest-only";
import { capitalised, messageOf } from "../wording";
import { goalItems } from "./goals";
import type { LessonHost } from "./host";
import { button, prose } from "./parts";
import { CorePicture } from "./picture";

export class LessonView {
  readonly picture: CorePicture;
  /** The lesson that the file is for, also while it has lost the line that says so. */
  private name = "";
  private page: LessonPage | undefined;
  private verdict: LessonVerdict | undefined;
  private glossary: Glossary | undefined;
  private showsSolution = false;
  /** Grows with each edit, so that an answer about an older text is dropped. */
  private turn = 0;
  private readonly check = latestOnly<true>(this.checkNow.bind(this)).bind(undefined, true);
  private readonly picker = withAttributes(html("select", ""), { "aria-label": "Lesson" });
  private readonly tally = html("span", "tally");
  private readonly text = html("div", "");
  private readonly extras = html("div", "");
  private readonly article = withAttributes(html("article", "", this.text, this.extras), { tabindex: 0 });
  private readonly goals = withAttributes(html("ol", "goals"), { "aria-label": "Goals" });
  private readonly notice = withAttributes(html("p", "notice"), { role: "status" });
  private readonly hint = button("Hint", this.takeHint.bind(this));
  private readonly solution = button("Our solution", this.revealSolution.bind(this));
  private readonly again = button("Start again", this.writeStart.bind(this, true));
  private readonly keep = button("Keep this warrior", () => {
    if (this.verdict?.warrior) this.host.keep(this.verdict.warrior);
  });
  private readonly onward = button(
    "Next lesson",
    () => {
      this.host.open(this.page?.next ?? this.name);
    },
    "primary",
  );

  constructor(
    element: HTMLElement,
    pictureElement: HTMLElement,
    private readonly host: LessonHost,
  ) {
    this.picture = new CorePicture(pictureElement, host.ask.bind(host), (launch, cycle) => {
      host.onPicture?.(launch, cycle, this.page?.hasDebugger ?? false);
    });
    this.picker.onchange = () => {
      host.open(this.picker.value);
    };
    this.again.title = "Put the lesson's first code back. Undo in the editor brings yours back";
    const actions = html("div", "bar", this.hint, this.solution, this.again, this.keep, this.onward);
    const header = html("header", "bar", this.picker, this.tally);
    element.classList.add("corelab-view", "corelab-lesson");
    element.replaceChildren(header, this.article, html("footer", "", this.goals, this.notice, actions));
    this.drawActions();
  }

  /** Another file has come into view. `name` is the lesson that it is for, unless it says otherwise. */
  open(name: string): void {
    [this.name, this.page, this.verdict, this.showsSolution] = [name, undefined, undefined, false];
    for (const part of [this.text, this.extras, this.goals, this.notice]) part.replaceChildren();
    this.markOld();
    this.drawActions();
    this.check();
  }

  /** At each key. */
  markOld(): void {
    this.turn++;
    this.goals.classList.add("old");
    this.onward.disabled = this.keep.disabled = true;
    this.picture.fade();
  }

  /** Once typing has paused. */
  refresh(): void {
    this.check();
  }

  private async checkNow(): Promise<void> {
    const { host, turn } = this;
    try {
      this.glossary ??= new Glossary((await host.ask("corelab/glossary", {})).terms);
      const [before, page] = await Promise.all([host.ask("corelab/course", {}), host.ask("corelab/lesson", {})]);
      if (turn !== this.turn) return;
      this.name = page?.name ?? this.name;
      this.drawPicker(before.lessons);
      if (!page) {
        this.drawLoss();
        return;
      }
      const isNew = page.name !== this.page?.name;
      if (isNew) this.drawText(page);
      const verdict = await host.ask("corelab/judgeLesson", {});
      const [{ lessons }, after] = await Promise.all([host.ask("corelab/course", {}), host.ask("corelab/lesson", {})]);
      if (turn !== this.turn) return;
      const [isFirst, wasSolved] = [!this.verdict, this.verdict?.isSolved];
      [this.page, this.verdict] = [after ?? page, verdict];
      this.drawPicker(lessons);
      this.drawVerdict(this.page, verdict);
      this.showRun(verdict, isFirst);
      if (verdict.isSolved && wasSolved === false) this.scrollTo(".afterwards");
    } catch (error) {
      if (turn === this.turn) this.say("problem", messageOf(error));
    }
  }

  /** That of the first goal that is missed, or else the first that has an opponent. */
  private showRun({ outcomes, isSolved }: LessonVerdict, fromTheStart: boolean): void {
    const goals = outcomes.slice(0, -1);
    const fight = goals.find(({ launch }) => launch.opponents?.length);
    const outcome = isSolved ? (fight ?? goals[0]) : goals.find(({ state }) => state === "missed");
    if (outcome) this.picture.show(outcome.launch, fromTheStart ? 0 : undefined);
  }

  private showGoal(index: number): void {
    const outcome = this.verdict?.outcomes[index];
    if (!outcome || this.goals.classList.contains("old")) return;
    this.picture.show(outcome.launch, null);
    this.picture.element.scrollIntoView({ block: "nearest" });
  }

  private drawText(page: LessonPage): void {
    [this.name, this.page, this.verdict, this.showsSolution] = [page.name, page, undefined, false];
    const task = html("section", "task", html("h2", "", "Your task"), ...this.prose(page.task));
    this.text.replaceChildren(html("h1", "", page.title), ...this.prose(page.idea), task);
    this.goals.replaceChildren(...goalItems(page, undefined, { show: () => undefined }));
    this.say("", "");
    this.drawExtras();
    this.article.scrollTop = 0;
    this.picker.scrollIntoView({ block: "nearest" });
  }

  private drawVerdict(page: LessonPage, verdict: LessonVerdict): void {
    const debug = page.hasDebugger ? this.host.debug : undefined;
    this.goals.replaceChildren(...goalItems(page, verdict, { show: this.showGoal.bind(this), debug }));
    this.goals.classList.remove("old");
    const { error, unsaved, isSolved, outcomes } = verdict;
    const praise = outcomes.at(-1)?.state === "met" ? "Solved, with a star!" : "Solved! The star is optional.";
    if (error) this.say("problem", `Line ${error.line} has a mistake: ${error.message}`);
    else if (unsaved) this.say("problem", capitalised(unsaved));
    else this.say("solved", isSolved ? praise : "");
    this.drawExtras();
  }

  private drawLoss(): void {
    this.verdict = undefined;
    this.say("problem", `The goals are not being checked, since the file needs the line \`;lesson ${this.name}\`. `);
    this.notice.append(button("Put it back", this.writeStart.bind(this, false), "link"));
    this.drawExtras();
  }

  private drawExtras(): void {
    const { page, verdict } = this;
    if (!page) return;
    const section = (className: string, title: string, ...children: HTMLElement[]): HTMLElement =>
      html("section", className, html("h2", "", title), ...children);
    const sections = page.hints.map((hint, index) => section("hint", `Hint ${index + 1}`, ...this.prose(hint)));
    if (verdict?.isSolved) sections.push(section("afterwards", "What you have seen", ...this.prose(page.afterwards)));
    if (this.showsSolution) sections.push(section("solution", "Our solution", html("pre", "", page.solution ?? "")));
    this.extras.replaceChildren(...sections);
    this.drawActions();
  }

  private drawActions(): void {
    const { page, verdict } = this;
    this.hint.hidden = !page?.hintsLeft;
    this.hint.textContent = page?.hints.length ? "Another hint" : "Hint";
    this.again.hidden = !page;
    this.solution.hidden = !page?.solution;
    this.keep.hidden = !verdict?.warrior;
    this.keep.classList.toggle("primary", !page?.next);
    this.onward.hidden = !(page?.next && verdict?.isSolved);
    this.onward.disabled = this.keep.disabled = this.goals.classList.contains("old");
  }

  private drawPicker(lessons: ListedLesson[]): void {
    const groups = new Map<string, HTMLElement>();
    lessons.forEach(({ name, title, part, solved, star }, index) => {
      const group = groups.get(part) ?? withAttributes(html("optgroup", ""), { label: part });
      group.append(new Option(`${index + 1}. ${title}${star ? " ★" : solved ? " ✓" : ""}`, name));
      groups.set(part, group);
    });
    // Replacing them would close a list that is open.
    const labels = [...groups.values()].map((group) => group.textContent).join("");
    if (labels !== this.picker.textContent) this.picker.replaceChildren(...groups.values());
    this.picker.value = this.name;
    this.tally.textContent = `${lessons.filter(({ solved }) => solved).length} of ${lessons.length} solved`;
  }

  private async takeHint(): Promise<void> {
    try {
      const page = await this.host.ask("corelab/lesson", { hint: true });
      if (page?.name !== this.name) return;
      this.page = page;
      this.drawExtras();
      this.scrollTo(".hint");
    } catch (error) {
      this.say("problem", messageOf(error));
    }
  }

  private revealSolution(): void {
    this.showsSolution = true;
    this.drawExtras();
    this.scrollTo(".solution");
  }

  private async writeStart(isWhole: boolean): Promise<void> {
    const { name } = this;
    const { text, header } = await this.host.ask("corelab/startLesson", { name });
    if (name === this.name) this.host.write(isWhole ? text : header, isWhole);
  }

  private prose(blocks: LessonPage["idea"]): HTMLElement[] {
    return prose(blocks, this.glossary ?? new Glossary([]));
  }

  private say(className: string, text: string): void {
    this.notice.className = `notice ${className}`;
    this.notice.replaceChildren(...(text ? withCode(text) : []));
  }

  private scrollTo(selector: string): void {
    [...this.extras.querySelectorAll(selector)].at(-1)?.scrollIntoView({ block: "nearest" });
  }
}
