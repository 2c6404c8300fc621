use super::{BASKET, EndingKind, Instruction, Registers, Run};

/// All 3,360 starts. Those with the same opponents come together.
pub fn all_starts() -> impl Iterator<Item = Registers> {
    let pairs = || (0..=BASKET).flat_map(|a| (0..=BASKET).filter(move |b| a != *b).map(move |b| (a, b)));
    pairs().flat_map(move |(r1, r2)| {
        let greens = pairs().filter(move |(g1, g2)| ![r1, r2].contains(g1) && ![r1, r2].contains(g2));
        greens.flat_map(move |(g1, g2)| [g1, g2].map(|ball| Registers::start([g1, g2, r1, r2, ball])))
    })
}

/// A program's outcome from every start.
#[derive(Clone, Debug)]
pub struct Verification {
    results: Vec<(Registers, EndingKind)>,
}

impl Verification {
    pub fn of(program: &[Instruction]) -> Self {
        let outcomes = Run::of_each(program, all_starts()).into_iter().map(|run| run.outcome());
        Self { results: all_starts().zip(outcomes).collect() }
    }

    pub fn starts(&self) -> usize {
        self.results.len()
    }

    /// The starts from which some program scores.
    pub fn winnable(&self) -> usize {
        self.results.iter().filter(|(start, _)| start.obstacle().is_none()).count()
    }

    pub fn count(&self, outcome: EndingKind) -> usize {
        self.starts_with(outcome).count()
    }

    /// A start with that outcome: one that could be won, if there is such a one.
    pub fn example(&self, outcome: EndingKind) -> Option<Registers> {
        self.starts_with(outcome).min_by_key(|start| start.obstacle().is_some())
    }

    pub fn starts_with(&self, wanted: EndingKind) -> impl Iterator<Item = Registers> {
        self.results.iter().filter(move |(_, outcome)| *outcome == wanted).map(|(start, _)| *start)
    }
}
