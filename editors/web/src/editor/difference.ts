import type { ChangeSpec } from "@codemirror/state";
import { diffChars } from "diff";

/** In characters. The search takes time by its square, and texts that differ by more have little in common. */
const LONGEST_EDIT = 2000;

/** The least that turns one text into the other, so that cursors, breakpoints and earlier edits keep their places. */
export function difference(old: string, fresh: string): ChangeSpec {
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const [gone, come] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
  const parts = diffChars(gone, come, { maxEditLength: LONGEST_EDIT });
  if (!parts) return { from: head, to: head + gone.length, insert: come };
  let offset = head;
  return parts.flatMap(({ added, removed, value }): ChangeSpec[] => {
    const from = offset;
    if (added) return [{ from, insert: value }];
    offset += value.length;
    return removed ? [{ from, to: offset }] : [];
  });
}
