import claims from "../claims.json" with { type: "json" };
import keywords from "../keywords.json" with { type: "json" };
import { anyCase, blank, comment, directiveName, nearDirective, newline, restOfLine, separatedBy } from "../rules.js";

const { opcode, modifier, mode, directive, name } = keywords.redcode;
const metadata = directive.filter((word) => word !== "redcode" && word !== "expect");
const directiveOpening = /;[ \t]*/;

/** From the loosest to the tightest. */
const operators = [["="], ["||"], ["&&"], ["==", "!=", "<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]];

const keyword = (word) => alias(anyCase([word]), word);
const oneOf = (signs) => (signs.length > 1 ? choice(...signs) : signs[0]);

export default grammar({
  name: "redcode",

  externals: ($) => [$.preamble, $._zero_count, $.skipped_text, $.trailer, $._end_of_file, $._recovering],
  extras: ($) => [blank, /\\\r?\n/, $.comment],
  word: ($) => $.identifier,

  rules: {
    // pMARS reads from the first `;redcode` line, if there is one, to END or the next such line.
    source_file: ($) =>
      choice(
        seq(optional($.preamble), $._marker, repeat($._line), optional(choice($._end, $._second_warrior))),
        seq(repeat($._line), optional($._end)),
      ),
    _end: ($) => seq($.end, $._line_end, optional($.trailer)),
    _second_warrior: ($) => seq($._marker, optional($.trailer)),
    _marker: ($) => seq(alias($._marker_directive, $.directive), $._line_end),
    _marker_directive: ($) => seq(alias(directiveName(["redcode"]), $.directive_name), optional($.directive_text)),

    _line: ($) => choice($._newline, seq($._statement, $._line_end)),
    _line_end: ($) => choice($._newline, $._end_of_file),
    _statement: ($) =>
      choice(
        $.directive,
        alias(nearDirective(directive, directiveOpening), $.comment),
        $.claim,
        alias($._prose_expectation, $.comment),
        $.instruction,
        $.equ,
        $.org,
        $.pin,
        $.for_block,
        $.skipped_block,
        $.macro_call,
        $._labels,
      ),

    directive: ($) =>
      seq(alias(directiveName(metadata, directiveOpening), $.directive_name), optional($.directive_text)),
    directive_text: () => token(prec(1, restOfLine)),

    // A claim's expressions are the debugger's, so only their tokens are told apart.
    claim: ($) =>
      seq(
        alias($._expect, $.directive_name),
        alias(token(prec(2, anyCase(claims.opening))), $.claim_word),
        repeat($._claim_token),
        optional(seq(alias(anyCase(claims.beforePath), $.claim_word), optional(alias(/[^\s;][^\r\n;]*/, $.path)))),
      ),
    _claim_token: ($) =>
      choice(
        alias(anyCase([...claims.opening, ...claims.later]), $.claim_word),
        alias(/\.[A-Za-z]+/, $.modifier),
        $._symbol,
        $.identifier,
        $.predefined,
        $.opcode,
        ...[":", "..", "[", "]"],
        token(prec(-1, /[^\s;]/)),
      ),
    // After any other word, or one that only starts like a claim's, it is a comment.
    _prose_expectation: ($) =>
      seq(
        $._expect,
        optional(choice(token(prec(1, restOfLine)), token(prec(3, seq(anyCase(claims.opening), /\w[^\r\n]*/))))),
      ),
    _expect: () => directiveName(["expect"]),

    _labels: ($) => repeat1(seq($.label, optional(token.immediate(":")))),
    label: ($) => choice($.identifier, $.concatenation),

    instruction: ($) =>
      seq(optional($._labels), field("opcode", $.opcode), optional($.modifier), optional($._operands)),
    opcode: () => anyCase(opcode),
    // A name after the dot is an EQU that supplies the modifier.
    modifier: ($) => seq(".", choice(anyCase(modifier), $.identifier)),
    _operands: ($) => separatedBy(",", $.operand),
    operand: ($) => choice(seq($.mode, optional($._expression)), $._expression),
    mode: () => choice(...mode),

    // An EQU can stand for an opcode. Syntax alone cannot tell its name from a label.
    macro_call: ($) => seq($._labels, choice($.modifier, $._symbol), repeat($._token)),

    // The body is text to substitute, and need not be an expression.
    equ: ($) => seq(optional($._labels), keyword("equ"), optional($.equ_body)),
    equ_body: ($) => repeat1($._token),
    _token: ($) =>
      choice(
        $._symbol,
        $._name,
        $.opcode,
        $.modifier,
        ":",
        ...keywords.redcode.keyword.map((word) => keyword(word.toLowerCase())),
      ),
    _symbol: ($) =>
      choice($.number, $.mode, ",", "(", ")", "!", ...operators.flat().filter((sign) => !mode.includes(sign))),

    org: ($) => seq(optional($._labels), keyword("org"), optional($._expression)),
    pin: ($) => seq(optional($._labels), keyword("pin"), $._expression),
    end: ($) => seq(optional($._labels), keyword("end"), optional($._expression)),

    for_block: ($) =>
      seq(
        optional($._labels),
        keyword("for"),
        field("count", $._expression),
        $._line_end,
        optional($.body),
        $._block_end,
      ),
    body: ($) => prec.right(repeat1($._line)),
    // `FOR 0` is Redcode's block comment.
    skipped_block: ($) =>
      seq(
        optional($._labels),
        keyword("for"),
        alias($._zero_count, $.number),
        $._line_end,
        optional($.skipped_text),
        $._block_end,
      ),
    _block_end: ($) => choice(seq(keyword("rof"), optional(alias(/[^\s;][^\r\n;]*/, $.skipped_text))), $._end_of_file),

    _expression: ($) => choice($.number, $._name, $.parenthesized, $.unary_expression, $.binary_expression),
    parenthesized: ($) => seq("(", $._expression, ")"),
    unary_expression: ($) => prec(operators.length, seq(choice("-", "+", "!"), $._expression)),
    binary_expression: ($) =>
      choice(
        ...operators.map((signs, level) =>
          (level === 0 ? prec.right : prec.left)(level, seq($._expression, oneOf(signs), $._expression)),
        ),
      ),

    _name: ($) => choice($.identifier, $.concatenation, $.predefined),
    concatenation: ($) => seq($.identifier, repeat1(seq("&", $.identifier))),
    predefined: () => choice(...name),
    identifier: () => /[A-Za-z_]\w*/,
    number: () => /\d+/,
    comment: () => comment,
    _newline: () => newline,
  },
});
