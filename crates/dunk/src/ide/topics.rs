//! The one table of Dunk's words, for hover, completion, `explain` and the reference page.

use corelab_base::Severity::{self, Error, Hint, Warning};
use corelab_ide::{Topic, TopicKind};

use crate::machine::{Condition, Opcode, Register};
use crate::syntax::DirectiveKind;

pub fn all() -> Vec<Topic> {
    let diagnostics = DIAGNOSTICS.iter().map(|(code, severity, summary, details)| {
        Topic::new(*code, TopicKind::Diagnostic(*severity), *summary, *details)
    });
    let words = Opcode::ALL.map(opcode).into_iter().chain(Register::ALL.map(register));
    words.chain(DirectiveKind::ALL.map(directive)).chain(diagnostics).collect()
}

pub fn opcode(opcode: Opcode) -> Topic {
    let (summary, remarks) = match opcode {
        Opcode::Move => (
            "copies a value, or moves a green player",
            "Writing G1 or G2 moves that player any distance. The holder takes the ball along, and loses it to any opponent on the way. A player without the ball runs past anyone. Running onto another player is a collision.",
        ),
        Opcode::Pass => (
            "passes the ball to the other green player",
            "A pass clears one opponent. With both between the players, the second one takes the ball.",
        ),
        Opcode::Increment => ("adds 1 to D0", "After 7 comes 0."),
        Opcode::Decrement => ("subtracts 1 from D0", "Before 0 comes 7."),
        Opcode::Go => ("jumps to a line", "A jump past the last instruction ends the program."),
        Opcode::Branch(Condition::Ball) => (
            "jumps if the ball is at a position",
            "This is the only way to learn where the ball is. `GB LINE,G1` jumps if G1 holds it.",
        ),
        Opcode::Branch(Condition::Equal) => ("jumps if D0 equals a value", "Otherwise the next line runs."),
        Opcode::Branch(Condition::Less) => ("jumps if D0 is less than a value", "Otherwise the next line runs."),
        Opcode::Branch(Condition::Greater) => ("jumps if D0 is greater than a value", "Otherwise the next line runs."),
    };
    let operands: String =
        opcode.roles().iter().map(|role| format!(" {} is {}.", role.name(), role.meaning())).collect();
    Topic::new(
        opcode.name(),
        TopicKind::Opcode,
        summary,
        format!("Written `{}`.{operands}\n\n{remarks}", opcode.usage()),
    )
}

pub fn register(register: Register) -> Topic {
    let (summary, details) = match register {
        Register::D0 => (
            "the working register",
            "It holds 0 to 7 and starts at 0. IC and DC change it, and GE, GL and GG compare it.",
        ),
        Register::D1 | Register::D2 => ("a spare register", "It holds 0 to 7 and starts at 0. Only MV changes it."),
        Register::G1 | Register::G2 => (
            "the position of one of your two green players",
            "Writing it moves the player, with the ball if they hold it.",
        ),
        Register::R1 | Register::R2 => {
            ("the position of one of the two red opponents", "It can be read but not written. Opponents never move.")
        }
        Register::BB => (
            "the position of the ball",
            "It must be 7 when the program ends. It is never an operand: GB tests it, and PS and the holder's moves change it.",
        ),
    };
    Topic::new(register.name(), TopicKind::Name, summary, details)
}

pub fn directive(kind: DirectiveKind) -> Topic {
    let (summary, details) = match kind {
        DirectiveKind::Task => (
            "one start from which the program must score",
            "`;task G1=0 G2=2 R1=1 R2=4 BB=0` places the four players on different positions from 0 to 7. BB is the position of G1 or of G2.",
        ),
        DirectiveKind::Level => (
            "takes the tasks of a level",
            "`;level NAME` names a bundled level, which `corelab levels` lists, or a Dunk file by its path from this file's folder. The level's `;lines` and `;par` apply too.",
        ),
        DirectiveKind::Lines => {
            ("limits the length of the program", "`;lines 6` allows six instructions. The default and the most is 100.")
        }
        DirectiveKind::Name => ("names the program or level", "The rest of the line is the name."),
        DirectiveKind::Description => ("says what a level asks for", "Several such lines are joined into one text."),
        DirectiveKind::Par => (
            "the length of a good solution",
            "`run` compares a program that passes with `;par N`. A longer one still passes.",
        ),
    };
    Topic::new(kind.name(), TopicKind::Directive, summary, details)
}

const DIAGNOSTICS: &[(&str, Severity, &str, &str)] = &[
    (
        "syntax",
        Error,
        "a line has something that fits nowhere",
        "A line is a number, labels, an instruction and a comment, each optional: `03: done: MV G1,07 ; comment`.",
    ),
    (
        "unknown-opcode",
        Error,
        "a word is not one of the nine instructions",
        "They are MV, PS, IC, DC, GO, GB, GE, GL and GG. A label ends in a colon.",
    ),
    (
        "operand-count",
        Error,
        "an instruction has too many or too few operands",
        "PS, IC and DC take none, GO takes one, and the others take two.",
    ),
    ("missing-comma", Error, "two operands have no comma between them", "`MV D0 G1` should be `MV D0,G1`."),
    (
        "bad-operand",
        Error,
        "an operand is of the wrong kind",
        "A number cannot be written to, a register cannot be a line, and a label cannot be a value.",
    ),
    (
        "read-only",
        Error,
        "MV writes to an opponent",
        "R1 and R2 can be read, as in `MV D0,R1`, but only G1 and G2 are yours to move.",
    ),
    (
        "ball-operand",
        Error,
        "BB is used as an operand",
        "Only GB sees the ball. This leaves its position in D0:\n\n```dunk\nlook:  GB found,D0\n       IC\n       GO look\nfound:\n```",
    ),
    (
        "out-of-range",
        Error,
        "a value is above 7, or a line above 99",
        "The court has the positions 0 to 7, and a program has the lines 00 to 99.",
    ),
    (
        "unknown-label",
        Error,
        "a jump names a label that is not defined",
        "Write the name and a colon before the line to jump to. A label after the last instruction ends the program.",
    ),
    (
        "bad-label",
        Error,
        "a name cannot be a label",
        "A label is a letter followed by letters, digits and `_`, and is not the name of a register.",
    ),
    ("duplicate-label", Error, "two lines have the same label", "Letter case does not tell labels apart."),
    (
        "line-number",
        Error,
        "a line's number is not its position",
        "Instructions count from 00. The fix renumbers the lines, and changes each jump so that it goes to the line that it named. `check --fix` applies it unless a jump's line is in doubt: when two lines have its number, or none.",
    ),
    (
        "too-long",
        Error,
        "the program has more lines than it may",
        "The limit is the lower of the file's `;lines` and its level's, and at most 100.",
    ),
    (
        "bad-directive",
        Error,
        "a directive is repeated or lacks its number",
        "`;lines` and `;par` take a number up to 100. A file has at most one of each, and one `;level`.",
    ),
    (
        "bad-task",
        Error,
        "a task cannot be read",
        "It must give each of G1, G2, R1, R2 and BB one position from 0 to 7.",
    ),
    (
        "impossible-task",
        Error,
        "a task describes a court that cannot exist",
        "The four players stand on different positions, and G1 or G2 holds the ball.",
    ),
    (
        "no-task",
        Error,
        "there is nothing to run, solve or debug",
        "Add a `;task` line or a `;level`. `check`, `asm` and `verify` need neither.",
    ),
    (
        "bad-level",
        Error,
        "a level cannot be found or read",
        "`;level` takes a name from `corelab levels`, or the path of a Dunk file that has `;task` lines and no `;level` of its own.",
    ),
    (
        "unwinnable-task",
        Warning,
        "no program can score in a task",
        "Either an opponent stands at 7, or the opponents stand side by side between the ball and the basket. Every other start can be won.",
    ),
    (
        "old-briefing",
        Warning,
        "the comment describes another level",
        "The goal and court were written out before `;level`, or the level's file, was changed.",
    ),
    (
        "ignored-task",
        Warning,
        "a comment looks like a task but is not one",
        "`;task` must be spelt so, and stand on a line of its own.",
    ),
    (
        "unreachable",
        Warning,
        "lines can never run",
        "The line above them always jumps, and no jump that can be taken leads to them.",
    ),
    (
        "operand-order",
        Hint,
        "a jump has its value before its line",
        "The game's manual writes `GB D0,04` in one example. A register cannot be a line, so it is read as `GB 04,D0`. Two numbers are always LINE,VAL.",
    ),
    ("unused-label", Hint, "nothing jumps to a label", "It can go, unless it is there for the reader."),
];
