//! Matching the player's lines with those of a known solution, by edit distance.

use super::plan::Plan;
use crate::machine::Instruction;

/// Where a jump leads is left out of the comparison, since that depends on the match.
pub fn align(draft: &[Instruction], solution: &[Instruction]) -> Plan {
    let difference = |old: usize, new: usize| usize::from(draft[old].with_target(0) != solution[new].with_target(0));
    // The distance between what follows each pair of lines.
    let mut distance = vec![vec![0; solution.len() + 1]; draft.len() + 1];
    for old in (0..=draft.len()).rev() {
        for new in (0..=solution.len()).rev() {
            distance[old][new] = match (draft.len() - old, solution.len() - new) {
                (0, rest) | (rest, 0) => rest,
                _ => (distance[old + 1][new + 1] + difference(old, new))
                    .min(distance[old + 1][new].min(distance[old][new + 1]) + 1),
            };
        }
    }
    let (mut old, mut origins) = (0, Vec::new());
    while origins.len() < solution.len() {
        let new = origins.len();
        if old < draft.len() && distance[old][new] == distance[old + 1][new + 1] + difference(old, new) {
            origins.push(Some(old));
            old += 1;
        } else if distance[old][new] == distance[old][new + 1] + 1 {
            origins.push(None);
        } else {
            old += 1;
        }
    }
    Plan { program: solution.to_vec(), origins }
}
