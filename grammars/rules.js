// Pieces that the tree-sitter grammars share.

/** Matches any one of `words`, in any letter case. */
export const anyCase = (words) => new RegExp(words.join("|"), "i");

export const separatedBy = (separator, rule) => seq(rule, repeat(seq(separator, rule)));

/** Includes the byte-order mark, Ctrl-Z and the no-break space, which corelab reads as blanks. */
// eslint-disable-next-line no-control-regex -- DOS files end in Ctrl-Z
export const blank = /[ \t\f\v\x1a\u00a0\ufeff]/;
export const newline = /\r\n?|\n/;
export const restOfLine = /[^\s][^\r\n]*/;
export const comment = /;[^\r\n]*/;

/** The start of a directive, such as `;name`. It outranks a comment. */
export const directiveName = (words, opening = ";") => token(prec(1, seq(opening, anyCase(words))));

/** A comment that only starts like a directive, such as `;namely`. It outranks the directive. */
export const nearDirective = (words, opening = ";") => token(prec(2, seq(opening, anyCase(words), /\w[^\r\n]*/)));
