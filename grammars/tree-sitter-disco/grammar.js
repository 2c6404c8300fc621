import { anyCase, blank, comment, newline } from "../rules.js";

export default grammar({
  name: "disco",

  extras: ($) => [blank, newline, $.comment],

  rules: {
    source_file: ($) => repeat(choice($.board, $.moves)),

    board: ($) => seq(alias(anyCase(["board"]), $.keyword), repeat($._square)),
    _square: ($) => choice($.floor, $.wall, $.dancer, $.target, $.warp),
    floor: () => ".",
    wall: () => "#",
    dancer: () => /[pq0]/i,
    target: () => /o/i,
    warp: () => /[│┃─━┎┒┖┚]/,

    moves: ($) => seq(alias(anyCase(["moves"]), $.keyword), repeat($.move)),
    move: () => /[udlr]/i,

    comment: () => comment,
  },
});
