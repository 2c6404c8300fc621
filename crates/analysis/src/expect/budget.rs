//! The work that a file's claims may take together.

/// A step of the debugger's machine takes as long as so many additions in an expression.
const ADDITIONS_IN_A_STEP: u64 = 8;
/// Copying so many bytes of the machine takes as long as a step.
const BYTES_IN_A_STEP: u64 = 128;
/// Reading a `given` may assemble an instruction.
const STEPS_IN_A_GIVEN: u64 = 1000;

/// Expressions have an allowance of their own, so that a long one cannot keep `survives` from being judged.
pub(super) struct Budget {
    /// Both are counted in additions.
    running: u64,
    evaluating: u64,
}

impl Budget {
    /// So many steps of running, and as long again for expressions.
    pub fn new(steps: u64) -> Self {
        let additions = steps.saturating_mul(ADDITIONS_IN_A_STEP);
        Self { running: additions, evaluating: additions }
    }

    /// Each of these says whether there was enough, and takes nothing if not.
    pub fn start_run(&mut self, machine_bytes: usize, givens: usize) -> bool {
        self.run(machine_bytes as u64 / BYTES_IN_A_STEP + givens as u64 * STEPS_IN_A_GIVEN, 0)
    }

    /// Each claim that is still open looks at each step.
    pub fn run(&mut self, steps: u64, open_claims: usize) -> bool {
        take(&mut self.running, steps * (ADDITIONS_IN_A_STEP + open_claims as u64))
    }

    /// Takes as many of these steps as one of so many equal `shares` allows, and says how many.
    pub fn run_up_to(&mut self, steps: u64, shares: u64) -> u64 {
        let steps = steps.min(self.running / ADDITIONS_IN_A_STEP / shares);
        self.run(steps, 0);
        steps
    }

    pub fn evaluate(&mut self, cost: u64) -> bool {
        take(&mut self.evaluating, cost)
    }
}

fn take(left: &mut u64, cost: u64) -> bool {
    left.checked_sub(cost).map(|rest| *left = rest).is_some()
}
