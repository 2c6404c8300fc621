//! A warrior as a run hands it over: with no dead lines, and with a header that says what it is.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use corelab_analysis::formatted;
use corelab_analysis::profile::{Strategy, strategies};
use corelab_analysis::slips::Usage;
use corelab_arena::bundled::EVOLVER;
use corelab_base::fingerprint;
use corelab_base::wording::{clipped, printable};
use corelab_mars::{Mode, Opcode, Settings, Warrior, signed};
use corelab_redcode::{Assembly, Hill, assemble};

use super::population::{Candidate, Member};
use super::run::Run;
use super::schedule::Schedule;
use super::writing::write;
use crate::job::Until;

const CREDIT: &str = ";strategy Bred from ";

/// For what is bred from this warrior: itself, or those that it names if it was evolved.
pub(super) fn credits(assembly: &Assembly) -> Vec<Arc<str>> {
    let named = assembly.text.lines().filter_map(|line| line.strip_prefix(CREDIT)).map(str::to_owned);
    let own = (assembly.author() != EVOLVER)
        .then(|| format!("{} by {}", clipped(assembly.name(), 60), clipped(assembly.author(), 60)));
    own.into_iter().chain(named).map(|credit| printable(&clipped(&credit, 130)).into()).collect()
}

/// Its lines for the name and the author, unless it was evolved.
pub(super) fn signature(assembly: &Assembly) -> Option<String> {
    let [name, author] = [assembly.name(), assembly.author()].map(|text| printable(&clipped(text, 60)));
    (assembly.author() != EVOLVER).then(|| format!(";name {name}\n;author {author}\n"))
}

impl Run<'_> {
    /// Without the lines that are never run or read, as far as its score allows.
    pub fn tidied(&self, mut member: Member, schedule: &Schedule<'_>, until: Until<'_>) -> Member {
        for block in dead_blocks(&member.candidate.warrior, self.rules.terms.settings).into_iter().rev() {
            let mut genome = member.candidate.genome.clone();
            block.rev().for_each(|place| genome.remove(place));
            let shorter = self.candidate(genome).and_then(|shorter| self.ranked(&[shorter], schedule, until)?.pop());
            if let Some(shorter) = shorter.filter(|it| !schedule.is_behind(&it.results, &member.results)) {
                // It takes the longer one's place in the ranking too.
                let record = member.candidate.record;
                let luck = shorter.luck + shorter.merit - member.merit;
                member = Member {
                    candidate: Candidate { record, ..shorter.candidate },
                    luck,
                    merit: member.merit,
                    ..shorter
                };
            }
        }
        member
    }

    pub fn has_dead_lines(&self, candidate: &Candidate) -> bool {
        !dead_blocks(&candidate.warrior, self.rules.terms.settings).is_empty()
    }

    pub fn strategy(&self, warrior: &Warrior) -> String {
        let kinds = strategies(self.breeder.hill.settings, warrior, &AtomicBool::new(false)).unwrap_or_default();
        Strategy::sentence(&kinds).unwrap_or_else(|| "It is not one of the usual kinds of warrior.".to_owned())
    }

    pub fn source(&self, Candidate { genome, warrior, .. }: &Candidate) -> String {
        let (hill, dead) = (self.breeder.hill, dead_blocks(warrior, self.rules.terms.settings));
        let is_dead = |place| dead.iter().any(|block| block.contains(&place));
        let code = write(genome, |place| is_dead(place).then_some("not run or read when it is alone"));
        let strategy = self.strategy(warrior);
        let (signature, credit) = match self.originals.iter().find(|(original, _)| original == warrior) {
            Some((_, signature)) => (signature.clone(), String::new()),
            None => (
                format!(";name Evolved {}\n;author {EVOLVER}\n", &fingerprint(format!("{warrior:?}").as_bytes())[..6]),
                genome.credits.iter().map(|credit| format!("{CREDIT}{credit}\n")).collect(),
            ),
        };
        let is_usual = Hill::named(hill.name).is_none_or(|named| named == hill);
        let rules = if is_usual { String::new() } else { format!("; Bred for changed rules: {}.\n", hill.summary()) };
        let text = format!(
            ";redcode-{}\n{signature};strategy {strategy}\n{credit}{rules};assert CORESIZE == {}\n\n{code}",
            hill.name, hill.settings.core_size
        );
        formatted(&assemble(&text, &self.breeder.options))
    }
}

/// The runs of lines that are never run or read.
pub(super) fn dead_blocks(warrior: &Warrior, settings: Settings) -> Vec<Range<usize>> {
    let (Usage { runs, mut used }, size) = (Usage::of(settings, warrior), settings.core_size);
    // A scan that finds something runs lines that no empty core shows, and each find may run others.
    let skips =
        |place: &usize| matches!(warrior.code[*place].opcode, Opcode::Seq | Opcode::Sne | Opcode::Cmp | Opcode::Slt);
    let mut reached =
        Vec::from_iter((0..runs.len()).filter(|at| runs[*at] > 0).filter(skips).flat_map(|at| [at + 1, at + 2]));
    let mut is_followed = vec![false; runs.len()];
    while let Some(place) = reached.pop() {
        if place >= runs.len() || std::mem::replace(&mut is_followed[place], true) {
            continue;
        }
        let line = warrior.code[place];
        let [a, b] = [line.a, line.b].map(|operand| {
            let target = place.checked_add_signed(signed(operand.value, size) as isize);
            target.filter(|target| *target < runs.len() && operand.mode != Mode::Immediate)
        });
        // Its neighbours too, since it may be a table.
        let is_a_table = |at: &usize| warrior.code.get(*at).is_some_and(|it| it.opcode == Opcode::Dat);
        let table = a.filter(|_| line.opcode == Opcode::Mul).into_iter().flat_map(|at| [at.wrapping_sub(1), at + 1]);
        [Some(place), a, b].into_iter().flatten().chain(table.filter(is_a_table)).for_each(|at| used[at] = true);
        let jumps = matches!(line.opcode, Opcode::Jmp | Opcode::Jmz | Opcode::Jmn | Opcode::Djn | Opcode::Spl);
        reached.extend(a.filter(|_| jumps));
        reached.extend((!matches!(line.opcode, Opcode::Jmp | Opcode::Dat)).then_some(place + 1));
        reached.extend(skips(&place).then_some(place + 2));
    }
    let places = Vec::from_iter((0..used.len()).filter(|place| !used[*place]));
    places.chunk_by(|one, next| one + 1 == *next).map(|block| block[0]..block[0] + block.len()).collect()
}
