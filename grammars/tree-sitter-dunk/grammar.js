import keywords from "../keywords.json" with { type: "json" };
import { anyCase, blank, comment, directiveName, nearDirective, newline, restOfLine, separatedBy } from "../rules.js";

const { opcode, directive, name } = keywords.dunk;
const metadata = directive.filter((word) => word !== "task");

export default grammar({
  name: "dunk",

  extras: ($) => [blank, $.comment],
  word: ($) => $.identifier,

  rules: {
    source_file: ($) => separatedBy(newline, optional($._line)),
    _line: ($) => choice($.task, $.directive, alias(nearDirective(directive), $.comment), $.instruction, $._prefixes),

    task: ($) => seq(alias(directiveName(["task"]), $.directive_name), repeat(choice($.placement, ","))),
    placement: ($) => seq($.register, "=", $.number),
    directive: ($) => seq(alias(directiveName(metadata), $.directive_name), optional($.directive_text)),
    directive_text: () => token(prec(1, restOfLine)),

    _prefixes: ($) => repeat1(seq(choice(alias($.number, $.line_number), $.label), ":")),
    label: ($) => $.identifier,

    instruction: ($) => seq(optional($._prefixes), field("opcode", $.opcode), optional(separatedBy(",", $.operand))),
    opcode: () => anyCase(opcode),
    operand: ($) => choice($.register, $.number, $.identifier),

    register: () => anyCase(name),
    identifier: () => /[A-Za-z_]\w*/,
    number: () => /\d+/,
    comment: () => comment,
  },
});
