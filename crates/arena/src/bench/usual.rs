//! How each strategy usually fares against each other one. `tests/usual.py` measures it on published warriors.

use corelab_analysis::profile::Strategy;

const KINDS: [Strategy; 6] =
    [Strategy::Paper, Strategy::Vampire, Strategy::Scanner, Strategy::Stone, Strategy::Clear, Strategy::Imp];

/// The percentages of lost and of tied rounds on 94nop, by the warrior's kind and then the opponent's.
const PERCENTAGES: [[[u8; 2]; 6]; 6] = [
    [[23, 54], [21, 19], [38, 21], [26, 35], [21, 25], [7, 51]],
    [[60, 20], [41, 14], [53, 12], [60, 17], [34, 16], [18, 33]],
    [[41, 21], [33, 14], [46, 10], [51, 16], [29, 13], [13, 28]],
    [[40, 35], [23, 17], [32, 16], [38, 27], [24, 20], [11, 37]],
    [[54, 25], [46, 17], [59, 12], [56, 20], [39, 18], [15, 42]],
    [[43, 50], [49, 34], [60, 27], [52, 37], [40, 44], [19, 63]],
];

/// In a smaller core, the strategies are too rough a guess.
const SMALLEST_CORE: u32 = 800;

/// The percentages of lost and of tied rounds, for these main strategies.
pub(super) fn usual(own: Strategy, opponent: Strategy, core_size: u32) -> Option<[f64; 2]> {
    let [own, opponent] = [own, opponent].map(|strategy| KINDS.iter().position(|kind| *kind == strategy));
    (core_size >= SMALLEST_CORE).then_some(PERCENTAGES[own?][opponent?].map(f64::from))
}
