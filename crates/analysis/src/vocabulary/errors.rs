//! The documentation of the assembler's errors.

use corelab_base::Severity;
use corelab_ide::{Topic, TopicKind};

use super::Explanation;

pub const ERRORS: [Explanation; 19] = [
    Explanation {
        code: "unknown-opcode",
        summary: "a line has operands, but the word before them is not an opcode",
        why: "The assembler takes any word that it does not know for a label, and a label must be followed by an opcode. \
         Usually the opcode is misspelt.",
        before: "mvo 0, 1",
        after: "mov 0, 1",
    },
    Explanation {
        code: "unknown-modifier",
        summary: "the word after the dot is not a modifier",
        why: "The modifiers are `.A`, `.B`, `.AB`, `.BA`, `.F`, `.X` and `.I`. Leave a space after the modifier, or a \
         digit that follows is read as part of it.",
        before: "mov.i0, 1",
        after: "mov.i 0, 1",
    },
    Explanation {
        code: "undefined-name",
        summary: "a name is used, but no label or EQU defines it",
        why: "Check the spelling, and the capitals too: `Top` and `top` are different names. If the name is used several \
         times, only one use is reported.",
        before: "Top nop 0\njmp top",
        after: "top nop 0\njmp top",
    },
    Explanation {
        code: "redefined-name",
        summary: "a label or EQU reuses the name of an earlier EQU or of a predefined constant",
        why: "pMARS replaces the name with its earlier meaning even here, and then cannot read the line. Choose another \
         name, or remove one of the two.",
        before: "gap equ 4\ngap equ 5\njmp 0, gap",
        after: "gap equ 5\njmp 0, gap",
    },
    Explanation {
        code: "reserved-word",
        summary: "an opcode, or a keyword such as END, is used as a label",
        why: "These words are reserved, in capitals or not, so `end`, `sub` and `mod` cannot be names. If an operand \
         uses the label, `corelab check --fix` can rename it for you.",
        before: "sub jmp 0",
        after: "routine jmp 0",
    },
    Explanation {
        code: "missing-comma",
        summary: "two operands have no comma between them",
        why: "Always put a comma between the operands. Some old warriors have none, but pMARS needs it even under \
         ICWS'88 rules.",
        before: "mov 0 1",
        after: "mov 0, 1",
    },
    Explanation {
        code: "missing-operand",
        summary: "an instruction has too few operands",
        why: "`DAT`, `JMP`, `SPL` and `NOP` need at least one operand, and all other opcodes need two. Unlike most \
         processors, Redcode has no flags, so `JMZ`, `JMN` and `DJN` need a second operand that says which cell to \
         test. `corelab check --fix` turns a bare `NOP` into `NOP 0`.",
        before: "mov 1",
        after: "mov 0, 1",
    },
    Explanation {
        code: "syntax-error",
        summary: "the assembler cannot read a line",
        why: "The message says what it expected to find. An expression can use the operators `+ - * / %`, `== != < <= > \
         >=` and `! && ||`, and `=` to set a one-letter variable.",
        before: "jmp 2^3",
        after: "jmp 2*2*2",
    },
    Explanation {
        code: "single-equals",
        summary: "`=` is used where `==` was meant",
        why: "Compare with `==`. A single `=` sets one of the assembler's one-letter variables, called registers. \
         Anywhere else, pMARS either rejects it or drops the character after it.",
        before: ";assert CORESIZE=8000\njmp 0",
        after: ";assert CORESIZE==8000\njmp 0",
    },
    Explanation {
        code: "division-by-zero",
        summary: "an expression divides by zero",
        why: "The assembler cannot work out its value. Both sides of `&&` and `||` are always worked out, so they cannot \
         guard a division.",
        before: "jmp 0, 1/(2-2)",
        after: "jmp 0, 1/2",
    },
    Explanation {
        code: "overflow",
        summary: "a number in an expression is too large for 64 bits",
        why: "pMARS would get a wrong value, or hang. Use `%CORESIZE` to keep the numbers small along the way.",
        before: "jmp 0, 9999999999*9999999999",
        after: "jmp 0, 9999999999%CORESIZE*9999999999",
    },
    Explanation {
        code: "recursive-equ",
        summary: "an EQU is defined in terms of itself",
        why: "The assembler replaces the name with its text, which holds the name again, so it would never finish. To \
         count, use a one-letter variable, as in `(n=n+1)`.",
        before: "gap equ gap+1\njmp 0, gap",
        after: "gap equ 1\njmp 0, gap",
    },
    Explanation {
        code: "not-a-counter",
        summary: "the name after `&` is not the counter of a FOR",
        why: "`name&i` builds a label by adding the value of the counter `i` to `name`, as two digits. It works only \
         with the counter of a `FOR`.",
        before: "nn equ 1\ntop&nn jmp 0",
        after: "nn for 1\ntop&nn jmp 0\nrof",
    },
    Explanation {
        code: "unopened-for",
        summary: "a ROF has no FOR to end",
        why: "Either the `FOR` is missing, or its label is already in use. pMARS drops a line whose label is a \
         duplicate, which leaves the `ROF` on its own.",
        before: "jmp 0\nrof",
        after: "for 1\njmp 0\nrof",
    },
    Explanation {
        code: "too-many-labels",
        summary: "one instruction has more than seven labels",
        why: "The assembler takes every word that it does not know for a label, so this is usually a comment that lacks \
         its semicolon.",
        before: "this line was meant to be a short note\njmp 0",
        after: "; this line was meant to be a short note\njmp 0",
    },
    Explanation {
        code: "too-long",
        summary: "the warrior has more instructions than its hill allows",
        why: "Shorten the warrior, or choose a hill that allows more. Unless you name a hill on the command line, \
         corelab has already tried the others on which the `;assert` lines are true.",
        before: "for 400\njmp 0\nrof",
        after: "for MAXLENGTH\njmp 0\nrof",
    },
    Explanation {
        code: "assert-failed",
        summary: "the condition of an `;assert` is false",
        why: "The warrior says that it needs other rules than these. Unless you name a hill on the command line, corelab \
         has already looked for one on which all the `;assert` lines are true.",
        before: ";assert CORESIZE==123\njmp 0",
        after: ";assert CORESIZE==800\njmp 0",
    },
    Explanation {
        code: "pasted-text",
        summary: "the text has stray characters from a web page or an email",
        why: "Copying can bring along typographic minus signs, HTML such as `&lt;`, or the `>` that quotes an email. \
         None of these is Redcode, and `corelab check --fix` repairs them.",
        before: "jmp 0, &lt;5",
        after: "jmp 0, <5",
    },
    Explanation {
        code: "markdown-fence",
        summary: "the warrior is inside a Markdown code block",
        why: "Chat programs put code between lines of backticks, which are not Redcode. `corelab check --fix` removes \
         those lines, and turns the text around them into comments.",
        before: "~~~redcode\nmov 0, 1\n~~~",
        after: "mov 0, 1",
    },
];

/// The one error whose cause is not in the text.
pub fn bad_option() -> Topic {
    let details = "Either the rules that you set contradict each other, such as a core too small for the warriors, \
                   or `-D` names an EQU that the file does not have.";
    Topic::new("bad-option", TopicKind::Diagnostic(Severity::Error), "an option cannot be used with this file", details)
}
