//! The parts that go below the warrior's own code, and run before it or never.

use corelab_base::{Edit, line_ending};

use super::fitter::{DECOY, Fitter, HANDOVERS};
use super::template::Template;
use crate::edits::steps::imp_rings;

const SCAN: usize = 0;
const IMPS: usize = 1;
const BOOT: usize = 2;
/// Copying more takes longer than it is worth.
const LONGEST_BOOT: usize = 30;

pub(super) fn quickscan(fitter: &mut Fitter<'_>) -> Option<()> {
    // The instructions for 12 cells, and those of the decoder and the attack.
    let (per_row, rest) = if fitter.is_88 { (12, 9) } else { (10, 14) };
    let most_rows = ((fitter.room() - rest) / per_row).min(if fitter.is_88 { 3 } else { 5 });
    let rows = Some(fitter.random.between(most_rows - 2, most_rows).max(1)).filter(|_| most_rows >= 1)?;
    let widest = (fitter.size() - 2 * i64::from(fitter.settings.max_length)) / (12 * rows + 4);
    let gap = Some(fitter.random.between(widest * 2 / 3, widest))
        .filter(|gap| 4 * gap > fitter.settings.max_length.into())?;
    let values = vec![
        ("scan_rows", rows.to_string()),
        ("LAST", (12 * rows + 3).to_string()),
        ("CELLS", (12 * rows).to_string()),
        ("scan_gap", gap.to_string()),
        ("scan_fan", fitter.random.between(4, 9).to_string()),
        ("scan_bombs", fitter.random.between(7, 16).to_string()),
    ];
    let template = if fitter.is_88 {
        include_str!("../../parts/quickscan-88.red")
    } else {
        include_str!("../../parts/quickscan.red")
    };
    fitter.open_with(SCAN, "quick", Template(template), values, per_row * rows + rest)
}

pub(super) fn imps(fitter: &mut Fitter<'_>) -> Option<()> {
    let rings = Vec::from_iter(imp_rings(fitter.settings.core_size).take(if fitter.random.chance(70) { 1 } else { 2 }));
    let &(points, step) = rings.last().filter(|(points, _)| *points < fitter.settings.max_processes.into())?;
    let fewest = i64::from((points as u64).next_power_of_two().ilog2());
    let (doublings, name) = (fitter.random.between(fewest, fewest + 2), fitter.name("imp_step"));
    let imp = match fitter.random.chance(50) {
        _ if fitter.is_88 => format!("0, {name}"),
        true => format!("#{name}, *0"),
        false => format!("#{}, {name}", fitter.far()),
    };
    let values = vec![
        ("imp_step", step.to_string()),
        ("imp_away", fitter.far()),
        ("DOUBLINGS", doublings.to_string()),
        ("IMP", imp),
    ];
    fitter.open_with(IMPS, "launch", Template(include_str!("../../parts/imps.red")), values, doublings + 7)
}

pub(super) fn boot(fitter: &mut Fitter<'_>) -> Option<()> {
    let length = Some(fitter.own_length()).filter(|length| (1..=LONGEST_BOOT).contains(length))?;
    let values = vec![
        ("boot_away", fitter.far()),
        ("FIRST", fitter.label(0, "top")?),
        ("LAST", fitter.label(length - 1, "bottom")?),
    ];
    fitter.open_with(BOOT, "boot", Template(include_str!("../../parts/boot.red")), values, length as i64 + 1)
}

pub(super) fn decoy(fitter: &mut Fitter<'_>) -> Option<()> {
    let length = Some(fitter.random.between(fitter.room() / 2, fitter.room()))
        .filter(|_| fitter.room() >= 8 && fitter.assembly.equ_text(DECOY).is_none())?;
    let lines = Template(include_str!("../../parts/decoy.red")).lines(&[(DECOY, length.to_string())], fitter.assembly);
    fitter.append(&lines, length)
}

impl Fitter<'_> {
    /// The part that has this place among the [`HANDOVERS`], and starts at `label`.
    fn open_with(
        &mut self,
        stage: usize,
        label: &str,
        template: Template,
        mut values: Vec<(&str, String)>,
        count: i64,
    ) -> Option<()> {
        self.assembly.expansion.names.find(HANDOVERS[stage]).is_none().then_some(())?;
        values.push(("START", self.successor(stage)?));
        let lines = template.lines(&values, self.assembly) + &self.redirect(stage, &self.name(label));
        self.append(&lines, count)
    }

    fn append(&mut self, lines: &str, count: i64) -> Option<()> {
        let line = self.assembly.last_line_of_code().filter(|_| count <= self.room())? + 1;
        let lines = format!("\n{lines}").replace('\n', line_ending(&self.assembly.text));
        self.edits.push(Edit::insert(self.assembly.outline.lines.get(line)?.span.start, lines));
        Some(())
    }
}
