import { lines } from "./typing.js";

/** A stone whose fourth bomb, thrown by line 6 at cycle 11, lands on its own JMP. It dies there at once. */
export const clumsy = (name = "Clumsy") =>
  lines(
    ";redcode-94",
    `;name ${name}`,
    ";assert 1",
    "step    equ     2000",
    "aim     add.ab  #step, bomb",
    "throw   mov.i   bomb,  @bomb",
    "again   jmp     aim",
    "bomb    dat     #0,    #-1",
  );

/** It never reaches line 7 unless something stands in cell 100, which line 5 scans. */
export const watchman = (...claims) =>
  lines(
    ";redcode-94",
    ";name Watchman",
    ";assert 1",
    "wake    nop     0",
    "look    jmz.f   look,  wake+100",
    "        mov.i   bomb,  wake+100",
    "rest    jmp     rest",
    "bomb    dat     0,     0",
    ...claims.map((claim) => `;expect ${claim}`),
  );

export const DUCK = lines(";redcode-nano", ";name Duck", "top nop 0", "nop 0", "nop 0", "jmp top");

/** It would always beat the duck, but line 7 jumps one cell too far. */
export const SLIP = lines(
  ";redcode-nano",
  ";name Slip",
  ";assert 1",
  "step    equ     12",
  "top     add.ab  #step, bomb",
  "        mov.i   bomb,  @bomb",
  "        jmp.b   top+1",
  "bomb    dat.f   #0,    #0",
);
