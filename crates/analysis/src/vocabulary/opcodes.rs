use super::{Entry, entry};

pub const OPCODES: [Entry; 19] = [
    entry(
        "DAT",
        "kills the process that runs it",
        "It is the bomb that warriors throw, and a place for two numbers. Empty core is `DAT.F $0, $0`. \
         A lone operand goes into the B-field. The modes act even as the process dies.",
        "bomb    dat     #0, #0",
    ),
    entry(
        "MOV",
        "copies from A to B",
        "It copies a whole instruction or only fields, as the modifier says. \
         The default is `.AB` if A is immediate, `.B` if only B is, and otherwise `.I`.",
        "        mov     bomb, 100   ; copy bomb 100 cells ahead\nbomb    dat     #0, #0",
    ),
    entry(
        "ADD",
        "adds A to B",
        "The sum wraps round at the core size. \
         The default modifier is `.AB` if A is immediate, `.B` if only B is, and otherwise `.F`.",
        "        add     #4, aim     ; aim's B-field grows by 4\naim     dat     #0, #0",
    ),
    entry(
        "SUB",
        "subtracts A from B",
        "The difference wraps round at the core size. The default modifiers are those of ADD.",
        "        sub     #4, aim     ; aim's B-field shrinks by 4\naim     dat     #0, #0",
    ),
    entry(
        "MUL",
        "multiplies B by A",
        "The product wraps round at the core size. The default modifiers are those of ADD.",
        "        mul     #3, aim     ; aim's B-field becomes 21\naim     dat     #0, #7",
    ),
    entry(
        "DIV",
        "divides B by A",
        "Fields have no sign here, so -2 is the core size less 2. A zero divisor kills the process; \
         with `.F`, `.X` or `.I` the other field is still divided.",
        "        div     #2, aim     ; aim's B-field becomes 3\naim     dat     #0, #7",
    ),
    entry(
        "MOD",
        "leaves in B the remainder of B divided by A",
        "As with DIV, fields have no sign and a zero divisor kills the process.",
        "        mod     #4, aim     ; aim's B-field becomes 3\naim     dat     #0, #7",
    ),
    entry(
        "JMP",
        "jumps to A",
        "The B-operand is free for data, or for a mode that harms a cell at no cost. `JMP #n` jumps to itself.",
        "wait    jmp     wait, <-5   ; stay here, and keep decrementing a cell behind",
    ),
    entry(
        "JMZ",
        "jumps to A if B is zero",
        "It tests the B-field unless the modifier is `.A` or `.BA`. With `.F`, `.X` or `.I`, both fields must be zero.",
        "look    add     #7, eye\neye     jmz.f   look, 20    ; go on looking while the cell is empty",
    ),
    entry(
        "JMN",
        "jumps to A if B is not zero",
        "With `.F`, `.X` or `.I`, it jumps if either field is not zero.",
        "guard   jmn     guard, flag ; wait until something clears the flag\nflag    dat     #0, #1",
    ),
    entry(
        "DJN",
        "decrements B, then jumps to A unless it is zero",
        "It makes a counted loop. With `.F`, `.X` or `.I`, both fields are decremented, \
         and it jumps if either is then not zero.",
        "again   nop     0\n        djn     again, #10  ; ten passes",
    ),
    entry(
        "SPL",
        "starts a new process at A",
        "The old process goes on to the next instruction, and runs before the new one. A warrior's processes \
         share its turns, so more of them are slower and harder to kill. At the process limit none is started.",
        "        spl     1           ; two processes run the next line\n        jmp     0",
    ),
    entry(
        "SEQ",
        "skips the next instruction if A and B are equal",
        "With `.I`, the default unless an operand is immediate, opcodes, modifiers and modes must match too. \
         So `dat 0`, which is `DAT.F #0, $0`, differs from empty core.",
        "        seq     100, 200\n        jmp     5           ; only if the two cells differ",
    ),
    entry(
        "CMP",
        "the ICWS'88 name of SEQ: skips the next instruction if A and B are equal",
        "It acts as SEQ does, but is another opcode when two instructions are compared.",
        "        cmp     100, 200\n        jmp     5           ; only if the two cells differ",
    ),
    entry(
        "SNE",
        "skips the next instruction if A and B differ",
        "It is the opposite of SEQ, and has the same default modifiers.",
        "        sne     100, 200\n        jmp     -2          ; only if the two cells are alike",
    ),
    entry(
        "SLT",
        "skips the next instruction if A is less than B",
        "Fields have no sign here, so -1 is the largest of all. With `.F`, `.X` or `.I`, both fields must be less. \
         The default modifier is `.AB` if A is immediate, and otherwise `.B`.",
        "        slt     #10, aim\n        jmp     5           ; only if aim points at most 10 cells ahead\naim     dat     #0, #50",
    ),
    entry(
        "NOP",
        "does nothing",
        "It takes a turn, and its modes still decrement and increment.",
        "        nop     >aim        ; aim's B-field grows by 1\naim     dat     #0, #0",
    ),
    entry(
        "LDP",
        "loads P-space cell A into B",
        "P-space is private, and lasts from round to round. Cell 0 holds the last round's result: 0 for a loss, \
         otherwise the number of survivors, and -1 in the first round. `.F`, `.X` and `.I` act as `.B`.",
        "        ldp     #0, result\nresult  jmz     5, #0       ; jump if the last round was lost",
    ),
    entry(
        "STP",
        "stores A in P-space cell B",
        "The index wraps round at PSPACESIZE. An opponent that captures a process can make it run STP too. \
         `.F`, `.X` and `.I` act as `.B`.",
        "        stp     #2, #7      ; cell 7 holds 2 in the next round too",
    ),
];
