//! Every word but the opcodes: its summary, details and example.

use super::{Entry, entry, worked};

pub const MODIFIERS: [Entry; 7] = [
    worked(
        ".A",
        "works from the source's A-field to the target's A-field",
        "The source is the cell that the A-operand leads to, and the target the one that the B-operand leads to.",
        "mov.a from, to\nnop 0\nfrom: dat 3, 4\nto: dat 0, 0 => dat 3, 0",
        &[1],
    ),
    worked(
        ".B",
        "works from the source's B-field to the target's B-field",
        "A jump gets this modifier if you write none, so `JMZ`, `JMN` and `DJN` test a B-field.",
        "mov.b from, to\nnop 0\nfrom: dat 3, 4\nto: dat 0, 0 => dat 0, 4",
        &[1],
    ),
    worked(
        ".AB",
        "works from the source's A-field to the target's B-field",
        "If you write no modifier and the A-operand has `#`, as in `add #4, num`, most opcodes get this one.",
        "mov.ab from, to\nnop 0\nfrom: dat 3, 4\nto: dat 0, 0 => dat 0, 3",
        &[1],
    ),
    worked(
        ".BA",
        "works from the source's B-field to the target's A-field",
        "With this modifier, `JMZ`, `JMN` and `DJN` test an A-field.",
        "mov.ba from, to\nnop 0\nfrom: dat 3, 4\nto: dat 0, 0 => dat 4, 0",
        &[1],
    ),
    worked(
        ".F",
        "works on both fields: A-field to A-field, and B-field to B-field",
        "The target keeps its opcode, its modifier and its modes.",
        "mov.f from, to\nnop 0\nfrom: dat 3, 4\nto: dat 0, 0 => dat 3, 4",
        &[1],
    ),
    worked(
        ".X",
        "works on both fields, crossed over: A-field to B-field, and B-field to A-field",
        "The target keeps its opcode, its modifier and its modes.",
        "mov.x from, to\nnop 0\nfrom: dat 3, 4\nto: dat 0, 0 => dat 4, 3",
        &[1],
    ),
    worked(
        ".I",
        "works on the whole instruction",
        "`MOV` copies the opcode, the modifier and the modes along with both fields, and `SEQ`, `SNE` and `CMP` compare \
         them all. For arithmetic, jumps and `SLT`, it means the same as `.F`.",
        "mov.i from, to\nnop 0\nfrom: jmp 3, 4\nto: dat 0, 0 => jmp 3, 4",
        &[1],
    ),
];

pub const MODES: [Entry; 8] = [
    worked(
        "#",
        "`#x` is the number `x` itself, and not a cell somewhere else",
        "This mode is called immediate. Strictly, the operand leads to the running instruction's own cell, \
         and the modifier picks which of its fields is used. So `mov.i #5, 1` copies the whole `MOV`.",
        "mov #7, num\nnop 0\nnum: dat 0, 0 => dat 0, 7",
        &[1],
    ),
    worked(
        "$",
        "`$x` is the cell that lies `x` cells on from this instruction",
        "This mode is called direct, and you get it if you write no symbol. \
         0 is the running instruction, 1 is the next cell and -1 is the one before.",
        "mov #7, $2\nnop 0\ndat 0, 0 => dat 0, 7",
        &[1],
    ),
    worked(
        "@",
        "`@x` uses `x` as a pointer: go to `x`, then move on by the number in its B-field",
        "This mode is called B-indirect. Below, the B-field of `ptr` is 2, so the 7 lands two cells after `ptr`.",
        "mov #7, @ptr\nnop 0\nptr: dat 0, 2\ndat 0, 0\ndat 0, 0 => dat 0, 7",
        &[1],
    ),
    worked(
        "<",
        "`<x` first subtracts 1 from the B-field of `x`, and then uses it as a pointer, as `@x` does",
        "This mode is called B-predecrement, and it changes the pointer whatever the opcode is. \
         Below, the pointer drops from 2 to 1, so the 7 lands one cell after `ptr`.",
        "mov #7, <ptr\nnop 0\nptr: dat 0, 2 => dat 0, 1\ndat 0, 0 => dat 0, 7\ndat 0, 0",
        &[1],
    ),
    worked(
        ">",
        "`>x` uses the B-field of `x` as a pointer, as `@x` does, and then adds 1 to it",
        "This mode is called B-postincrement, and it changes the pointer whatever the opcode is. \
         Below, the 7 lands two cells after `ptr`, and the pointer is left at 3 for next time.",
        "mov #7, >ptr\nnop 0\nptr: dat 0, 2 => dat 0, 3\ndat 0, 0\ndat 0, 0 => dat 0, 7",
        &[1],
    ),
    worked(
        "*",
        "`*x` uses `x` as a pointer: go to `x`, then move on by the number in its A-field",
        "This mode is called A-indirect. Below, the A-field of `ptr` is 2, so the 7 lands two cells after `ptr`.",
        "mov #7, *ptr\nnop 0\nptr: dat 2, 0\ndat 0, 0\ndat 0, 0 => dat 0, 7",
        &[1],
    ),
    worked(
        "{",
        "`{x` first subtracts 1 from the A-field of `x`, and then uses it as a pointer, as `*x` does",
        "This mode is called A-predecrement, and it changes the pointer whatever the opcode is. \
         Below, the pointer drops from 2 to 1, so the 7 lands one cell after `ptr`.",
        "mov #7, {ptr\nnop 0\nptr: dat 2, 0 => dat 1, 0\ndat 0, 0 => dat 0, 7\ndat 0, 0",
        &[1],
    ),
    worked(
        "}",
        "`}x` uses the A-field of `x` as a pointer, as `*x` does, and then adds 1 to it",
        "This mode is called A-postincrement, and it changes the pointer whatever the opcode is. \
         Below, the 7 lands two cells after `ptr`, and the pointer is left at 3 for next time.",
        "mov #7, }ptr\nnop 0\nptr: dat 2, 0 => dat 3, 0\ndat 0, 0\ndat 0, 0 => dat 0, 7",
        &[1],
    ),
];

pub const PSEUDO_OPS: [Entry; 6] = [
    entry(
        "EQU",
        "gives a name to a piece of text",
        "Wherever the name is used, the assembler puts the text in its place. It adds no parentheses, so put them \
         around a sum yourself. The text may also hold modes, commas or an opcode. To make it several lines long, \
         follow it with `EQU` lines that have no name.",
        "gap     equ     (3+4)\n        dat     gap*2       ; 14",
    ),
    entry(
        "FOR",
        "repeats the lines between it and ROF",
        "The assembler writes the lines out that many times, so this is not a loop that runs in the core. The last \
         label before `FOR` is a counter that starts at 1, and `name&counter` builds the labels `name01`, `name02` \
         and so on. Any earlier labels name the first instruction. `FOR 0` leaves its lines out.",
        "n       for     3\ncell&n  dat     n, cell01\n        rof",
    ),
    entry(
        "ROF",
        "ends the lines that a FOR repeats",
        "Anything after it on the same line is ignored.",
        "        for     2\n        nop     0\n        rof",
    ),
    entry(
        "ORG",
        "says which instruction the warrior runs first",
        "Without it, the warrior starts at its first instruction. If there are several, the last one counts. If \
         `END` names a start too, `ORG` wins, unless it names the first instruction.",
        "        org     go\n        dat     #0, #0\ngo      jmp     go",
    ),
    entry(
        "END",
        "ends the code, and may say which instruction runs first",
        "All code below it is ignored. A label in front of it names the cell after the last instruction.",
        "        dat     #0, #0\ngo      jmp     go\n        end     go",
    ),
    entry(
        "PIN",
        "shares P-space with other warriors that give the same number",
        "Each warrior still has its own cell 0, which tells how its last round ended.",
        "        pin     42\n        stp     #1, #5",
    ),
];

pub const DIRECTIVES: [Entry; 14] = [
    entry(
        ";redcode",
        "marks the start of the warrior, and may name its hill",
        "Everything above it is ignored, such as the headers of an email, and a second `;redcode` line ends the \
         warrior. corelab uses the rules of the hill that you name here, as long as the warrior is short enough for \
         that hill and its `;assert` lines are true there.",
        ";redcode-94nop",
    ),
    entry(
        ";name",
        "names the warrior",
        "If there are several, the last one counts. Take care: even a comment such as `; name this later` is read \
         as one.",
        ";name Pebble",
    ),
    entry(";author", "names the warrior's author", "If there are several, the last one counts.", ";author Anonymous"),
    entry(
        ";assert",
        "makes it an error to assemble the warrior where a condition is false",
        "Use it to say which rules the warrior needs. The condition can use predefined names such as `CORESIZE`, \
         and anything defined above it. corelab also uses it to pick a hill that suits the warrior.",
        ";assert CORESIZE==8000",
    ),
    entry(
        ";strategy",
        "tells other players how the warrior works",
        "Hills show this text to their readers. You can write as many such lines as you like.",
        ";strategy Bomb, then clear.",
    ),
    entry(";version", "gives the warrior's version", "It is only for people to read.", ";version 2"),
    entry(";date", "gives the warrior's date", "It is only for people to read.", ";date 2026-01-31"),
    entry(
        ";kill",
        "asks a hill to remove your earlier warriors whose names contain this text",
        "Use it when you send a new version to a hill. `corelab challenge` obeys it. It does not affect the code.",
        ";kill Pebble",
    ),
    entry(
        ";lesson",
        "says which lesson of the course this file answers",
        "corelab then checks the lesson's goals as you type. `corelab learn` lists the lessons. It does not affect the code.",
        ";lesson first-imp",
    ),
    entry(
        ";break",
        "stops the debugger at the next instruction",
        "It is a breakpoint that is kept in the file. It does not affect the code or a battle.",
        ";break\n        jmp     0",
    ),
    entry(
        ";trace",
        "marks the instructions up to `;trace off` for the debugger of pMARS",
        "corelab ignores it. Use `;break` or your editor's breakpoints instead.",
        ";trace\n        jmp     0\n;trace off",
    ),
    entry(
        ";debug",
        "turns the `;break` comments on, or off with `;debug off`",
        "They are on unless you turn them off.",
        ";debug off",
    ),
    entry(
        ";expect",
        "makes a claim about what the warrior does, which corelab tests",
        "A claim starts with `survives`, `reaches`, `writes`, `spares`, `at`, `always`, `scores`, `wins` or \
         `given`. With any other first word, the line is an ordinary comment. Your editor tests claims as you type, \
         and so do `corelab check` and `corelab test`. Other Core War tools see only a comment.",
        "top     jmp     top\n;expect survives\n;expect reaches top by 1",
    ),
    entry(
        ";allow",
        "turns off the warnings and hints that you name, for one line",
        "Put it at the end of that line, or alone on the line above. Other Core War tools see only a comment.",
        "        jmp     x           ;allow implicit-register",
    ),
];

pub const PREDEFINED: [Entry; 12] = [
    entry(
        "CORESIZE",
        "the number of cells in the core",
        "All addresses and fields wrap around at this number.",
        "        mov     0, CORESIZE/2",
    ),
    entry("MAXPROCESSES", "the most processes that one warrior can have at a time", "", ";assert MAXPROCESSES>=64"),
    entry(
        "MAXCYCLES",
        "the number of cycles after which a round ends in a tie",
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
        "the shortest distance at which two warriors can be loaded",
        "It is measured between their first instructions, so no opponent starts nearer to yours than this.",
        "        mov     0, MINDISTANCE",
    ),
    entry("PSPACESIZE", "the number of cells in a warrior's P-space", "", "        stp     #1, #PSPACESIZE-1"),
    entry(
        "READLIMIT",
        "the width of the stretch of core, centred on an instruction, that it can read from and jump to",
        "On most hills it is the core size, so there is no limit.",
        ";assert READLIMIT==CORESIZE",
    ),
    entry(
        "WRITELIMIT",
        "the width of the stretch of core, centred on an instruction, that it can write to",
        "On most hills it is the core size, so there is no limit.",
        "        mov     0, WRITELIMIT/2",
    ),
    entry(
        "WARRIORS",
        "the number of warriors in the match",
        "When the warrior is not in a match, as in the editor, it is 2.",
        ";assert WARRIORS==2",
    ),
    entry(
        "ROUNDS",
        "the number of rounds in the match",
        "When the warrior is not in a match, as in the editor, it is 100.",
        "        dat     ROUNDS",
    ),
    entry(
        "VERSION",
        "the version of pMARS, times 100",
        "corelab follows pMARS 0.9.5, so here it is 95.",
        ";assert VERSION>=80",
    ),
    entry(
        "CURLINE",
        "the number of instructions that come before this one",
        "It is 0 in the first instruction. Inside an `EQU`, it works only if the `EQU` is defined above the line \
         that uses it.",
        "        nop     0\n        jmp     -CURLINE    ; back to the first instruction",
    ),
];
