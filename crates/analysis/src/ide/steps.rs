//! Hover and completion for a number that is the step of a loop or of an imp.

use corelab_base::wording::{counted, markdown_text, with_commas};
use corelab_base::{Edit, Span, apply_edits};
use corelab_ide::{Completion, CompletionKind};
use corelab_mars::{Instruction, Mode, signed};
use corelab_redcode::expand::symbols::{Definition, Meaning};
use corelab_redcode::{Assembly, assemble};

use crate::profile::{Step, StepKind, early_steps, is_imp};
use crate::steps::{LARGEST_RING, RankedStep, Ranking, greatest_common_divisor, imp_rings, inverse, moduli};

/// Thousandths of the core. Such steps spread out well, so the warrior is slow to hit itself.
const TRIAL_STEPS: [u32; 3] = [382, 276, 414];
const OFFERED_OF_ITS_MODULUS: usize = 8;
const OFFERED_OF_ANOTHER: usize = 3;
const OFFERED_MODULI: usize = 6;
const OFFERED_RINGS: usize = 6;

#[derive(Clone, Copy)]
enum Purpose {
    /// The loop moves on by so many times the number.
    Loop {
        kind: StepKind,
        times: u32,
    },
    Imp,
}

/// Found by writing other numbers at `place`, and seeing what follows them. So it does not matter what is there now.
fn purpose(assembly: &Assembly, place: Span) -> Option<Purpose> {
    let size = assembly.core_size();
    // A trial that breaks an assert must not move the warrior to another hill.
    let mut options = assembly.options.clone();
    options.hill = Some(assembly.hill());
    // With any factor allowed, some factor would fit by chance.
    let most_times = (size / 16).max(16);
    let mut earlier: Vec<(u32, Step)> = Vec::new();
    for share in TRIAL_STEPS {
        let value = ((u64::from(size) * u64::from(share) / 1000) as u32..size)
            .find(|value| greatest_common_divisor(*value, size) == 1)?;
        let text = apply_edits(&assembly.text, &[Edit::replace(place, value.to_string())]);
        let trial = assemble(&text, &options);
        // The number counts a FOR loop, which makes each trial slow.
        if trial.expansion.length > assembly.expansion.length + assembly.hill().settings.max_length as usize {
            return None;
        }
        let rings = |assembly: &Assembly| {
            assembly.image.warrior.code.iter().filter(|imp| imp_step(**imp) == Some(value)).count()
        };
        if rings(&trial) > rings(assembly) {
            return Some(Purpose::Imp);
        }
        let makes = |value: u32, times: u32, step: &Step| {
            let made = i64::from(value) * i64::from(times);
            [step.step, -step.step].iter().any(|step| (made - step) % i64::from(size) == 0)
        };
        let steps = early_steps(&trial);
        for step in &steps {
            let is_changed = |before: &Step| before.lines == step.lines && before.step != step.step;
            for (other, before) in earlier.iter().filter(|(_, before)| is_changed(before)) {
                let fits = |times: &u32| makes(value, *times, step) && makes(*other, *times, before);
                if let Some(times) = (1..=most_times).find(fits) {
                    return Some(Purpose::Loop { kind: step.kind, times });
                }
            }
        }
        earlier.extend(steps.into_iter().map(|step| (value, step)));
    }
    None
}

fn imp_step(imp: Instruction) -> Option<u32> {
    match (imp.b.mode, imp.b.value) {
        _ if !is_imp(imp) => None,
        (Mode::Direct, step) => Some(step),
        (Mode::AIndirect, 0) => Some(imp.a.value),
        _ => None,
    }
}

pub fn equ_on(assembly: &Assembly, line: usize) -> Option<&Definition> {
    let is_it = |definition: &&Definition| {
        matches!(definition.meaning, Meaning::Equ(_)) && assembly.outline.line_at(definition.span.start) == line
    };
    assembly.expansion.symbols.all().map(|(_, definition)| definition).find(is_it)
}

/// An EQU that nothing uses yet has only its name to go by.
fn purpose_by_name(assembly: &Assembly, place: Span) -> Option<Purpose> {
    let name = assembly.expansion.names.text(equ_on(assembly, assembly.outline.line_at(place.start))?.name);
    let words = assembly.text.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    let is_unused = words.filter(|word| *word == name).nth(1).is_none();
    let name = name.to_ascii_lowercase();
    let purpose = if name.contains("imp") { Purpose::Imp } else { Purpose::Loop { kind: StepKind::Bombs, times: 1 } };
    (is_unused && name.contains("step")).then_some(purpose)
}

/// Markdown about the `value` that is written at `place`, if it is a step.
pub fn hover(assembly: &Assembly, value: i64, place: Span) -> Option<String> {
    let size = assembly.core_size();
    let text = match purpose(assembly, place).or_else(|| purpose_by_name(assembly, place))? {
        Purpose::Loop { kind, times } => {
            let step = (value % i64::from(size) * i64::from(times)).rem_euclid(size.into()) as u32;
            let (ranking, shot) = (Ranking::on(&assembly.hill().settings), kind.shot());
            match times {
                1 => ranking.sentences(value, shot),
                _ => {
                    format!("The loop moves on by {times} times this. {}", ranking.sentences(signed(step, size), shot))
                }
            }
        }
        Purpose::Imp => {
            let points = inverse(value, size).filter(|points| (2..=LARGEST_RING).contains(points))?;
            format!("A step of {value} closes an imp ring of {points} points.")
        }
    };
    Some(markdown_text(&text))
}

/// For the digits at `place`, of which there may be none yet.
pub fn completions(assembly: &Assembly, place: Span) -> Vec<Completion> {
    let size = assembly.core_size();
    let offer = |value: i64, detail: String| Completion {
        label: value.to_string(),
        kind: CompletionKind::Number,
        span: place,
        detail,
        markdown: None,
        snippet: None,
    };
    let typed = place.of(&assembly.text).parse::<u32>().ok();
    let (kind, times) = match purpose(assembly, place).or_else(|| purpose_by_name(assembly, place)) {
        Some(Purpose::Loop { kind, times }) => (kind, times),
        Some(Purpose::Imp) => {
            let ring = |(points, step)| offer(step, format!("an imp ring of {points} points"));
            let rings = imp_rings(size).filter(|(points, _)| *points < size.into()).take(OFFERED_RINGS).map(ring);
            let mut offers = Vec::from_iter([offer(1, "a single imp".to_owned())].into_iter().chain(rings));
            // Enter takes the first, so that is the one which was probably meant.
            let distance = |at: &usize| Some(offers[*at].label.parse::<u32>().ok()?.abs_diff(typed?));
            let nearest = (0..offers.len()).min_by_key(distance).unwrap_or(0);
            offers[..=nearest].rotate_right(1);
            return offers;
        }
        None => return Vec::new(),
    };
    // Every step that the loop can have is a multiple of this.
    let shared = greatest_common_divisor(times, size);
    let (period, ranking) = (size / shared, Ranking::on(&assembly.hill().settings));
    let factor = inverse((times / shared).into(), period).unwrap_or(1);
    let present = typed
        .map(|value| greatest_common_divisor((u64::from(value) * u64::from(times) % u64::from(size)) as u32, size));
    let others = moduli(size).filter(|modulus| modulus.is_multiple_of(shared)).take(OFFERED_MODULI);
    let mut offers = Vec::new();
    for modulus in present.into_iter().chain(others.filter(|modulus| Some(*modulus) != present)) {
        let count = if Some(modulus) == present { OFFERED_OF_ITS_MODULUS } else { OFFERED_OF_ANOTHER };
        for RankedStep { step, bombs, .. } in ranking.steps(Some(modulus)).into_iter().take(count) {
            let (bombs, target) = (counted(with_commas(bombs.into()), kind.shot()), counted(ranking.size, "cell"));
            let detail = format!("a step of {step} (mod {modulus}): {bombs} to reach a warrior of {target}");
            offers.push(offer(i64::from(step / shared) * factor % i64::from(period), detail));
        }
    }
    offers
}
