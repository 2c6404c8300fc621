//! From a [`Genome`] to source that a person can read.

use corelab_mars::{Mode, Opcode};
use corelab_redcode::assemble::{default_modifier, takes_one_operand};

use super::genome::{Constant, Genome, Line, Sum, Symbol, Term, id_of};

/// Its EQUs and its code, not yet in columns, with a comment on the lines that `comment` has one for.
pub(super) fn write(genome: &Genome, comment: impl Fn(usize) -> Option<&'static str>) -> String {
    let genome = named(genome);
    let mut text = String::from_iter(genome.constants.iter().map(|it| format!("{} equ {}\n", it.name, it.value)));
    for (place, line) in genome.lines.iter().enumerate() {
        let is_a_new_start = place == genome.start && genome.lines.len() > 20;
        if !text.is_empty()
            && (place == 0 || is_a_new_start || (line.label.is_some() && ends_a_block(&genome, place - 1)))
        {
            text.push('\n');
        }
        text += &statement(&genome, place);
        text.extend(comment(place).map(|comment| format!(" ; {comment}")));
        text.push('\n');
    }
    format!("{text}\n end {}\n", genome.lines[genome.start].label.as_deref().unwrap_or_default())
}

/// No process gets from it, or from the line above, to the line below, and that line is not more of the same data.
fn ends_a_block(genome: &Genome, place: usize) -> bool {
    let opcode = |place: usize| genome.lines.get(place).map(|line| line.opcode);
    let is_skipped =
        matches!(opcode(place.wrapping_sub(1)), Some(Opcode::Seq | Opcode::Sne | Opcode::Cmp | Opcode::Slt));
    matches!(opcode(place), Some(Opcode::Jmp | Opcode::Dat)) && !is_skipped && opcode(place + 1) != Some(Opcode::Dat)
}

fn statement(genome: &Genome, place: usize) -> String {
    let Line { label, opcode, modifier, operands: [a, b], .. } = &genome.lines[place];
    let mut operation = opcode.name().to_lowercase();
    if *modifier != default_modifier(*opcode, a.0, b.0) {
        operation = format!("{operation}.{}", modifier.name().to_lowercase());
    }
    let [first, second] = [a, b].map(|(mode, sum)| {
        let symbol = if *mode == Mode::Direct { String::new() } else { mode.symbol().to_string() };
        symbol + &formula(genome, sum, place)
    });
    let label = label.as_deref().unwrap_or_default();
    match second == "0" && takes_one_operand(*opcode) && *opcode != Opcode::Dat {
        true => format!("{label} {operation} {first}"),
        false => format!("{label} {operation} {first}, {second}"),
    }
}

fn formula(genome: &Genome, sum: &Sum, place: usize) -> String {
    if is_a_neighbour(genome, sum, place) {
        return genome.value(sum, place).to_string();
    }
    let name = |symbol: &Symbol| match *symbol {
        Symbol::Line(id) => genome.place_of(id).and_then(|place| genome.lines[place].label.as_deref()),
        Symbol::Constant(id) => genome.constant(id).map(|constant| &*constant.name),
    };
    let mut text = String::new();
    for (index, Term { times, factors }) in sum.terms.iter().enumerate() {
        let count = (times.abs() != 1).then(|| times.abs().to_string());
        let product =
            Vec::from_iter(count.into_iter().chain(factors.iter().filter_map(name).map(str::to_owned))).join("*");
        // pMARS 0.9.2, which the public hills run, takes `a-b*c+d` for `a-(b*c+d)`.
        let is_misread = index > 0 && product.contains('*') && (index + 1 < sum.terms.len() || sum.number != 0);
        text += &match (*times < 0, is_misread) {
            (true, true) => format!("-({product})"),
            (true, false) => format!("-{product}"),
            (false, _) => format!("+{product}"),
        };
    }
    if sum.number != 0 || text.is_empty() {
        text += &format!("{:+}", sum.number);
    }
    text.trim_start_matches('+').to_owned()
}

/// It only points at this line or one beside it, which has no label. A number is then clearer than a new label.
fn is_a_neighbour(genome: &Genome, sum: &Sum, place: usize) -> bool {
    let near = &genome.lines[place.saturating_sub(1)..genome.lines.len().min(place + 2)];
    near.iter().any(|line| line.label.is_none() && *sum == Sum::symbol(Symbol::Line(line.id)))
}

/// With a label on each line that is pointed at and on no other, and a constant for each large number.
fn named(genome: &Genome) -> Genome {
    let mut named = genome.clone();
    named.drop_unused_constants();
    // Lines and constants come from several parents, which may have used one name for different things.
    for place in 0..named.lines.len() {
        let label = named.lines[place].label.take();
        named.lines[place].label = label.map(|label| unused(&named, &label).into());
    }
    let own_constants = named.constants.len();
    let mut pointed_at = vec![Symbol::Line(genome.lines[genome.start].id)];
    for (place, line) in genome.lines.iter().enumerate() {
        for (field, (_, sum)) in line.operands.iter().enumerate() {
            let mut sum = sum.clone();
            if sum.terms.is_empty() && line.is_an_address(field) && sum.number != 0 {
                sum = genome.pointing(sum.number, place);
            }
            let has_constant = sum.symbols().any(|symbol| matches!(symbol, Symbol::Constant(_)));
            if !has_constant && genome.is_large(sum.number) {
                let value = std::mem::take(&mut sum.number);
                // In all but the smallest cores, two numbers are not the same by chance.
                let same =
                    named.constants[own_constants..].iter().find(|it| it.value == value && genome.core_size > 200);
                let id = same.map(|it| it.id).unwrap_or_else(|| {
                    let name = unused(&named, number_name(line, field));
                    named.constants.push(Constant { id: id_of(&name), name: name.as_str().into(), value });
                    id_of(&name)
                });
                sum.terms.extend(Sum::symbol(Symbol::Constant(id)).terms);
            }
            if !is_a_neighbour(genome, &sum, place) {
                pointed_at.extend(sum.symbols());
            }
            named.lines[place].operands[field].1 = sum;
        }
    }
    for place in 0..named.lines.len() {
        let line = &named.lines[place];
        let name = if place == named.start { "start" } else { line_name(line) };
        let label = || line.label.clone().unwrap_or_else(|| unused(&named, name).into());
        named.lines[place].label = pointed_at.contains(&Symbol::Line(line.id)).then(label);
    }
    named
}

fn unused(genome: &Genome, name: &str) -> String {
    let labels = || genome.lines.iter().filter_map(|line| line.label.as_deref());
    let is_free = |name: &String| !labels().chain(genome.constants.iter().map(|it| &*it.name)).any(|used| used == name);
    [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}"))).find(is_free).unwrap_or_default()
}

/// These names say only what the instruction shows, since nobody has told us what it is for.
fn line_name(line: &Line) -> &'static str {
    match line.opcode {
        Opcode::Dat => "data",
        Opcode::Mov | Opcode::Ldp | Opcode::Stp => "copy",
        Opcode::Spl => "split",
        Opcode::Jmp | Opcode::Djn => "jump",
        Opcode::Jmz | Opcode::Jmn | Opcode::Cmp | Opcode::Seq | Opcode::Sne | Opcode::Slt => "test",
        Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Div | Opcode::Mod => "change",
        Opcode::Nop => "wait",
    }
}

fn number_name(line: &Line, field: usize) -> &'static str {
    use Opcode::*;
    match (line.opcode, field, line.operands[field].0) {
        (Add | Sub, 0, Mode::Immediate) => "step",
        (Djn, 1, Mode::Immediate) => "count",
        (Dat, ..) | (.., Mode::Immediate) => "number",
        (Spl | Jmp | Jmz | Jmn | Djn, 0, _) => "hop",
        (Spl | Jmp | Nop, _, Mode::Direct) => "pointer",
        (Mov, 0, _) => "source",
        _ => "target",
    }
}
