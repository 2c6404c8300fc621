//! How usual an instruction is among its neighbours. A slip mostly makes an odd one, so the edits that make it usual again are
//! tried first.

use std::collections::HashMap;
use std::sync::LazyLock;

use corelab_mars::{Instruction, Mode, Operand, signed};

/// Lines of a situation, a colon, and then each thing that was seen in it with the number of published warriors that have it.
/// `examples/count_words.rs` writes it.
const COUNTS: &str = include_str!("usual.txt");

/// The total, and each count.
type Counts = (f64, Vec<(&'static str, f64)>);

/// By situation.
static TABLE: LazyLock<HashMap<&str, Counts>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let (situation, counts) = line.split_once(": ")?;
        let counts = counts
            .split(' ')
            .map(|pair| pair.rsplit_once('=').and_then(|(seen, count)| Some((seen, count.parse().ok()?))));
        let counts: Vec<(&str, f64)> = counts.collect::<Option<_>>()?;
        Some((situation, (counts.iter().map(|(_, count)| count).sum(), counts)))
    };
    COUNTS.lines().filter_map(entry).collect()
});

/// Each situation, with what is seen in it, if `instruction` stood at this index.
pub fn features(code: &[Instruction], index: usize, instruction: Instruction, core_size: u32) -> Vec<(String, String)> {
    let Instruction { opcode, modifier, a, b } = instruction;
    let (name, modes) = (opcode.name(), format!("{}{}", a.mode.symbol(), b.mode.symbol()));
    let opcode_at = |offset: i64| {
        let other = index.checked_add_signed(offset as isize).and_then(|index| code.get(index));
        other.map_or("none", |other| if offset == 0 { name } else { other.opcode.name() })
    };
    let mut all = vec![
        (format!("after {}", opcode_at(-1)), name.to_owned()),
        (format!("after {name}"), opcode_at(1).to_owned()),
        (name.to_owned(), modifier.name().to_owned()),
        (format!("{name}.{}", modifier.name()), modes.clone()),
        (format!("{name} {modes}"), if a.value == b.value { "same" } else { "other" }.to_owned()),
    ];
    for (field, Operand { mode, value }) in [('A', a), ('B', b)] {
        let value = signed(value, core_size);
        let size = match value {
            -2..=2 => value.to_string(),
            -20..=-3 => "back".to_owned(),
            3..=20 => "on".to_owned(),
            _ => "far".to_owned(),
        };
        all.push((format!("{name} {field}{}", mode.symbol()), size));
        let target = if mode == Mode::Immediate { "none" } else { opcode_at(value) };
        all.push((format!("{name} {field}{} at", mode.symbol()), target.to_owned()));
    }
    all
}

/// The logarithm of its probability.
pub(super) fn likelihood(code: &[Instruction], index: usize, instruction: Instruction, core_size: u32) -> f64 {
    let of_feature = |(situation, seen): (String, String)| {
        let (total, counts) = TABLE.get(&*situation).map_or((0.0, &[][..]), |(total, counts)| (*total, counts));
        let count = counts.iter().find(|(other, _)| *other == seen).map_or(0.0, |(_, count)| *count);
        ((count + 0.4) / (total + 12.0)).ln()
    };
    features(code, index, instruction, core_size).into_iter().map(of_feature).sum()
}
