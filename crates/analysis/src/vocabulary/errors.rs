//! The documentation of the assembler's errors.

use corelab_base::Severity;
use corelab_ide::{Topic, TopicKind};

use super::Explanation;

pub const ERRORS: [Explanation; 19] = [
    Explanation {
        code: "unknown-opcode",
        summary: "a word stands where only an opcode can",
        why: "Any word that is not an opcode is a label, and operands cannot follow a label.",
        before: "mvo 0, 1",
        after: "mov 0, 1",
    },
    Explanation {
        code: "unknown-modifier",
        summary: "the word after the dot is not a modifier",
        why: "The modifiers are .A, .B, .AB, .BA, .F, .X and .I. A digit that touches one becomes part of the word.",
        before: "mov.i0, 1",
        after: "mov.i 0, 1",
    },
    Explanation {
        code: "undefined-name",
        summary: "a name has no definition",
        why: "Letter case matters in labels and EQUs. A name that is used several times is reported once.",
        before: "Top nop 0\njmp top",
        after: "top nop 0\njmp top",
    },
    Explanation {
        code: "redefined-name",
        summary: "a label or EQU has the name of an EQU or a predefined constant",
        why: "pMARS puts the earlier text in place of the name, and then cannot read the line.",
        before: "gap equ 4\ngap equ 5\njmp 0, gap",
        after: "gap equ 5\njmp 0, gap",
    },
    Explanation {
        code: "reserved-word",
        summary: "an opcode or pseudo-op is used as a label",
        why: "They are reserved in any letter case, so `end`, `sub` and `mod` cannot be names. Where an operand refers to the label, `check --fix` renames it.",
        before: "sub jmp 0",
        after: "routine jmp 0",
    },
    Explanation {
        code: "missing-comma",
        summary: "two operands have no comma between them",
        why: "pMARS needs the comma even under ICWS'88 rules.",
        before: "mov 0 1",
        after: "mov 0, 1",
    },
    Explanation {
        code: "missing-operand",
        summary: "an instruction has too few operands",
        why: "DAT, JMP, SPL and NOP need one, and all others two. Redcode has no flags, so JMZ, JMN and DJN name the cell that they test. `check --fix` writes `NOP 0` for a bare NOP.",
        before: "mov 1",
        after: "mov 0, 1",
    },
    Explanation {
        code: "syntax-error",
        summary: "a line cannot be read",
        why: "The message says what was expected. Operators are `+ - * / %`, `== != < <= > >=`, `! && ||`, and `=` for a register.",
        before: "jmp 2^3",
        after: "jmp 2*2*2",
    },
    Explanation {
        code: "single-equals",
        summary: "`=` is used to compare",
        why: "It assigns to the one-letter registers. Anywhere else, pMARS rejects it or swallows the character after it.",
        before: ";assert CORESIZE=8000\njmp 0",
        after: ";assert CORESIZE==8000\njmp 0",
    },
    Explanation {
        code: "division-by-zero",
        summary: "an expression divides by zero",
        why: "Both sides of `&&` and `||` are always evaluated.",
        before: "jmp 0, 1/(2-2)",
        after: "jmp 0, 1/2",
    },
    Explanation {
        code: "overflow",
        summary: "a value does not fit in 64 bits",
        why: "pMARS would wrap it round or hang.",
        before: "jmp 0, 9999999999*9999999999",
        after: "jmp 0, 9999999999%CORESIZE*9999999999",
    },
    Explanation {
        code: "recursive-equ",
        summary: "an EQU is defined in terms of itself",
        why: "Its text is substituted, so it would never end. Registers can count: `(n=n+1)`.",
        before: "gap equ gap+1\njmp 0, gap",
        after: "gap equ 1\njmp 0, gap",
    },
    Explanation {
        code: "not-a-counter",
        summary: "the right side of `&` is not a FOR counter",
        why: "`name&i` appends the counter's value, as two digits, to a name.",
        before: "nn equ 1\ntop&nn jmp 0",
        after: "nn for 1\ntop&nn jmp 0\nrof",
    },
    Explanation {
        code: "unopened-for",
        summary: "a ROF closes no FOR",
        why: "A FOR line whose label is a duplicate is dropped, which leaves its ROF alone.",
        before: "jmp 0\nrof",
        after: "for 1\njmp 0\nrof",
    },
    Explanation {
        code: "too-many-labels",
        summary: "more than seven labels name one instruction",
        why: "Words with no opcode are labels, so this is usually prose that lacks its semicolon.",
        before: "this line was meant to be a short note\njmp 0",
        after: "; this line was meant to be a short note\njmp 0",
    },
    Explanation {
        code: "too-long",
        summary: "the warrior has more instructions than its hill allows",
        why: "With no flag, corelab first tries every hill on which the asserts hold.",
        before: "for 400\njmp 0\nrof",
        after: "for MAXLENGTH\njmp 0\nrof",
    },
    Explanation {
        code: "assert-failed",
        summary: "an `;assert` is false",
        why: "With no flag, corelab first looks for a hill on which all the asserts hold.",
        before: ";assert CORESIZE==123\njmp 0",
        after: ";assert CORESIZE==800\njmp 0",
    },
    Explanation {
        code: "pasted-text",
        summary: "the text bears marks of a web page or a mail",
        why: "Typographic minus signs, HTML entities and `>` quoting are not Redcode. `check --fix` mends them.",
        before: "jmp 0, &lt;5",
        after: "jmp 0, <5",
    },
    Explanation {
        code: "markdown-fence",
        summary: "the warrior stands in a Markdown code fence",
        why: "Chat programs put code between lines of backticks, which are not Redcode. `check --fix` removes them, and makes comments of the text round them.",
        before: "~~~redcode\nmov 0, 1\n~~~",
        after: "mov 0, 1",
    },
];

/// The one error whose cause is not in the text.
pub fn bad_option() -> Topic {
    let details = "The hill's numbers do not fit together, or `-D` names an EQU that the file does not have.";
    Topic::new("bad-option", TopicKind::Diagnostic(Severity::Error), "an option does not suit the file", details)
}
