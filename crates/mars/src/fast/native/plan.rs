//! What to compile for a match, given samples of what its warriors run. It knows no processor.

use std::cmp::Reverse;

use crate::fast::cell::Cell;
use crate::fast::imps;
use crate::word::Word;
use crate::{Field, Mode, Opcode};

/// The leaf of words that have no code of their own: `LDP`, `STP`, and the rarest if the leaves run out.
pub(super) const INTERPRETED: u8 = 0;
/// The leaf of the cells after the end of core. They wrap a process round, so that no step has to check for that.
pub(super) const PAST_THE_END: u8 = 1;
/// Words get the leaves from this one on.
pub(super) const FIRST_WORD: u8 = 2;

/// Each list has its commonest word first.
pub(super) enum Plan {
    /// All words for each warrior, since each can run the other's code.
    Duel([Vec<Case>; 2]),
    /// All words once, and each warrior's common ones again.
    Melee { shared: Vec<Case>, own: Vec<Vec<Case>> },
}

pub(super) struct Case {
    pub word: Word,
    pub leaf: u8,
    /// Of the steps, from 0 to 1.
    pub share: f32,
    pub guess: Option<Guess>,
}

impl Case {
    /// Whether the word is worth a test of its own. The others are found in a table.
    pub fn is_common(&self) -> bool {
        self.share >= 0.01
    }
}

/// What a word's fields mostly hold. Code that checks this, and goes on with constants, need not wait for
/// the fields before it knows where it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guess {
    Cell(Cell),
    Fields([Option<u32>; 2]),
}

impl Guess {
    pub fn fields(self) -> [Option<u32>; 2] {
        match self {
            Self::Cell(cell) => [Field::A, Field::B].map(|field| Some(cell.field(field))),
            Self::Fields(fields) => fields,
        }
    }

    fn fits(self, cell: Cell) -> bool {
        match self {
            Self::Cell(expected) => cell == expected,
            Self::Fields([a, b]) => {
                a.is_none_or(|a| a == cell.field(Field::A)) && b.is_none_or(|b| b == cell.field(Field::B))
            }
        }
    }
}

impl Plan {
    /// `code` is every cell that core starts with, which gives all words: no instruction makes a new one.
    pub fn new(code: &[Cell], samples: &[Vec<Cell>]) -> Self {
        let mut words: Vec<_> = code.iter().map(|cell| cell.canonical_word()).collect();
        words.retain(|word| !matches!(word.opcode, Opcode::Ldp | Opcode::Stp));
        words.sort_unstable_by_key(|word| word.index());
        words.dedup();
        if let [first, second] = samples {
            return Self::Duel([cases(&words, first), cases(&words, second)]);
        }
        let shared = cases(&words, &samples.concat());
        let own = |samples: &Vec<Cell>| {
            let common = cases(&words, samples).into_iter().take_while(Case::is_common);
            common.map(|case| Case { leaf: leaf(&shared, case.word), ..case }).filter(|case| case.leaf != INTERPRETED)
        };
        Self::Melee { own: samples.iter().map(|samples| own(samples).collect()).collect(), shared }
    }

    pub fn label(&self, cell: Cell) -> Cell {
        let word = cell.canonical_word();
        cell.with_leaves(match self {
            Self::Duel(sides) => sides.each_ref().map(|cases| leaf(cases, word)),
            Self::Melee { shared, .. } => [leaf(shared, word); 2],
        })
    }
}

fn leaf(cases: &[Case], word: Word) -> u8 {
    cases.iter().find(|case| case.word == word).map_or(INTERPRETED, |case| case.leaf)
}

fn cases(words: &[Word], samples: &[Cell]) -> Vec<Case> {
    let mut by_word = vec![Vec::new(); words.len()];
    for &cell in samples {
        if let Ok(place) = words.binary_search_by_key(&cell.canonical_word().index(), |word| word.index()) {
            by_word[place].push(cell.without_leaves());
        }
    }
    let mut counted: Vec<_> = words.iter().zip(by_word).collect();
    counted.sort_by_key(|(_, cells)| Reverse(cells.len()));
    let case = |((&word, cells), leaf): ((&Word, Vec<Cell>), u8)| Case {
        word,
        leaf,
        share: cells.len() as f32 / samples.len().max(1) as f32,
        guess: guess(word, &cells),
    };
    counted.into_iter().zip(FIRST_WORD..=u8::MAX).map(case).collect()
}

/// The guess that says most and is right four times in five. One that is wrong more often costs more than it saves,
/// and it is no use to know an immediate operand alone. Only imps and jumps keep the next step waiting long enough to gain.
fn guess(word: Word, cells: &[Cell]) -> Option<Guess> {
    const FEWEST_SAMPLES: usize = 4;
    if word.opcode != Opcode::Jmp && !imps::may_be_one(word) {
        return None;
    }
    let needed = (4 * cells.len()).div_ceil(5).max(FEWEST_SAMPLES);
    let [a, b] = [(Field::A, word.a_mode), (Field::B, word.b_mode)].map(|(field, mode)| {
        commonest(cells.iter().map(|cell| cell.field(field)).collect()).filter(|_| mode != Mode::Immediate)
    });
    let fitting = |guess: Guess| cells.iter().filter(|&&cell| guess.fits(cell)).count();
    let mut candidates =
        [[a, b], [a, None], [None, b]].into_iter().filter(|&fields| fields != [None; 2]).map(Guess::Fields);
    let fields = candidates.find(|&guess| fitting(guess) >= needed)?;
    let cell = Guess::Cell(commonest(cells.iter().copied().filter(|&cell| fields.fits(cell)).collect())?);
    Some(if 10 * fitting(cell) >= 9 * fitting(fields) { cell } else { fields })
}

fn commonest<T: Copy + Ord>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    values.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
