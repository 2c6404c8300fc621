//! Every word but the opcodes: its summary, details and example.

use super::{Entry, entry};

pub const MODIFIERS: [Entry; 7] = [
    entry(
        ".A",
        "from the A-field to the A-field",
        "",
        "        mov.a   1, 2\n        dat     3, 4\n        dat     0, 0        ; becomes 3, 0",
    ),
    entry(
        ".B",
        "from the B-field to the B-field",
        "It is the default of the jumps, which test the B-field.",
        "        mov.b   1, 2\n        dat     3, 4\n        dat     0, 0        ; becomes 0, 4",
    ),
    entry(
        ".AB",
        "from the A-field to the B-field",
        "It is the default when A is immediate.",
        "        mov.ab  1, 2\n        dat     3, 4\n        dat     0, 0        ; becomes 0, 3",
    ),
    entry(
        ".BA",
        "from the B-field to the A-field",
        "With it, a jump tests the A-field.",
        "        mov.ba  1, 2\n        dat     3, 4\n        dat     0, 0        ; becomes 4, 0",
    ),
    entry(
        ".F",
        "both fields: A to A, and B to B",
        "",
        "        mov.f   1, 2\n        dat     3, 4\n        dat     0, 0        ; becomes 3, 4",
    ),
    entry(
        ".X",
        "both fields, crosswise: A to B, and B to A",
        "",
        "        mov.x   1, 2\n        dat     3, 4\n        dat     0, 0        ; becomes 4, 3",
    ),
    entry(
        ".I",
        "the whole instruction",
        "MOV, SEQ, SNE and CMP take the opcode, modifier and modes too. Arithmetic, jumps and SLT treat it as `.F`.",
        "        mov.i   1, 2\n        jmp     3, 4\n        dat     0, 0        ; becomes jmp 3, 4",
    ),
];

pub const MODES: [Entry; 8] = [
    entry(
        "#",
        "immediate: the number itself",
        "Strictly, the operand is this very instruction, both fields of it; the modifier picks which is used.",
        "        add     #5, 1       ; add 5 to the next cell's B-field",
    ),
    entry(
        "$",
        "direct: the cell that many ahead",
        "It is the default. Addresses count from the running instruction, and wrap round the core.",
        "        jmp     $-1         ; go to the previous cell",
    ),
    entry(
        "@",
        "B-indirect: the cell that the named cell's B-field points to",
        "The pointer counts from its own cell, not from the running instruction.",
        "        mov     0, @aim     ; write 10 cells past aim\naim     dat     #0, #10",
    ),
    entry(
        "<",
        "B-predecrement: decrement the named cell's B-field, then follow it",
        "The pointer counts from its own cell. It changes whatever the opcode is.",
        "        mov     0, <aim     ; write 9 cells past aim, and leave 9 in it\naim     dat     #0, #10",
    ),
    entry(
        ">",
        "B-postincrement: follow the named cell's B-field, then increment it",
        "The pointer counts from its own cell. It changes whatever the opcode is.",
        "        mov     0, >aim     ; write 10 cells past aim, and leave 11 in it\naim     dat     #0, #10",
    ),
    entry(
        "*",
        "A-indirect: the cell that the named cell's A-field points to",
        "The pointer counts from its own cell, not from the running instruction.",
        "        mov     0, *aim     ; write 10 cells past aim\naim     dat     #10, #0",
    ),
    entry(
        "{",
        "A-predecrement: decrement the named cell's A-field, then follow it",
        "The pointer counts from its own cell. It changes whatever the opcode is.",
        "        mov     0, {aim     ; write 9 cells past aim, and leave 9 in it\naim     dat     #10, #0",
    ),
    entry(
        "}",
        "A-postincrement: follow the named cell's A-field, then increment it",
        "The pointer counts from its own cell. It changes whatever the opcode is.",
        "        mov     0, }aim     ; write 10 cells past aim, and leave 11 in it\naim     dat     #10, #0",
    ),
];

pub const PSEUDO_OPS: [Entry; 6] = [
    entry(
        "EQU",
        "gives a name to a piece of text",
        "The text replaces the name with no parentheses added, and may hold modes, commas or an opcode. \
         EQU lines with no name directly below it add further lines.",
        "gap     equ     (3+4)\n        dat     gap*2       ; 14",
    ),
    entry(
        "FOR",
        "repeats the lines up to ROF",
        "The last label before it is the counter, from 1, and `name&counter` builds `name01`, `name02` and so on. \
         Any labels before the counter name the first instruction. `FOR 0` skips its lines.",
        "n       for     3\ncell&n  dat     n, cell01\n        rof",
    ),
    entry(
        "ROF",
        "ends a FOR loop",
        "Any text after it on its line is ignored.",
        "        for     2\n        nop     0\n        rof",
    ),
    entry(
        "ORG",
        "says where the warrior starts",
        "With none, it starts at its first instruction. The last ORG wins, and a non-zero one beats END.",
        "        org     go\n        dat     #0, #0\ngo      jmp     go",
    ),
    entry(
        "END",
        "ends the code, and may say where the warrior starts",
        "All code below it is ignored. A label on it names the cell after the last instruction.",
        "        dat     #0, #0\ngo      jmp     go\n        end     go",
    ),
    entry(
        "PIN",
        "shares P-space with the warriors that give the same number",
        "Each still has its own cell 0.",
        "        pin     42\n        stp     #1, #5",
    ),
];

pub const DIRECTIVES: [Entry; 13] = [
    entry(
        ";redcode",
        "starts the warrior, and may name its hill",
        "All code above it is ignored, such as a mail's headers, and a second one ends the file. \
         corelab reads the file for the tag's hill if the asserts hold there and the code fits.",
        ";redcode-94nop",
    ),
    entry(
        ";name",
        "names the warrior",
        "The last one wins, even in prose such as `; name this later`.",
        ";name Pebble",
    ),
    entry(";author", "names the warrior's author", "The last one wins.", ";author Anonymous"),
    entry(
        ";assert",
        "refuses to assemble unless an expression is true",
        "It can use the predefined names and whatever is defined above it. corelab also picks the hill by it.",
        ";assert CORESIZE==8000",
    ),
    entry(
        ";strategy",
        "tells a hill's readers how the warrior works",
        "It may be repeated.",
        ";strategy Bomb, then clear.",
    ),
    entry(";version", "gives the warrior's version", "Only people read it.", ";version 2"),
    entry(";date", "gives the warrior's date", "Only people read it.", ";date 2026-01-31"),
    entry(
        ";kill",
        "asks a hill to remove your warriors whose names start so",
        "It does not affect the code.",
        ";kill Pebble",
    ),
    entry(
        ";break",
        "stops the debugger at the next instruction",
        "It does not affect the code or a battle.",
        ";break\n        jmp     0",
    ),
    entry(
        ";trace",
        "marks instructions for pMARS's debugger, up to `;trace off`",
        "corelab ignores it; use `;break` or a breakpoint.",
        ";trace\n        jmp     0\n;trace off",
    ),
    entry(";debug", "turns `;break` marks on, or off with `;debug off`", "They are on by default.", ";debug off"),
    entry(
        ";expect",
        "claims something of the warrior's behaviour, as a test",
        "A claim starts with `survives`, `reaches`, `writes`, `spares`, `at`, `always`, `scores`, `wins` or `given`; \
         after any other word the comment is prose. Editors and `check` judge claims as they judge the code, and `corelab test` \
         runs them. To other tools it is a comment.",
        "top     jmp     top\n;expect survives\n;expect reaches top by 1",
    ),
    entry(
        ";allow",
        "silences the named lints on one line",
        "Put it at the end of that line, or alone on the line above. To other tools it is a comment.",
        "        jmp     x           ;allow implicit-register",
    ),
];

pub const PREDEFINED: [Entry; 12] = [
    entry(
        "CORESIZE",
        "the number of cells in the core",
        "All addresses and fields wrap round at it.",
        "        mov     0, CORESIZE/2",
    ),
    entry("MAXPROCESSES", "the most processes that a warrior can have", "", ";assert MAXPROCESSES>=64"),
    entry(
        "MAXCYCLES",
        "the turns that each warrior gets before a round is a tie",
        "",
        "        djn     0, #MAXCYCLES/100",
    ),
    entry(
        "MAXLENGTH",
        "the most instructions that a warrior can have",
        "",
        "        for     MAXLENGTH-CURLINE\n        dat     1, 1\n        rof",
    ),
    entry(
        "MINDISTANCE",
        "the least distance between two warriors' first instructions",
        "No opponent starts nearer.",
        "        mov     0, MINDISTANCE",
    ),
    entry("PSPACESIZE", "the number of cells in a warrior's P-space", "", "        stp     #1, #PSPACESIZE-1"),
    entry(
        "READLIMIT",
        "the width of the window that an instruction can read and jump in",
        "By default it is the core size.",
        ";assert READLIMIT==CORESIZE",
    ),
    entry(
        "WRITELIMIT",
        "the width of the window that an instruction can write in",
        "By default it is the core size.",
        "        mov     0, WRITELIMIT/2",
    ),
    entry("WARRIORS", "the number of warriors in the match", "Outside a match, it is 2.", ";assert WARRIORS==2"),
    entry("ROUNDS", "the number of rounds in the match", "Outside a match, it is 100.", "        dat     ROUNDS"),
    entry(
        "VERSION",
        "the version of pMARS, times 100",
        "corelab follows pMARS 0.9.5, and gives 95.",
        ";assert VERSION>=80",
    ),
    entry(
        "CURLINE",
        "the index of the instruction being assembled, from 0",
        "In an EQU, it works only if that is defined above its use.",
        "        nop     0\n        jmp     -CURLINE    ; back to the first instruction",
    ),
];
