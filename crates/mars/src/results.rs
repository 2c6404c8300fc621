/// Who was alive at the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// One bit a warrior.
    pub(crate) alive: u64,
}

impl Outcome {
    pub fn survived(self, warrior: usize) -> bool {
        warrior < 64 && self.alive >> warrior & 1 == 1
    }

    pub fn survivors(self) -> usize {
        self.alive.count_ones() as usize
    }
}

/// How one warrior fared in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    survived: Vec<u64>,
    losses: u64,
}

impl Tally {
    /// The rounds survived as one of 1, 2 and so on up to all warriors.
    pub fn survived(&self) -> &[u64] {
        &self.survived
    }

    pub fn wins(&self) -> u64 {
        self.survived[0]
    }

    /// The rounds survived along with others.
    pub fn ties(&self) -> u64 {
        self.survived[1..].iter().sum()
    }

    pub fn losses(&self) -> u64 {
        self.losses
    }

    /// pMARS's points: `(W*W-1)/S` for each round survived, so in a duel 3 for a win and 1 for a tie.
    pub fn score(&self) -> u64 {
        let warriors = self.survived.len() as u64;
        (1..).zip(&self.survived).map(|(survivors, rounds)| (warriors * warriors - 1) / survivors * rounds).sum()
    }
}

/// The sum of some rounds. More are added with [`Extend`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    rounds: u64,
    tallies: Vec<Tally>,
}

impl Results {
    /// No rounds yet, between so many warriors.
    pub fn new(warriors: usize) -> Self {
        Self { rounds: 0, tallies: vec![Tally { survived: vec![0; warriors], losses: 0 }; warriors] }
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// In the order of the match's warriors.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }
}

impl Extend<Outcome> for Results {
    fn extend<I: IntoIterator<Item = Outcome>>(&mut self, outcomes: I) {
        // pMARS tallies a lone warrior as a survivor even when it dies.
        let is_alone = self.tallies.len() == 1;
        for outcome in outcomes {
            self.rounds += 1;
            for (warrior, tally) in self.tallies.iter_mut().enumerate() {
                if is_alone || outcome.survived(warrior) {
                    tally.survived[outcome.survivors().max(1) - 1] += 1;
                } else {
                    tally.losses += 1;
                }
            }
        }
    }
}
