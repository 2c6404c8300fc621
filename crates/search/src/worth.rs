//! What each line of a warrior is worth: the points that it loses when that line does nothing.

use std::collections::BTreeMap;
use std::time::Duration;

use corelab_analysis::slips::Usage;
use corelab_arena::{Random, Rounded, Terms, reads_pspace};
use corelab_base::wording::counted;
use corelab_mars::{Instruction, Opcode, Warrior};
use serde::{Deserialize, Serialize};

use crate::confirm::Comparison;
use crate::opponents::Split;
use crate::sparring::Sparring;
use crate::{Error, Job};

/// Unless the job has a deadline.
pub const USUAL_TIME: Duration = Duration::from_secs(10);
/// For a line, against all opponents together.
const MOST_ROUNDS: usize = 8000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Worth {
    pub file: String,
    pub hill: String,
    pub score: Rounded,
    pub opponents: usize,
    /// Against each.
    pub rounds: u32,
    /// Those that make an instruction other than an empty cell.
    pub lines: Vec<Line>,
    pub interrupted: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Line {
    pub line: usize,
    pub worth: Rounded,
    pub interval: [Rounded; 2],
}

impl Line {
    /// As in `worth 12 points`.
    pub fn phrase(self) -> String {
        let ([low, high], points) = (self.interval, |points: f64| counted(format!("{points:.0}"), "point"));
        match () {
            () if low.0 > 0.0 && self.worth.0 >= 0.5 => format!("worth {}", points(self.worth.0)),
            () if high.0 < 0.0 && self.worth.0 <= -0.5 => format!("costs {}", points(-self.worth.0)),
            () if high.0 < 0.5 => "worth nothing".to_owned(),
            () => format!("worth {} at most", points(high.0.ceil())),
        }
    }
}

impl Worth {
    /// How to read the figures, in sentences.
    pub fn basis(&self) -> String {
        let harms = self.lines.iter().any(|line| line.phrase().starts_with("costs"));
        format!(
            "A line's worth is how far the score drops when that line does nothing.{} The figures come from {} each against {} on hill {}, where the whole warrior scores {:.1}.",
            if harms { " If a line costs points, the warrior does better without it." } else { "" },
            counted(self.rounds, "round"),
            counted(self.opponents, "opponent"),
            self.hill,
            self.score,
        )
    }
}

pub fn worth(job: &Job<'_>) -> Result<Worth, Error> {
    let (assembly, terms, started) = (job.assembly(), job.terms(), job.clock.now());
    let job = &Job { deadline: job.deadline.or(Some(started + USUAL_TIME)), files: job.files.clone(), ..*job };
    let (warrior, mut random) = (&assembly.image.warrior, Random(terms.placements.number().into()));
    let (usage, mut versions) = (Usage::of(terms.settings, warrior), BTreeMap::<usize, Warrior>::new());
    for (index, old) in warrior.code.iter().enumerate().filter(|(_, old)| **old != Instruction::EMPTY) {
        // Taking the line out would move the others, and so measure more than the line.
        let runs = old.opcode != Opcode::Dat && (usage.runs[index] > 0 || reads_pspace(warrior));
        let version = versions.entry(assembly.line_of(index).unwrap_or_default()).or_insert_with(|| warrior.clone());
        version.code[index] =
            Instruction { opcode: if runs { Opcode::Nop } else { Opcode::Dat }, ..Instruction::EMPTY };
    }
    let Split { searched, mut judges, are_apart } = Split::new(job.benchmark, job.objective, &mut random);
    let (until, sparring) = (
        job.until_the_end().share(0.95),
        Sparring::new(job, searched.iter().map(|opponent| &opponent.warrior).collect(), random, warrior),
    );
    judges.extend(searched.iter().filter(|_| are_apart && !job.benchmark.is_bundled).cloned());
    let each = (MOST_ROUNDS / judges.len()).clamp(2, terms.settings.placements() as usize) as u32;
    let terms = Terms {
        rounds: if terms.permutes || reads_pspace(warrior) { terms.rounds } else { each },
        matches: 2,
        ..terms
    };
    let warriors = Vec::from_iter([warrior].into_iter().chain(versions.values()));
    let all = Comparison::play(
        &warriors,
        (&judges, terms, job.objective),
        (until, sparring.rounds_in(until.left())),
        &|_, _| until.report(started),
    )?;
    let line = |(version, line): (usize, &usize)| {
        let gain = all.gain(0, version);
        Line { line: *line, worth: Rounded(gain.value), interval: gain.interval() }
    };
    Ok(Worth {
        file: job.benchmark.stage.first.file.path.to_string_lossy().into_owned(),
        hill: assembly.hill().name.to_owned(),
        score: Rounded(all.score(0).value),
        opponents: all.opponents.len(),
        rounds: all.rounds(),
        lines: (1..).zip(versions.keys()).map(line).collect(),
        interrupted: job.is_cancelled(),
    })
}
