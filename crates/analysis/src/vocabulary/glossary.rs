//! The terms of the game, each explained once.

use corelab_ide::{Topic, TopicKind};

#[derive(Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    /// Plurals, verb forms and other names for the same thing.
    pub also: &'static [&'static str],
    /// One to four sentences of plain text, with code in backticks.
    pub entry: &'static str,
}

impl Term {
    /// By any of its forms, in any letter case.
    pub fn named(word: &str) -> Option<&'static Term> {
        TERMS.iter().find(|term| term.forms().any(|form| form.eq_ignore_ascii_case(word)))
    }

    pub fn forms(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.also.iter().copied())
    }

    /// The first sentence of its entry.
    pub fn summary(&self) -> &'static str {
        self.entry.find(". ").map_or(self.entry, |stop| &self.entry[..=stop])
    }

    pub fn topic(&self) -> Topic {
        let (summary, details) = self.entry.split_at(self.summary().len());
        let aliases = self.also.iter().map(|form| form.to_string()).collect();
        Topic { aliases, ..Topic::new(self.name, TopicKind::Term, summary, details.trim_start()) }
    }
}

const fn term(name: &'static str, also: &'static [&'static str], entry: &'static str) -> Term {
    Term { name, also, entry }
}

/// In an order for reading: the machine, the contest, the strategies, and then corelab's measurements.
pub const TERMS: &[Term] = &[
    term(
        "Core War",
        &["corewar"],
        "A game in which programs, called warriors, fight in the memory of a simulated computer. \
         Each tries to make the others crash, and to keep running itself.",
    ),
    term("Redcode", &[], "The assembly language in which warriors are written."),
    term(
        "warrior",
        &["warriors"],
        "A program that plays Core War. It is alive for as long as it has at least one process.",
    ),
    term(
        "opponent",
        &["opponents"],
        "A warrior that yours fights. corelab comes with a set of them, the bundled opponents, \
         and scores your warrior against those unless you choose others.",
    ),
    term(
        "core",
        &["core size"],
        "The memory that the warriors share and fight in. It is a ring of cells, usually 8,000 of them, \
         so the cell after the last is the first. All numbers wrap around at the core size too: \
         in a core of 8,000, -1 and 7,999 are the same number.",
    ),
    term(
        "cell",
        &["cells"],
        "One place in the core. It always holds exactly one instruction, which any warrior can run, read or overwrite.",
    ),
    term(
        "empty core",
        &[],
        "The cells that no warrior has been loaded into or has changed. \
         Each holds `DAT.F $0, $0`, so a process that runs one dies.",
    ),
    term(
        "instruction",
        &["instructions"],
        "What a cell holds: an opcode, a modifier and two operands, as in `MOV.I $0, $1`. \
         Redcode has no separate data, so warriors keep their numbers in instructions too.",
    ),
    term(
        "opcode",
        &["opcodes"],
        "The part of an instruction that says what to do, such as `MOV` to copy or `JMP` to jump.",
    ),
    term(
        "operand",
        &["operands", "A-operand", "B-operand"],
        "One of the two arguments of an instruction, made of an addressing mode and a number. \
         In `MOV #4, @2`, the A-operand is `#4` and the B-operand is `@2`. \
         Where the help for an opcode says A or B, it means what that operand leads to.",
    ),
    term(
        "field",
        &["fields", "A-field", "A-fields", "B-field", "B-fields"],
        "One of the two numbers in an instruction. In `DAT #3, #7`, the A-field is 3 and the B-field is 7. \
         Other instructions can read and change them, so fields are a warrior's variables.",
    ),
    term(
        "address",
        &["addresses"],
        "A number that says where a cell is. In an instruction it is always relative: 0 is the instruction's own cell, \
         1 is the next and -1 is the one before. So code works the same wherever it is in the core. \
         Where corelab lists a warrior, it numbers the cells from the first instruction, which is address 0.",
    ),
    term(
        "addressing mode",
        &["addressing modes", "mode", "modes"],
        "The symbol in front of an operand's number, which says how to use that number. \
         `#` means the number itself, and `$` or no symbol means the cell that far away. \
         `@`, `<`, `>`, `*`, `{` and `}` go to that cell and use one of its fields as a pointer.",
    ),
    term(
        "immediate",
        &[],
        "An operand with the mode `#`, as in `#4`. It stands for the number itself, and not for the cell that far away.",
    ),
    term(
        "modifier",
        &["modifiers"],
        "The letters after an opcode's dot, which say which parts of the cells it works on. \
         `MOV.AB` copies an A-field into a B-field, and `MOV.I` copies a whole instruction. \
         If you leave it out, the assembler picks one from the opcode and the modes.",
    ),
    term(
        "pointer",
        &["pointers"],
        "A field that is used as the address of another cell. It counts from the cell that holds it, \
         so a pointer of 5 means five cells further on. Change the pointer, and the same instruction reaches a new cell.",
    ),
    term(
        "label",
        &["labels"],
        "A name at the start of a line, by which other lines can refer to that cell. \
         The assembler replaces each use with the distance to the cell.",
    ),
    term(
        "process",
        &["processes"],
        "A warrior's thread of execution: the place where it will run an instruction next. \
         A warrior starts with one, `SPL` starts more, and a process dies when it runs a `DAT` or divides by zero. \
         A warrior's processes take turns, so the more it has, the slower each one runs.",
    ),
    term(
        "cycle",
        &["cycles"],
        "The game's unit of time. In one cycle, each living warrior runs one instruction, however many processes it has.",
    ),
    term(
        "round",
        &["rounds"],
        "One fight, which starts with the warriors loaded into an empty core. \
         It ends when only one is left alive, or when time runs out, usually after 80,000 cycles.",
    ),
    term(
        "match",
        &["matches", "battle", "battles"],
        "A series of rounds between the same warriors, also called a battle. \
         Each round has a new placement, so that luck evens out.",
    ),
    term("melee", &["melees"], "A match in which three or more warriors are in the core at once."),
    term(
        "tie",
        &["ties", "tied"],
        "A round in which more than one warrior is still alive when time runs out. \
         Between two warriors, a tie earns each of them 1 point, where a win earns 3.",
    ),
    term(
        "score",
        &["scores"],
        "The points that a warrior earns in 100 rounds, at 3 for a win, 1 for a tie and none for a loss. \
         So 300 means that it won every round, and tying every round gives 100. \
         Scores can be compared only if they are against the same opponents.",
    ),
    term(
        "hill",
        &["hills", "King of the Hill", "KotH"],
        "A standing tournament: a new warrior fights all those on the hill, and the one that then ranks last is pushed off. \
         Each hill fixes rules such as the core size and the longest warrior allowed. \
         In corelab, choosing a hill means choosing those rules.",
    ),
    term(
        "MARS",
        &[],
        "The simulated computer that runs the warriors. The name stands for Memory Array Redcode Simulator. \
         corelab has one built in.",
    ),
    term(
        "pMARS",
        &[],
        "The standard MARS, which most hills use. corelab is built to assemble and run warriors just as it does.",
    ),
    term(
        "ICWS'88",
        &["ICWS'94", "ICWS88", "ICWS94"],
        "The Redcode standard of 1988, from the International Core War Society. \
         It has no modifiers, and fewer opcodes and modes than the 1994 draft, ICWS'94, which most hills use.",
    ),
    term(
        "placement",
        &["placements"],
        "How a round starts: how far apart the warriors are loaded, and which one moves first. \
         It is the only luck in the game, and a warrior is not told where its opponent is.",
    ),
    term(
        "seed",
        &["seeds"],
        "The number from which the placements of a match are worked out. \
         The same warriors with the same seed play exactly the same rounds again.",
    ),
    term(
        "load file",
        &["load files"],
        "A warrior as the assembler puts it out, with only numbers in place of labels and expressions, \
         and every modifier and mode written out. `corelab asm` prints it.",
    ),
    term(
        "P-space",
        &["pspace"],
        "A small private memory that a warrior keeps from one round of a match to the next. \
         `STP` writes to it and `LDP` reads from it, and its cell 0 tells how the last round ended. \
         Warriors use it to change strategy after a loss.",
    ),
    term(
        "bomb",
        &["bombs", "bombed", "bombing"],
        "An instruction that a warrior copies into the core in the hope that an opponent will run it. \
         A `DAT` bomb kills the process that runs it, and an `SPL` bomb stuns the opponent.",
    ),
    term(
        "step",
        &["steps", "step size"],
        "The distance from one bomb to the next, or from one scanned cell to the next. \
         A good step spreads them evenly over the core, so that an opponent is found early wherever it is. \
         In the debugger, to step is something else: to run one instruction.",
    ),
    term(
        "modulus",
        &["mod"],
        "How far apart a step's bombs or scans lie once they have been all around the core. \
         A step that is mod 4 reaches every fourth cell and never those between, where a warrior can keep its own code safe. \
         It is the greatest common divisor of the step and the core size.",
    ),
    term(
        "stone",
        &["stones", "bomber", "bombers"],
        "A small, fast warrior that throws bombs around the core without looking. It is also called a bomber. \
         As in the hand game, a stone tends to beat scanners (the scissors) and to lose to papers.",
    ),
    term(
        "paper",
        &["papers", "replicator", "replicators", "silk"],
        "A warrior that keeps copying itself and running the copies, so that there are too many to bomb. \
         It is also called a replicator, and a silk is a fast kind that starts each copy before it is written. \
         A paper tends to beat stones and to lose to scanners.",
    ),
    term(
        "scan",
        &["scans", "scanned", "scanning"],
        "A test of a far cell, to see whether it is still empty core. If it is not, an opponent may be there.",
    ),
    term(
        "scanner",
        &["scanners", "scissors"],
        "A warrior that scans the core for its opponent, and attacks only where it finds something. \
         It usually stuns first, and kills later with a clear. A scanner tends to beat papers and to lose to stones.",
    ),
    term(
        "oneshot",
        &["oneshots", "one-shot"],
        "A scanner that stops scanning at the first thing it finds, and starts a clear from there.",
    ),
    term(
        "clear",
        &["clears", "core clear", "core-clear"],
        "A loop that overwrites the core one cell after another, sparing only itself. \
         It is slow but misses nothing, so many warriors end with one. \
         Often it writes `SPL` on its first pass to stun, and `DAT` later to kill.",
    ),
    term(
        "imp",
        &["imps"],
        "The one-instruction warrior `MOV 0, 1`. It copies itself into the next cell and then runs that copy, \
         so it crawls through the core for ever. An imp is hard to kill but seldom wins, \
         because an opponent that it runs over becomes an imp too.",
    ),
    term(
        "imp ring",
        &["imp rings", "imp-ring"],
        "An imp made of several processes, spaced evenly around the core, each of which writes the instruction \
         that the next will run. In a core of 8,000, three processes can run `MOV 0, 2667`, \
         because three times 2,667 is once around the core and one cell more.",
    ),
    term(
        "imp spiral",
        &["imp spirals", "imp-spiral", "spiral", "spirals"],
        "An imp ring with more processes following along the same path. \
         It lives on when some of them are killed, so warriors use one to turn losses into ties.",
    ),
    term(
        "gate",
        &["gates", "imp gate", "imp-gate"],
        "A defence against imps: a cell a little before your code, whose B-field you keep changing. \
         An imp that arrives there is changed before it runs, so it copies itself to the wrong place and dies.",
    ),
    term(
        "stun",
        &["stuns", "stunned", "stunning"],
        "To slow an opponent down by making it run `SPL` bombs. \
         They give it a crowd of useless processes, which take nearly all its turns. \
         A stunned warrior is still alive, and has to be killed with `DAT` afterwards.",
    ),
    term(
        "decoy",
        &["decoys"],
        "Cells that are filled only so that they do not look like empty core. \
         A scanner wastes its time attacking them.",
    ),
    term(
        "boot",
        &["boots", "booted", "booting"],
        "To copy a warrior's working code to a distant place at the start of a round, and run it there. \
         The code that is left behind serves as a decoy.",
    ),
    term(
        "quickscan",
        &["quickscans", "quickscanner", "qscan"],
        "A row of scans at the very start of a warrior, written out one by one with no loop, for speed. \
         It tries to find and bomb a large opponent before that has booted or spread. \
         If it finds nothing, the main strategy starts.",
    ),
    term(
        "decoder",
        &["decoders"],
        "The part of a quickscan that works out which of its scans found something, and so where to attack.",
    ),
    term(
        "vampire",
        &["vampires"],
        "A warrior whose bombs are `JMP` instructions, called fangs, which all lead to a trap of its own, called the pit. \
         An opponent's process that runs a fang is caught there, and is usually made to stun its own warrior.",
    ),
    term(
        "DJN stream",
        &["DJN streams", "DJN-stream"],
        "A trail of damage that a loop leaves for free, by ending with something like `DJN loop, <-50` in place of a `JMP`. \
         Each pass subtracts 1 from a field of one more cell, which can break an opponent's code or mislead a scanner.",
    ),
    term(
        "strategy",
        &["strategies"],
        "The way in which a warrior fights, such as stone, paper or scanner. Many warriors combine several. \
         corelab tells them apart by watching the warrior run.",
    ),
    term(
        "self-hit",
        &["self-hits"],
        "A warrior overwrites one of its own instructions, and later runs that cell. \
         It is often a bug, such as a step that brings the bombs home too early. \
         Some warriors do it on purpose, for example to turn a bombing loop into a clear.",
    ),
    term(
        "claim",
        &["claims"],
        "A test of a warrior, written as a comment such as `;expect survives`. \
         corelab runs the warrior to see whether it holds: in an editor as you type, or with `corelab test`.",
    ),
    term(
        "profile",
        &["profiles"],
        "What corelab learns by running a warrior with no opponent: \
         how often each line runs, where it bombs and scans, and whether it hits itself.",
    ),
    term(
        "baseline",
        &["baselines"],
        "The version of your warrior that a new score is compared with, to tell you whether your edits helped.",
    ),
    term(
        "interval",
        &["intervals", "95% interval"],
        "How far a score may be off through luck. A score comes from a sample of the placements, \
         and 95 times in 100, playing all of them would give a score inside the interval. More rounds make it narrower.",
    ),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_leads_to_its_own_term() {
        for term in TERMS {
            assert!(term.forms().all(|form| Term::named(&form.to_uppercase()) == Some(term)), "{}", term.name);
            // A name goes into a link with only its spaces escaped.
            assert!(term.name.chars().all(|letter| letter.is_ascii_alphanumeric() || " -'".contains(letter)));
        }
    }

    #[test]
    fn an_entry_is_one_to_four_sentences() {
        for Term { name, entry, .. } in TERMS {
            assert!(entry.ends_with('.') && entry.split(". ").count() <= 4, "{name}");
        }
    }
}
