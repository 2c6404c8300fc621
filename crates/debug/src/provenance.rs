//! Cells in words.

use crate::{Machine, Writer};

/// What a cell holds, which line it comes from and who wrote it last.
pub fn describe_cell(machine: &dyn Machine, address: usize) -> Option<String> {
    let (program, cell) = (machine.program(), machine.cell(address)?);
    let source = match cell.site {
        Some(site) if machine.loaded_site(address) == cell.site => format!(", loaded from {}", program.place(site)),
        Some(site) => format!(", a copy of {}", program.place(site)),
        None => String::new(),
    };
    let writer = match cell.written {
        Some(Writer::Program(action)) => format!("last written {}", program.attribution(action)),
        Some(Writer::User) => "set in the debugger".to_owned(),
        Some(Writer::Claim) => "set by the claim's `given`".to_owned(),
        None => "never written".to_owned(),
    };
    Some(format!("{} is {}{source}, {writer}", machine.location_name(address), cell.text))
}

/// A line for each of the cells within `radius` of `centre`, and the index of the centre's line.
pub fn listing(machine: &dyn Machine, centre: usize, radius: usize) -> (Vec<String>, usize) {
    let (addresses, index): (Vec<_>, _) = match machine.memory_size() {
        Some(size) => {
            let radius = radius.min((size - 1) / 2);
            ((0..=2 * radius).map(|offset| (centre + size - radius + offset) % size).collect(), radius)
        }
        None => ((centre.saturating_sub(radius)..=centre.saturating_add(radius)).collect(), centre.min(radius)),
    };
    (lines_of(machine, addresses.into_iter(), centre), index)
}

/// With an arrow at `centre`.
pub(crate) fn lines_of(machine: &dyn Machine, addresses: impl Iterator<Item = usize>, centre: usize) -> Vec<String> {
    let program = machine.program();
    let line = |address| {
        let cell = machine.cell(address)?;
        let arrow = if address == centre { "=>" } else { "" };
        let source = cell.site.map(|site| format!("; {}", program.place(site))).unwrap_or_default();
        let line = format!("{arrow:<2}{address:>6}  {:<8} {:<24} {source}", cell.label.unwrap_or_default(), cell.text);
        Some(line.trim_end().to_owned())
    };
    addresses.filter_map(line).collect()
}
