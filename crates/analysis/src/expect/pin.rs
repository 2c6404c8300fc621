//! Claims written from what a warrior does now. Their limits leave a tenth to spare, so that a line more breaks none.

use corelab_base::{Edit, Fix, line_ending};
use corelab_redcode::Assembly;

use crate::profile::{ATTACK_REACH, Line, Profile, Scan};

const MOST_LOOPS: usize = 4;

/// `None` if all that it would write is there.
pub(crate) fn pin(assembly: &Assembly, profile: &Profile) -> Option<Fix> {
    let mut claims = Vec::from_iter(survival(assembly, profile));
    claims.extend(loops(assembly, profile).take(MOST_LOOPS).flatten());
    claims.extend(scans(assembly, profile));
    claims.retain(|new| {
        assembly.claims().all(|(_, old)| without_limit(old.span.of(&assembly.text)) != without_limit(new))
    });
    let (outline, end) = (&assembly.outline, line_ending(&assembly.text));
    let last_code = outline
        .code
        .clone()
        .rfind(|line| *line <= assembly.expansion.facts.last_line && !outline.tokens(*line).is_empty())?;
    let (after, gap) = outline.claims().last().map_or((last_code, end), |(line, _)| (line, ""));
    let text: String = claims.iter().map(|claim| format!("{end};expect {claim}")).collect();
    let edit = Edit::insert(outline.lines[after].span.end, gap.to_owned() + &text);
    (!claims.is_empty()).then(|| Fix::suggestion("Pin what the warrior does now, as `;expect` claims", vec![edit]))
}

/// An author's own limit stands.
fn without_limit(claim: &str) -> &str {
    let subject = claim.trim_end_matches(|last: char| last.is_ascii_digit()).strip_suffix(' ').unwrap_or(claim);
    subject.trim_end_matches(" by").trim_end_matches(" until")
}

fn survival(assembly: &Assembly, profile: &Profile) -> Option<String> {
    if profile.alive && profile.cycles == u64::from(assembly.hill().settings.cycles) {
        return Some("survives".to_owned());
    }
    Some(earlier(profile.cycles as u32)).filter(|cycles| *cycles > 0).map(|cycles| format!("survives {cycles}"))
}

/// For each run of lines that repeat: when it starts, and how long it is left whole.
fn loops(assembly: &Assembly, profile: &Profile) -> impl Iterator<Item = Vec<String>> {
    let repeats = |line: &Line| line.executed + line.strays - line.deaths > 2 * (line.copies + 1).min(10);
    let runs =
        profile.lines.chunk_by(move |one, next| repeats(one) == repeats(next)).filter(move |lines| repeats(&lines[0]));
    runs.filter_map(|lines| {
        let indexes = |line: usize| {
            (0..).map_while(|index| Some((index, assembly.line_of(index)?))).filter(move |(_, at)| *at == line)
        };
        let (start, stop) = (indexes(lines.first()?.line).next()?.0, indexes(lines.last()?.line).last()?.0);
        let [first, last] = [start, stop].map(|index| address(assembly, index));
        let range = if start == stop { first } else { format!("{first}..{last}") };
        let begins = lines.iter().filter_map(|line| line.first_cycle).min()?;
        let spares = match lines.iter().filter_map(|line| Some(line.self_hit?.cycle)).min().map(earlier) {
            None => Some(format!("spares {range}")),
            Some(until) => (until > begins).then(|| format!("spares {range} until {until}")),
        };
        let reaches = lines.iter().find_map(|line| Some((label_of(assembly, line.line)?.0, line.first_cycle?)));
        Some(
            reaches
                .map(|(label, cycle)| format!("reaches {label} by {}", later(cycle)))
                .into_iter()
                .chain(spares)
                .collect(),
        )
    })
}

/// By the nearest label, so that it moves with the code.
fn address(assembly: &Assembly, index: usize) -> String {
    match assembly.labels().min_by_key(|(_, at)| (at.abs_diff(index), *at)) {
        Some((label, at)) if at == index => label.to_owned(),
        Some((label, at)) => format!("{label}{:+}", index as i64 - at as i64),
        None => index.to_string(),
    }
}

/// The first and the last scan that works.
fn scans(assembly: &Assembly, profile: &Profile) -> Vec<String> {
    let mut working = profile.scans.iter().filter(|scan| scan.attacked);
    let claim = |scan: &Scan| {
        let anchor = (1..=scan.line)
            .rev()
            .find_map(|line| label_of(assembly, line))
            .filter(|(_, index)| *index < scan.cell as usize);
        let cell = |shift: i64| match anchor {
            Some((label, index)) => format!("{label}{:+}", i64::from(scan.cell) - index as i64 + shift),
            None => (i64::from(scan.cell) + shift).to_string(),
        };
        let (reach, by) = (i64::from(ATTACK_REACH) - 1, later(scan.cycle + scan.attack?.delay));
        let claim =
            format!("given core[{}] = spl #1, #1: writes core[{}..{}] by {by}", cell(0), cell(-reach), cell(reach));
        (2 * ATTACK_REACH < assembly.core_size()).then_some(claim)
    };
    [working.next(), working.next_back()].into_iter().flatten().filter_map(claim).collect()
}

fn label_of(assembly: &Assembly, line: usize) -> Option<(&str, usize)> {
    assembly.labels().find(|(_, index)| assembly.line_of(*index) == Some(line))
}

/// To two figures.
fn later(cycle: u32) -> u32 {
    let cycle = cycle + cycle / 10 + 2;
    cycle.next_multiple_of(10_u32.pow(cycle.ilog10().saturating_sub(1)))
}

fn earlier(cycle: u32) -> u32 {
    let cycle = (cycle - cycle / 10).saturating_sub(1);
    cycle - cycle % 10_u32.pow(cycle.max(1).ilog10().saturating_sub(1))
}
