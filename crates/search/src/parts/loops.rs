//! The parts that change a loop.

use corelab_base::Edit;
use corelab_mars::lineage::changes_kind;
use corelab_mars::{Instruction, Match, Mode, Opcode, Seed, signed};
use corelab_redcode::Assembly;

use super::fitter::{Fitter, HANDOVERS};
use super::template::Template;
use crate::edits::layout::{code_span, plain};
use crate::edits::steps::imp_rings;

/// The first instruction of a loop, and the last, which jumps back.
#[derive(Clone, Copy)]
struct Loop {
    head: usize,
    jump: usize,
}

pub(super) fn engine(fitter: &mut Fitter<'_>) -> Option<()> {
    let (code, runs, start) = (fitter.code, &fitter.usage?.runs, fitter.own_start()?);
    let Loop { head, .. } = fitter.pick_loop(|Loop { head, jump }| {
        let is_entered_at_the_top =
            start == head || head > 0 && runs[head - 1] > 0 && code[head - 1].opcode != Opcode::Jmp;
        is_entered_at_the_top && code[head.saturating_sub(1)..jump].iter().all(|line| line.opcode != Opcode::Spl)
    })?;
    let values = [("SELF", if fitter.is_88 { "0" } else { "#0" }.to_owned())];
    let lines = Template(include_str!("../../parts/engine.red")).lines(&values, fitter.assembly);
    let is_named = fitter.assembly.image.start_statement.is_some();
    if start == head && is_named {
        fitter.redirect(HANDOVERS.len(), &fitter.name("engine"));
    }
    fitter.insert(head, &lines, 1)
}

pub(super) fn stream(fitter: &mut Fitter<'_>) -> Option<()> {
    let Loop { jump, .. } = fitter.endless_loop(true)?;
    let values = [("trail", fitter.far()), ("JUMP", fitter.label(jump, "stream")?)];
    fitter.rewrite_jump(jump, Some("djn.f"), &format!("<{}", fitter.name("trail")))?;
    fitter.insert(jump, &Template(include_str!("../../parts/stream.red")).lines(&values, fitter.assembly), 0)
}

pub(super) fn gate(fitter: &mut Fitter<'_>) -> Option<()> {
    let Loop { jump, .. } = fitter.endless_loop(true)?;
    let distance = jump as i64 + fitter.random.between(2, (fitter.size() / 16).min(12));
    let values = [("DISTANCE", distance.to_string()), ("JUMP", fitter.label(jump, "guard")?)];
    fitter.rewrite_jump(jump, None, &format!("<{}", fitter.name("door")))?;
    fitter.insert(jump, &Template(include_str!("../../parts/gate.red")).lines(&values, fitter.assembly), 0)
}

pub(super) fn clear(fitter: &mut Fitter<'_>) -> Option<()> {
    let chosen = fitter.endless_loop(false)?;
    let drift = imp_rings(fitter.settings.core_size).next().map_or(1, |(_, step)| step);
    let template =
        if fitter.is_88 { include_str!("../../parts/clear-88.red") } else { include_str!("../../parts/clear.red") };
    fitter.end_loop(chosen, Template(template), vec![("DRIFT", drift.to_string())], 5)
}

pub(super) fn sweep(fitter: &mut Fitter<'_>) -> Option<()> {
    let chosen = fitter.endless_loop(false).filter(|_| !fitter.is_88)?;
    // A scanner's sweep starts just before the last thing that it found.
    let (aim, lead) = match fitter.pointer_of_scan(chosen) {
        Some(pointer) => (fitter.label(pointer, "eye")?, fitter.random.between(0, 12)),
        None => (fitter.name("kill"), fitter.random.between(1, 9)),
    };
    let values = vec![("AIM", aim), ("LEAD", lead.to_string()), ("drag", fitter.far())];
    fitter.end_loop(chosen, Template(include_str!("../../parts/sweep.red")), values, 9)
}

impl Fitter<'_> {
    /// One of the warrior's own, which runs.
    fn pick_loop(&mut self, suits: impl Fn(Loop) -> bool) -> Option<Loop> {
        let (runs, line) = (&self.usage?.runs, |index| self.assembly.line_of(index).map(|line| line - 1));
        let found = (0..self.own_length()).filter(|jump| runs[*jump] > 1).filter_map(|jump| {
            let (instruction, back) = (self.code[jump], signed(self.code[jump].a.value, self.settings.core_size));
            let jumps = matches!(instruction.opcode, Opcode::Jmp | Opcode::Jmz | Opcode::Jmn | Opcode::Djn);
            let head = jump
                .checked_add_signed(back as isize)
                .filter(|_| jumps && instruction.a.mode == Mode::Direct && back < 0)?;
            self.line
                .is_none_or(|chosen| (line(head)..=line(jump)).contains(&Some(chosen)))
                .then_some(Loop { head, jump })
        });
        let loops = Vec::from_iter(found.filter(|found| suits(*found)));
        self.random.pick(&loops).copied()
    }

    /// One that ends in a JMP, or in a DJN stream. With `is_idle`, it is a JMP whose B-operand does nothing.
    fn endless_loop(&mut self, is_idle: bool) -> Option<Loop> {
        let code = self.code;
        self.pick_loop(|Loop { jump, .. }| {
            let has_no_effect = matches!(code[jump].b.mode, Mode::Direct | Mode::Immediate);
            let is_a_stream = code[jump].opcode == Opcode::Djn && !has_no_effect;
            if is_idle {
                code[jump].opcode == Opcode::Jmp && has_no_effect
            } else {
                code[jump].opcode == Opcode::Jmp || is_a_stream
            }
        })
    }

    /// The cell whose B-field says where a test in the loop looks.
    fn pointer_of_scan(&self, Loop { head, jump }: Loop) -> Option<usize> {
        let tests = |index: &usize| {
            matches!(self.code[*index].opcode, Opcode::Jmz | Opcode::Jmn | Opcode::Seq | Opcode::Sne | Opcode::Cmp)
        };
        let test = (head..jump).find(tests)?;
        match self.code[test].b {
            b if b.mode == Mode::Direct => Some(test),
            b => test
                .checked_add_signed(signed(b.value, self.settings.core_size) as isize)
                .filter(|cell| *cell < self.code.len()),
        }
    }

    /// The loop ends after some turns, and the `count` instructions of the template follow.
    fn end_loop(
        &mut self,
        chosen: Loop,
        template: Template,
        mut values: Vec<(&str, String)>,
        count: i64,
    ) -> Option<()> {
        let turns = match self.pointer_of_scan(chosen) {
            Some(_) => 1 << self.random.between(0, 6),
            None => self.size() / self.random.between(3, 30),
        };
        let distance = (chosen.jump - chosen.head) as i64 + self.random.between(6, 12);
        values.extend([
            ("turns", self.random.between(turns, 2 * turns - 1).to_string()),
            ("DISTANCE", distance.to_string()),
        ]);
        self.rewrite_jump(chosen.jump, Some("djn.b"), &format!("#{}", self.name("turns")))?;
        self.insert(chosen.jump + 1, &template.lines(&values, self.assembly), count)
    }

    /// It keeps its target, and gets another B-operand, and perhaps another opcode.
    fn rewrite_jump(&mut self, jump: usize, opcode: Option<&str>, b: &str) -> Option<()> {
        let (assembly, statement) = (self.assembly, plain(self.assembly, jump)?);
        let (code, operand) = (code_span(assembly, statement), &assembly.image.encoded[jump].operands[0]);
        let target = assembly
            .expansion
            .trace
            .span_of(&assembly.expansion.evaluations[operand.evaluation?].tokens)
            .filter(|target| code.contains(*target))?;
        let old = &assembly.text
            [code.start..operand.mode.map_or(target, |mode| mode.span).start.clamp(code.start, target.start)];
        let new = opcode.map_or(old.to_owned(), |opcode| {
            let opcode = if self.is_88 { &opcode[..3] } else { opcode };
            let opcode = if old.starts_with(char::is_uppercase) { opcode.to_uppercase() } else { opcode.to_owned() };
            format!("{:1$}", opcode + " ", old.len())
        });
        self.edits.push(Edit::replace(code, format!("{new}{}, {b}", target.of(&assembly.text))));
        Some(())
    }
}

/// A loop that bombs itself, or the clear below it, must end before it does. This runs the warrior, whose last new EQU `turns` ends such a
/// loop, and lowers that if need be.
pub(super) fn fewer_turns(assembly: &Assembly, before: &Assembly) -> Option<Edit> {
    let ((turns, span), warrior) = (assembly.constant(&Template::name("turns", before))?, assembly.warrior()?);
    let has_it = |at: usize| assembly.expansion.evaluations[at].tokens.iter().any(|token| token.span == span);
    let jump = assembly
        .image
        .encoded
        .iter()
        .position(|line| line.operands.iter().filter_map(|it| it.evaluation).any(has_it))?;
    let clear = jump + 1..=jump + warrior.code.len() - before.image.encoded.len();
    let mut round = Match::new(assembly.hill().settings, vec![warrior.clone()], Seed::Checksum).ok()?.round(1);
    let (mut left, head) =
        (turns, jump.checked_add_signed(signed(warrior.code[jump].a.value, assembly.core_size()) as isize)?);
    let is_whole = |core: &[Instruction]| {
        core[clear.clone()] == warrior.code[clear.clone()]
            && (head..=jump).all(|index| !changes_kind(warrior.code[index], core[index]))
    };
    while left > 0 && is_whole(round.core()) {
        left = round.core()[jump].b.value.into();
        round.step(&mut ()).then_some(())?;
    }
    (left > 0 && left < turns).then(|| Edit::replace(span, (turns - left).to_string()))
}
