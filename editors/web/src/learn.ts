import type { Launch, LessonFile, Syllabus } from "../../core/src/protocol";
import { LessonView } from "../../ui/src/lesson/view";
import { Turns } from "./events";
import type { Game, Tools } from "./game";
import { byId, onPress } from "./page";
import { LESSONS, nameOf } from "./paths";

const LESSON_KEY = "lesson";

/** The course: a lesson's file in the editor, and the debugger in step with its picture. */
export class Learn implements Game {
  readonly name = "learn";
  readonly view: LessonView;
  private program = "";
  /** The run that the debugger was last given. */
  private debugged: Launch | undefined;
  /** The cycle of the picture, and that which the debugger was last seen at. */
  private cycles = { picture: 0, run: 0 };
  /** While the debugger is being moved to the picture, it must not move the picture. */
  private following: Promise<void> | undefined;
  private readonly turns = new Turns();

  constructor(
    private readonly tools: Tools,
    keep: (text: string) => unknown,
  ) {
    const { server, library, run } = tools;
    this.view = new LessonView(byId("lesson", HTMLElement), byId("lesson-picture", HTMLElement), {
      ask: (name, parameters) => server.ask(name, this.program, parameters),
      open: (name) => void this.open(name, true),
      write: this.write.bind(this),
      onPicture: this.followPicture.bind(this),
      keep,
    });
    library.onEdit.listen((path) => {
      if (!this.uses(path)) return;
      this.view.markOld();
      if (this.debugged) run.stop();
      this.debugged = undefined;
    });
    run.onChange.listen(this.followRun.bind(this));
    onPress("continue", () => run.isLive && run.view?.turn !== null && run.request("continue", { threadId: 1 }));
  }

  async enter(): Promise<void> {
    await this.open(this.tools.store.get(LESSON_KEY) ?? undefined, false);
  }

  leave(): void {
    this.turns.next();
    this.view.markOld();
    [this.program, this.debugged] = ["", undefined];
  }

  uses(path: string): boolean {
    return path === this.program;
  }

  followEdit(): Promise<void> {
    this.view.refresh();
    return Promise.resolve();
  }

  async followListing(path: string): Promise<void> {
    if (this.uses(path) && this.tools.library.text(path) === undefined) await this.enter();
  }

  async debug({ task }: Launch): Promise<void> {
    const { program } = this;
    const { outcomes } = await this.tools.server.ask("corelab/judgeLesson", program, {});
    const goal = typeof task === "number" ? outcomes[task - 1] : outcomes.find(({ state }) => state === "missed");
    if (goal && this.uses(program)) this.view.picture.show(goal.launch, task === undefined ? 0 : null);
  }

  private async open(wanted: string | undefined, takesFocus: boolean): Promise<void> {
    const { server, library, editors, store, run } = this.tools;
    const signal = this.turns.next();
    const { lessons } = await server.request<Syllabus>("corelab/course", {}, signal);
    const name = lessons.find((lesson) => lesson.name === wanted)?.name;
    const { file, text } = await server.request<LessonFile>("corelab/startLesson", { name }, signal);
    const program = (this.program = LESSONS + file);
    const isNew = library.text(program) === undefined;
    if (isNew) library.write(program, text);
    const lesson = nameOf(program).replace(/\.red$/, "");
    store.set(LESSON_KEY, lesson);
    this.debugged = undefined;
    run.stop();
    editors.setTabs([program]);
    const editor = editors.open(program);
    if (isNew) editor.dispatch({ selection: { anchor: editor.state.doc.length } });
    // On a phone, the keyboard would cover the text.
    if (takesFocus && matchMedia("(pointer: fine)").matches) editor.focus();
    this.view.open(lesson);
  }

  private write(insert: string, isWhole: boolean): void {
    const editor = this.tools.editors.show(this.program);
    editor.dispatch({ changes: { from: 0, to: isWhole ? editor.state.doc.length : 0, insert } });
    editor.focus();
  }

  private followPicture(launch: Launch, cycle: number, hasDebugger: boolean): void {
    this.tools.editors.setTabs([this.program, ...(launch.opponents ?? [])]);
    document.body.classList.toggle("has-debugger", hasDebugger);
    this.cycles.picture = cycle;
    if (!hasDebugger || (launch === this.debugged && cycle === this.cycles.run && !this.following)) return;
    const follow = (this.following ?? Promise.resolve()).then(() => this.moveRun(launch));
    const done = follow.finally(() => {
      if (this.following === done) this.following = undefined;
    });
    this.following = done;
  }

  private async moveRun(launch: Launch): Promise<void> {
    const { run } = this.tools;
    if (!this.uses(launch.program ?? "")) return;
    if (launch !== this.debugged || !run.isLive) {
      [this.debugged, this.cycles.run] = [launch, 0];
      await run.start({ ...launch, stopAt: undefined, stopAtCause: undefined, program: this.program });
    }
    if (!run.isLive || this.cycles.run === this.cycles.picture) return;
    this.cycles.run = this.cycles.picture;
    await run.request("corelab/seek", { step: this.cycles.run * (run.view?.threads.length ?? 1) });
  }

  private followRun(): void {
    const { view } = this.tools.run;
    if (!this.debugged || this.following || !view) return;
    const cycle = (view.turn === null ? Math.ceil : Math.floor)(view.step / view.threads.length);
    if (cycle === this.cycles.run) return;
    this.cycles.run = cycle;
    this.view.picture.goTo(cycle);
  }
}
