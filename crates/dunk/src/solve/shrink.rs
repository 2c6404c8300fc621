//! Shortening a solution that is too long to be found by trying every program.

use super::{Candidates, Interrupted, Solver};
use crate::machine::Instruction;

impl Solver<'_> {
    /// Takes lines out of `program` for as long as rewriting up to `most_rewritten` others makes up for it.
    pub(super) fn shrink(&mut self, mut program: Vec<Instruction>, most_rewritten: u32) -> Result<(), Interrupted> {
        while program.len() > self.at_least
            && let Some(shorter) = self.one_line_shorter(&program, most_rewritten)?
        {
            program = shorter;
            if program.len() < self.best.len() {
                self.best.clone_from(&program);
            }
        }
        Ok(())
    }

    fn one_line_shorter(
        &mut self,
        program: &[Instruction],
        most_rewritten: u32,
    ) -> Result<Option<Vec<Instruction>>, Interrupted> {
        let length = program.len() - 1;
        let open: Vec<Candidates> = (0..length).map(|line| Candidates::useful(line, length)).collect();
        for count in 0..=most_rewritten {
            for rewritten in (0..1_u32 << length).filter(|lines| lines.count_ones() == count) {
                for removed in 0..=length {
                    // Dropping a line just after a rewritten one is the same as dropping that one instead.
                    if rewritten << 1 & 1 << removed != 0 {
                        continue;
                    }
                    let candidates = |line: usize| match rewritten & 1 << line {
                        0 => Candidates::only(without_line(
                            program[line + usize::from(line >= removed)],
                            removed,
                            length,
                        )),
                        _ => open[line],
                    };
                    if let Some(found) = self.complete((0..length).map(candidates).collect())? {
                        return Ok(Some(found));
                    }
                }
            }
        }
        Ok(None)
    }
}

/// `instruction` as it reads once a line is gone from a program that then has `length` lines.
fn without_line(instruction: Instruction, removed: usize, length: usize) -> Instruction {
    let shifted = |line: u8| (line - u8::from(usize::from(line) > removed)).min(length as u8);
    instruction.target().map_or(instruction, |line| instruction.with_target(shifted(line)))
}
