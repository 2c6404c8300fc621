// The TextMate grammars, which generate.js writes out as JSON.

import claims from "./claims.json" with { type: "json" };
import keywords from "./keywords.json" with { type: "json" };

const { raw } = String;
const word = (words) => raw`\b(?i:${words.join("|")})\b`;
const captures = (...names) => Object.fromEntries(names.map((name, index) => [index + 1, { name }]));
const comment = { name: "comment.line.semicolon", match: ";.*" };
const number = { name: "constant.numeric", match: raw`\b\d+\b` };
const comma = { name: "punctuation.separator", match: "," };
const directiveScope = "keyword.control.directive";
const directive = (words, opening = ";") => ({
  match: raw`^\s*(${opening}${word(words)})(.*)`,
  captures: captures(directiveScope, "string.unquoted"),
});

function redcode() {
  const { opcode, modifier, mode, keyword, directive: directives, name } = keywords.redcode;
  const reserved = word([...opcode, ...keyword]);
  const label = raw`(?!${reserved})[A-Za-z_][\w&]*+:?`;
  const labels = raw`^\s*((?:${label}\s*+)*+)`;
  const labelScope = "entity.name.function.label";
  const marker = raw`^(?=\s*;(?i:redcode)\b)`;
  const modeSign = `[${mode.join("")}]`;
  const modeScope = "support.type.mode";
  const expression = [
    comment,
    number,
    { name: "variable.language", match: raw`\b(?:${name.join("|")})\b` },
    { name: "variable.other", match: raw`[A-Za-z_]\w*` },
    { name: "keyword.operator", match: "[-+*/%!=<>&|]" },
  ];
  const leadingFor = raw`^\s*(?:(?!${reserved})\w+\s+)*${word(["for"])}`;
  const rof = raw`^\s*(${word(["rof"])})`;
  return {
    patterns: [
      // A grammar cannot look ahead for `;redcode`, so mail is known by its first header.
      {
        name: "comment.block.preamble",
        begin: raw`\A(?=From \S+@|(?:From|Article|Newsgroups|Path|Received|Return-Path|Subject|To|Date): )`,
        end: marker,
      },
      {
        begin: raw`^\s*(;(?i:expect))(?=\s+${word(claims.opening)})`,
        beginCaptures: captures(directiveScope),
        end: "$",
        patterns: [
          { match: raw`(${word(claims.beforePath)})([^;]*)`, captures: captures(directiveScope, "string.unquoted") },
          { name: directiveScope, match: word([...claims.opening, ...claims.later]) },
          { name: "keyword.other.opcode", match: word(opcode) },
          { name: "keyword.operator", match: raw`\.\.` },
          { name: "support.type.modifier", match: raw`\.${word(modifier)}` },
          { name: comma.name, match: "[,:]" },
          ...expression,
          { name: modeScope, match: modeSign },
        ],
      },
      // It looks like any comment. The extension's `tokenTypes` let suggestions open in it, for a claim's first word.
      { name: "comment.line.unfinished-claim", match: raw`^\s*;(?i:expect)\s+\w*$` },
      directive(
        directives.filter((name) => name !== "expect"),
        raw`;\s*`,
      ),
      {
        begin: raw`${labels}(${word(["for"])})\s+(0+)\s*(;.*)?$`,
        beginCaptures: captures(labelScope, "keyword.control", number.name, comment.name),
        end: rof,
        endCaptures: captures("keyword.control"),
        contentName: "comment.block.skipped",
        patterns: [{ include: "#nested" }],
      },
      {
        begin: raw`${labels}(${word(["end"])})(.*)`,
        beginCaptures: { ...captures(labelScope, "keyword.control"), 3: { patterns: expression } },
        end: marker,
        contentName: "comment.block.trailer",
      },
      { match: raw`${labels}(?=${word(["equ"])})`, captures: captures("variable.other.enummember") },
      { match: raw`^\s*((?:${label}\s*+)++)`, captures: captures(labelScope) },
      {
        match: raw`(${word(opcode)})(?:\s*(\.\s*${word(modifier)}))?\s*(${modeSign})?`,
        captures: captures("keyword.other.opcode", "support.type.modifier", modeScope),
      },
      { name: "keyword.control", match: word(keyword) },
      { match: raw`(,)\s*(${modeSign})?`, captures: captures(comma.name, modeScope) },
      ...expression,
      { name: modeScope, match: modeSign },
    ],
    repository: { nested: { begin: leadingFor, end: rof, patterns: [{ include: "#nested" }] } },
  };
}

function dunk() {
  const { opcode, directive: directives, name } = keywords.dunk;
  const register = { name: "variable.other.register", match: word(name) };
  return {
    patterns: [
      {
        begin: raw`^\s*(;${word(["task"])})`,
        beginCaptures: captures(directiveScope),
        end: "$",
        patterns: [comment, register, number, { name: "keyword.operator", match: "=" }],
      },
      directive(directives),
      comment,
      { name: "entity.name.label.line", match: raw`\b\d+\s*:` },
      { name: "keyword.other.opcode", match: word(opcode) },
      register,
      number,
      { name: "entity.name.function.label", match: raw`[A-Za-z_]\w*` },
      comma,
    ],
  };
}

const disco = () => ({
  patterns: [
    comment,
    { name: "keyword.control", match: word(["board", "moves"]) },
    { name: "string.other.dancer", match: "[pqPQ0]" },
    { name: "constant.numeric.target", match: "[oO]" },
    { name: "support.type.warp", match: "[│┃─━┎┒┖┚]" },
    { name: "entity.name.function.move", match: "[udlrUDLR]" },
  ],
});

const progame = () => ({
  patterns: [comment, { name: "keyword.control", match: word(["level", "start", "target", "inputs"]) }, number, comma],
});

/** By convention, every scope's name ends with its language. */
function finish(language, rules) {
  const withLanguage = (key, value) => (key === "name" || key === "contentName" ? `${value}.${language}` : value);
  return { scopeName: `source.${language}`, ...JSON.parse(JSON.stringify(rules, withLanguage)) };
}

export const textMateGrammars = Object.fromEntries(
  Object.entries({ redcode, dunk, disco, progame }).map(([language, rules]) => [language, finish(language, rules())]),
);
