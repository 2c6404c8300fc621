//! Parts that can be added to a warrior. Each is commented Redcode in `parts/`, with claims.

mod fitter;
mod loops;
mod openings;
mod template;

use corelab_analysis::slips::Usage;
use corelab_arena::Random;
use corelab_base::Edit;
use corelab_mars::Settings;
use corelab_redcode::Assembly;

use self::fitter::Fitter;

pub struct Part {
    pub id: &'static str,
    /// As in `Add a quickscan`.
    pub name: &'static str,
    /// What it is for, to follow its name.
    pub purpose: &'static str,
    pub(crate) needs: &'static str,
    /// It changes a loop. The others run before the warrior's own code, or never.
    pub(crate) is_for_a_loop: bool,
    fit: fn(&mut Fitter<'_>) -> Option<()>,
}

pub const ALL: &[Part] = &[
    Part {
        id: "spl",
        name: "an SPL before the loop",
        purpose: "to survive a hit",
        needs: "a loop that starts at its first line and has no SPL, and room for 1 more instruction",
        is_for_a_loop: true,
        fit: loops::engine,
    },
    Part {
        id: "stream",
        name: "a DJN stream",
        purpose: "to do damage as the loop jumps back",
        needs: "a loop that ends in a plain JMP",
        is_for_a_loop: true,
        fit: loops::stream,
    },
    Part {
        id: "gate",
        name: "an imp gate",
        purpose: "to kill imps",
        needs: "a loop that ends in a plain JMP",
        is_for_a_loop: true,
        fit: loops::gate,
    },
    Part {
        id: "clear",
        name: "a final clear",
        purpose: "to kill what the loop has missed",
        needs: "a loop that never ends, and room for 5 more instructions",
        is_for_a_loop: true,
        fit: loops::clear,
    },
    Part {
        id: "sweep",
        name: "a stunning clear",
        purpose: "to slow papers down and then kill them",
        needs: "a loop that never ends, room for 9 more instructions, and the '94 rules",
        is_for_a_loop: true,
        fit: loops::sweep,
    },
    Part {
        id: "imps",
        name: "imps",
        purpose: "to turn losses into ties",
        needs: "room for about 10 more instructions",
        is_for_a_loop: false,
        fit: openings::imps,
    },
    Part {
        id: "boot",
        name: "a boot",
        purpose: "to move the code away from where it was loaded",
        needs: "room for the instructions that copy its code, which must have at most 30 lines",
        is_for_a_loop: false,
        fit: openings::boot,
    },
    Part {
        id: "decoy",
        name: "a decoy",
        purpose: "to waste the time of scanners",
        needs: "room for 8 more instructions",
        is_for_a_loop: false,
        fit: openings::decoy,
    },
    Part {
        id: "quickscan",
        name: "a quickscan",
        purpose: "to hit a large opponent before it starts",
        needs: "room for 24 more instructions",
        is_for_a_loop: false,
        fit: openings::quickscan,
    },
];

impl Part {
    pub fn named(id: &str) -> Option<&'static Self> {
        ALL.iter().find(|part| part.id == id)
    }

    /// Whether it needs the operand of the loop's jump that the part of this name has taken.
    pub(crate) fn displaces(&self, name: &str) -> bool {
        matches!(self.id, "clear" | "sweep")
            && ALL.iter().any(|it| it.name == name && matches!(it.id, "gate" | "stream"))
    }

    /// With constants drawn for this warrior and hill. `None` if it has no place or no room there. The text must end with a
    /// line end. With a `line`, from 0, only a loop that holds that line is changed.
    pub(crate) fn edits(&self, assembly: &Assembly, line: Option<usize>, random: &mut Random) -> Option<Vec<Edit>> {
        let usage = self.is_for_a_loop.then(|| early_usage(assembly));
        self.edits_for(assembly, usage.as_ref(), line, random)
    }

    fn edits_for(
        &self,
        assembly: &Assembly,
        usage: Option<&Usage>,
        line: Option<usize>,
        random: &mut Random,
    ) -> Option<Vec<Edit>> {
        let mut fitter = Fitter::new(assembly, usage, line, random);
        (self.fit)(&mut fitter).map(|()| fitter.edits)
    }
}

/// What can only be worked out by running the warrior, once a part has been added to the text of `before`.
pub(crate) fn correction(assembly: &Assembly, before: &Assembly) -> Option<Edit> {
    loops::fewer_turns(assembly, before)
}

/// Those to offer on a line, from 0: a loop's parts within the loop, and the others where the warrior starts.
pub fn offered_on(assembly: &Assembly, line: usize) -> Vec<&'static Part> {
    let Some(warrior) = assembly.warrior().filter(|warrior| !warrior.code.is_empty()) else { return Vec::new() };
    let start = assembly.image.start_statement.map(|at| assembly.expansion.statements[at].keyword_token.span.start);
    let is_the_start = assembly.line_of(warrior.start as usize) == Some(line + 1)
        || start.map(|at| assembly.lines.line_of(at)) == Some(line);
    if !is_the_start && assembly.span_on(line + 1).is_none() {
        return Vec::new();
    }
    let (usage, assembly) = (
        early_usage(assembly),
        corelab_redcode::assemble(&crate::draft::Draft::new(&assembly.text).text(), &assembly.options),
    );
    let fits = |part: &&Part| {
        (part.is_for_a_loop || is_the_start)
            && part.edits_for(&assembly, Some(&usage), Some(line), &mut Random(0)).is_some()
    };
    ALL.iter().filter(fits).collect()
}

/// A main loop shows itself at once.
fn early_usage(assembly: &Assembly) -> Usage {
    let settings = assembly.hill().settings;
    Usage::of(Settings { cycles: settings.cycles.min(500), ..settings }, &assembly.image.warrior)
}
