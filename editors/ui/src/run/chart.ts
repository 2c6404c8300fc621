import type { History } from "../../../core/src/protocol";
import { freshContext } from "../dom";
import { grouped } from "../wording";
import { css, type Palette } from "./palette";

/** Each warrior's process count over the round, on a logarithmic scale so that 1 shows beside 8,000. */
export function drawChart(
  canvas: HTMLCanvasElement,
  history: History | undefined,
  step: number,
  palette: Palette,
): void {
  const context = freshContext(canvas);
  const { width, height } = canvas;
  context.fillStyle = css(palette.empty);
  context.fillRect(0, 0, width, height);
  if (!history) return;

  const most = Math.max(1, ...history.processes.map((counts) => Math.max(...counts)));
  const top = 17 * devicePixelRatio;
  const bottom = height - 2 * devicePixelRatio;
  const xOf = (at: number): number => (at / Math.max(1, history.length)) * width;
  const yOf = (count: number): number => bottom - (Math.log1p(count) / Math.log1p(most)) * (bottom - top);

  history.processes.forEach((counts, index) => {
    context.beginPath();
    counts.forEach((count, point) => {
      context.lineTo(xOf(history.steps[point] ?? 0), yOf(count));
    });
    context.strokeStyle = css(palette.warrior(index + 1));
    // The first line is wider, so that an equal count does not hide it.
    context.lineWidth = (index === 0 ? 3 : 1.5) * devicePixelRatio;
    context.lineJoin = "round";
    context.stroke();
  });

  // What is still to come is dimmed.
  const now = Math.min(Math.round(xOf(step)), width - devicePixelRatio);
  context.globalAlpha = 0.55;
  context.fillRect(now, 0, width - now, height);
  context.fillStyle = css(palette.ink);
  context.globalAlpha = 0.75;
  context.fillRect(now, top - 2 * devicePixelRatio, devicePixelRatio, height);
  context.font = `${11 * devicePixelRatio}px ${getComputedStyle(canvas).fontFamily}`;
  const caption = most > 1 ? `Processes, up to ${grouped(most)} (log scale)` : "Processes";
  context.fillText(caption, 4 * devicePixelRatio, 12 * devicePixelRatio);
  context.globalAlpha = 1;
}
