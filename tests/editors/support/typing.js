import { setTimeout as sleep } from "node:timers/promises";

const KEY_MS = 30;
/** Long enough for a list of suggestions to open, and for the server to answer. */
const PAUSE_MS = Number(process.env.PAUSE_MS ?? 700);

/** Sends each character of `text`, and stops to think before and after each Enter and Tab. `\b` is Backspace. */
export async function typeWithPauses(text, send) {
  for (const key of text) {
    const pause = "\n\t".includes(key) ? PAUSE_MS : 0;
    await sleep(pause);
    await send(key);
    await sleep(pause || KEY_MS);
  }
}

export const lines = (...all) => all.map((line) => `${line}\n`).join("");

/** The words of each line, however they are spaced. */
export const wordsOf = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "));

/**
 * Its lines end in a hill, a label, a constant and a keyword, each of which opens a list.
 * It has no `}`, which would type over one that the editor had added.
 */
export const WARRIOR = lines(
  ";redcode-nano",
  ";name Tapper's Son",
  ";assert CORESIZE",
  "step equ (3+4)*2",
  "loop add.ab #step, bomb",
  "mov bomb, @bomb",
  "mov {bomb, <bomb",
  "last djn loop, #step",
  "jmp loop",
  "bomb dat >0, #0",
  "end",
);

export const FORMATTED_WARRIOR = lines(
  ";redcode-nano",
  ";name Tapper's Son",
  ";assert CORESIZE",
  "step    equ     (3+4)*2",
  "loop    add.ab  #step, bomb",
  "        mov     bomb,  @bomb",
  "        mov     {bomb, <bomb",
  "last    djn     loop,  #step",
  "        jmp     loop",
  "bomb    dat     >0,    #0",
  "        end",
);

export const PLAY = lines(";level layup", "PS", "MV G2,7", "top: GB out,G1", "IC", "far: GO top", "out: PS");

export const FORMATTED_PLAY = lines(
  ";level layup",
  "     PS",
  "     MV G2,7",
  "top: GB out,G1",
  "     IC",
  "far: GO top",
  "out: PS",
);

/** The column at which each line starts. */
export const indentsOf = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.search(/\S/));
