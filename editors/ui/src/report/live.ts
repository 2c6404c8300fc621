import type { Mistake, Report, ReportIsOld, ScoreSoFar } from "../../../core/src/protocol";
import type { Standing } from "./host";

export interface ReportSource {
  /** Runs `corelab.report` with this id. */
  make(id: number, signal: AbortSignal): Promise<Report>;
  describe(error: unknown): string;
  onReport(report: Report): void;
  onStanding(standing: Standing): void;
}

/** The server's notifications name a report by its id alone, so no two may share one. */
let lastId = 0;

/** One warrior's report. It is made again whenever the server says that it is old, but only while someone is looking. */
export class LiveReport {
  report: Report | null = null;
  standing: Standing = { kind: "working" };
  private id: number | undefined;
  private isWatched = false;
  private work: AbortController | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly source: ReportSource) {}

  /** It is due, and has not been begun. */
  get isWaiting(): boolean {
    return this.standing.kind === "working" && !this.work;
  }

  setWatched(isWatched: boolean): void {
    if (isWatched === this.isWatched) return;
    this.isWatched = isWatched;
    if (this.standing.kind === "working") this.renew();
  }

  renew(delayMs = 0): void {
    this.stop();
    this.id = undefined;
    this.stand({ kind: "working" });
    if (this.isWatched) this.timer = setTimeout(() => void this.make(), delayMs);
  }

  hearOld({ id }: ReportIsOld, delayMs: number): void {
    if (id === this.id) this.renew(delayMs);
  }

  hearSoFar(soFar: ScoreSoFar): void {
    if (soFar.id === this.id && this.work && this.standing.kind === "working") this.stand({ kind: "working", soFar });
  }

  cancel(): void {
    this.stop();
    if (this.standing.kind === "working") this.stand({ ...this.standing, kind: "cancelled" });
  }

  /** Ends any work, here and in the server. */
  stop(): void {
    clearTimeout(this.timer);
    this.work?.abort();
    this.work = undefined;
  }

  private stand(standing: Standing): void {
    this.standing = standing;
    this.source.onStanding(standing);
  }

  private async make(): Promise<void> {
    const { signal } = (this.work = new AbortController());
    try {
      const report = await this.source.make((this.id = ++lastId), signal);
      signal.throwIfAborted();
      this.source.onReport((this.report = report));
      this.stand({ kind: "current" });
    } catch (error) {
      if (signal.aborted) return;
      const { data } = error as { data?: Mistake };
      this.stand({ kind: "failed", reason: data?.message ?? this.source.describe(error), line: data?.line });
    }
  }
}
