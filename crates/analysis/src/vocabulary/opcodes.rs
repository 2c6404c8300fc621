use super::{Entry, worked};

pub const OPCODES: [Entry; 19] = [
    worked(
        "DAT",
        "kills the process that runs it",
        "Warriors throw it as a bomb, and keep numbers in its two fields. Empty core is full of `DAT.F $0, $0`. \
         If you give only one operand, it becomes the B-operand. \
         A mode such as `<` still changes its pointer as the process dies.",
        "dat 0, 0\nnop 0",
        &[],
    ),
    worked(
        "MOV",
        "copies from A to B",
        "The modifier says whether it copies a whole instruction or only fields. With no modifier, it copies the whole \
         instruction (`.I`), unless an operand has `#`: then it acts as `.AB` if A has it, and as `.B` if only B does.",
        "mov bomb, spot\nnop 0\nbomb: dat 1, 2\nspot: jmp 0 => dat 1, 2",
        &[1],
    ),
    worked(
        "ADD",
        "adds A to B",
        "The sum is stored in B, and wraps around at the core size. With no modifier, it adds both fields (`.F`), \
         unless an operand has `#`: then it acts as `.AB` if A has it, and as `.B` if only B does.",
        "add #4, num\nnop 0\nnum: dat 0, 10 => dat 0, 14",
        &[1],
    ),
    worked(
        "SUB",
        "subtracts A from B",
        "The result is stored in B, and wraps around at the core size. \
         With no modifier, it picks the fields as `ADD` does.",
        "sub #4, num\nnop 0\nnum: dat 0, 10 => dat 0, 6",
        &[1],
    ),
    worked(
        "MUL",
        "multiplies B by A",
        "The result is stored in B, and wraps around at the core size. \
         With no modifier, it picks the fields as `ADD` does.",
        "mul #3, num\nnop 0\nnum: dat 0, 7 => dat 0, 21",
        &[1],
    ),
    worked(
        "DIV",
        "divides B by A",
        "The result is rounded down and stored in B. No number is negative here: in a core of 8,000, -2 counts as 7,998. \
         Dividing by zero kills the process, but with `.F`, `.X` or `.I` the other field is still divided.",
        "div #2, num\nnop 0\nnum: dat 0, 7 => dat 0, 3",
        &[1],
    ),
    worked(
        "MOD",
        "divides B by A, and keeps the remainder",
        "The remainder is stored in B. As with `DIV`, no number is negative, and dividing by zero kills the process.",
        "mod #4, num\nnop 0\nnum: dat 0, 7 => dat 0, 3",
        &[1],
    ),
    worked(
        "JMP",
        "jumps to A",
        "The jump does not use the B-operand, so you can keep a number there, or use a mode such as `<` to change \
         another cell for free. With `#` on the A-operand, it jumps to itself, whatever the number.",
        "jmp there\nnop 0\nthere: nop 0",
        &[2],
    ),
    worked(
        "JMZ",
        "jumps to A if B is zero",
        "It tests the B-field of the cell that B leads to, or the A-field if the modifier is `.A` or `.BA`. \
         With `.F`, `.X` or `.I`, it jumps only if both fields are zero.",
        "jmz there, num\nnop 0\nthere: nop 0\nnum: dat 0, 0",
        &[2],
    ),
    worked(
        "JMN",
        "jumps to A if B is not zero",
        "It tests the same field as `JMZ` would. With `.F`, `.X` or `.I`, it jumps if either field is not zero.",
        "jmn there, num\nnop 0\nthere: nop 0\nnum: dat 0, 5",
        &[2],
    ),
    worked(
        "DJN",
        "subtracts 1 from B, then jumps to A unless B has reached zero",
        "Use it for a loop that runs a set number of times. With `.F`, `.X` or `.I`, it subtracts 1 from both fields, \
         and jumps if either is then not zero.",
        "djn there, num\nnop 0\nthere: nop 0\nnum: dat 0, 5 => dat 0, 4",
        &[2],
    ),
    worked(
        "SPL",
        "starts a new process at A",
        "The old process goes on to the next instruction, and gets its turn before the new one. A warrior's processes \
         take turns, so with more of them it is harder to kill, but each runs more slowly. \
         If the warrior already has as many as the hill allows, no new one starts.",
        "spl there\nnop 0\nthere: nop 0",
        &[1, 2],
    ),
    worked(
        "SEQ",
        "skips the next instruction if A and B are equal",
        "With no modifier and no `#`, it compares whole instructions (`.I`), including their opcodes, modifiers and modes. \
         So `dat 0`, which assembles to `DAT.F #0, $0`, is not equal to empty core.",
        "seq one, two\nnop 0\nnop 0\none: dat 0, 5\ntwo: dat 0, 5",
        &[2],
    ),
    worked(
        "CMP",
        "the older name of SEQ: skips the next instruction if A and B are equal",
        "It does just what `SEQ` does, and is the name to use under ICWS'88. \
         When whole instructions are compared, `CMP` and `SEQ` count as different opcodes.",
        "cmp one, two\nnop 0\nnop 0\none: dat 0, 5\ntwo: dat 0, 5",
        &[2],
    ),
    worked(
        "SNE",
        "skips the next instruction if A and B differ",
        "It is the opposite of `SEQ`. With no modifier and no `#`, it compares whole instructions (`.I`).",
        "sne one, two\nnop 0\nnop 0\none: dat 0, 5\ntwo: dat 0, 6",
        &[2],
    ),
    worked(
        "SLT",
        "skips the next instruction if A is less than B",
        "No number is negative here, so -1 is the largest of all. With no modifier, it compares B-fields (`.B`), \
         or acts as `.AB` if A has `#`. With `.F`, `.X` or `.I`, it skips only if both fields are less.",
        "slt #3, num\nnop 0\nnop 0\nnum: dat 0, 5",
        &[2],
    ),
    worked(
        "NOP",
        "does nothing",
        "It still uses up a turn, and a mode such as `<` or `>` still changes its pointer.",
        "nop 0\nnop 0",
        &[1],
    ),
    worked(
        "LDP",
        "loads P-space cell number A into B",
        "P-space is a private memory that lasts from one round to the next. Its cell 0 tells how the last round ended: \
         0 if this warrior died, and otherwise the number of survivors. In the first round it holds -1, as below. \
         The modifiers `.F`, `.X` and `.I` act as `.B`.",
        "ldp #0, num\nnop 0\nnum: dat 0, 0 => dat 0, -1",
        &[1],
    ),
    worked(
        "STP",
        "stores A in P-space cell number B",
        "The number is still there in the next round, and `LDP` reads it back, as below. Cell numbers wrap around at \
         `PSPACESIZE`. Beware: an opponent that captures one of your processes can make it run `STP` too. \
         The modifiers `.F`, `.X` and `.I` act as `.B`.",
        "stp #42, #7\nldp #7, num\nnop 0\nnum: dat 0, 0 => dat 0, 42",
        &[2],
    )
    .running(2),
];
