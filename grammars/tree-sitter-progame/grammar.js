import { anyCase, blank, comment, newline } from "../rules.js";

export default grammar({
  name: "progame",

  extras: ($) => [blank, newline, $.comment],

  rules: {
    source_file: ($) => repeat($.setting),
    setting: ($) => seq($.keyword, repeat(choice($.number, ","))),
    keyword: () => anyCase(["level", "start", "target", "inputs"]),
    number: () => /\d+/,
    comment: () => comment,
  },
});
