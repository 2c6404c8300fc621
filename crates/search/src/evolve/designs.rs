//! The warriors with which a run starts: those that it puts together from the pieces in `designs/`, our own opponents, and
//! random code.

use corelab_arena::{Random, bundled};
use corelab_mars::Opcode;
use corelab_redcode::assemble;

use super::breeding::Breeder;
use super::genome::{Genome, id_of};
use super::reading::read;
use crate::edits::steps::imp_rings;
use crate::opponents::DESIGNS;

/// A name, which is also its first label, and Redcode with gaps. `[ONE|OTHER]` is a choice, and a number is drawn for `?far`,
/// `?step`, `?ring` (an imp's step), `?LOW..HIGH` and `?N`, where a number such as `1/4` is that share of the core.
/// `PROCESSES` is how many it is started with.
type Piece = (&'static str, &'static str);

macro_rules! pieces {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../designs/", $name, ".red")))),*] };
}

// A paper needs a process for each of its lines.
const FAST_PAPERS: &[Piece] = pieces!("hopper" "sprayer" "sprinter" "raider" "wiper" "drifter" "slinger");
const SLOW_PAPERS: &[Piece] = pieces!("sower" "sower" "sower" "sower" "planter" "hopper");
const SMALL_STONES: &[Piece] = pieces!("chip" "twister" "twister" "lobber" "grinder" "tosser");
const STONES: &[Piece] = pieces!("pelter" "finisher");
const IMPS: &[Piece] = pieces!("pump" "spiral");
const SCANNERS: &[Piece] = pieces!("watcher");
/// Each ends in a line `after_scan`, which stands for the start of the warrior.
const QUICKSCANS: &[Piece] = pieces!("scan-pairs" "scan-fours" "scan-fours");

/// Kinds of pieces that go well together, each with the most copies of it that are started.
struct Plan {
    /// These have many processes, one for each line of the longest, which copy them all at once.
    together: &'static [(&'static [Piece], i64)],
    /// These have one, and are copied a line at a time.
    alone: &'static [&'static [Piece]],
}

const STONE_AND_PAPER: Plan = Plan { together: &[(SMALL_STONES, 1), (SLOW_PAPERS, 4)], alone: &[] };
const ALL_THREE: Plan = Plan { together: &[(SMALL_STONES, 1), (IMPS, 1), (SLOW_PAPERS, 4)], alone: &[] };
const PAPER: Plan = Plan { together: &[(FAST_PAPERS, 3)], alone: &[] };
const PLANS: &[Plan] = &[
    STONE_AND_PAPER,
    STONE_AND_PAPER,
    STONE_AND_PAPER,
    STONE_AND_PAPER,
    STONE_AND_PAPER,
    ALL_THREE,
    ALL_THREE,
    PAPER,
    PAPER,
    Plan { together: &[(IMPS, 1), (STONES, 1)], alone: &[] },
    Plan { together: &[], alone: &[STONES] },
    Plan { together: &[], alone: &[SCANNERS] },
];

/// The texts of our own opponents, but for those that were evolved: a run would only find them again.
pub(super) fn opponents(breeder: &Breeder) -> Vec<Genome> {
    let bundled = bundled::written_for(&breeder.options);
    let texts = bundled.iter().filter_map(|entrant| entrant.bundled_text.as_deref());
    let assemblies = texts.chain(DESIGNS.iter().map(|(_, text)| *text)).map(|text| assemble(text, &breeder.options));
    assemblies.filter_map(|assembly| read(&assembly, id_of(assembly.name()))).collect()
}

impl Breeder {
    /// `None` if what was drawn does not suit the hill.
    pub fn design(&self, random: &mut Random) -> Option<Genome> {
        let body = match random.chance(15) {
            true => random.pick(&self.opponents)?.clone(),
            false => self.put_together(random).or_else(|| random.pick(&self.opponents).cloned())?,
        };
        Some(random.chance(95).then(|| self.with_quickscan(&body, random)).flatten().unwrap_or(body))
    }

    pub fn put_together(&self, random: &mut Random) -> Option<Genome> {
        let Plan { together, alone } = random.pick(PLANS)?;
        let together: Vec<_> =
            together.iter().map(|(kind, most)| Some((*random.pick(kind)?, *most))).collect::<Option<_>>()?;
        let alone: Vec<Piece> = alone.iter().map(|kind| random.pick(kind).copied()).collect::<Option<_>>()?;
        let mut boot = Vec::new();
        for (name, text) in &alone {
            boot.extend((0..length(text)).map(|line| format!("mov.i {name}+{line}, {name}+{line}+{name}_away")));
            let start = if text.contains(&format!("{name}_start")) { "_start" } else { "" };
            boot.push(format!("{name}_away equ ?far\n spl {name}{start}+{name}_away"));
        }
        let processes = together.iter().map(|((_, text), _)| length(text)).max().unwrap_or(1);
        if processes > 1 {
            // `spl` doubles the processes, and `mov` makes one fewer than double.
            let bits = (0..=(processes - 1).ilog2()).rev().map(|bit| (processes - 1) >> bit & 1);
            boot.extend(bits.map(|bit| if bit == 1 { "spl 1" } else { "mov.i -1, 0" }.to_owned()));
            for ((name, _), most) in &together {
                // Where lines are few, a paper runs where it was loaded.
                let fewest = if self.longest() < 30 { 0 } else { 2.min(*most) };
                for copy in 1..=random.between(fewest.max(i64::from(*most == 1)), *most) {
                    let (away, go) = (format!("{name}_away{copy}"), format!("{name}_boot{copy}"));
                    boot.push(format!(
                        "{away} equ ?far\n mov.i <{go}, {{{go}\n{go} spl {name}+{away}, {name}+{processes}"
                    ));
                }
            }
        }
        // The last to be started needs no new process, unless the piece that comes next also runs in place.
        if together.is_empty() || random.chance(55) {
            *boot.last_mut()? = boot.last()?.replace(" spl ", " jmp ");
        }
        let (names, texts): (Vec<_>, Vec<_>) = together.iter().rev().map(|(piece, _)| *piece).chain(alone).unzip();
        let text = format!("{}\n{}", boot.join("\n "), texts.concat().replace("PROCESSES", &processes.to_string()));
        let mut genome = read(&assemble(&self.filled(&text, random)?, &self.options), id_of(&names.join(" ")))?;
        genome.lines[0].label = Some("boot".into());
        Some(genome)
    }

    /// `None` if it has one, or no room for one.
    pub fn with_quickscan(&self, body: &Genome, random: &mut Random) -> Option<Genome> {
        let (_, text) = random.pick(QUICKSCANS).filter(|_| body.lines.len() + 30 < self.longest())?;
        let mut scan = read(&assemble(&self.filled(text, random)?, &self.options), body.family)?;
        let handover = scan.lines.pop()?.id;
        scan.redirect(handover, body.lines[body.start].id);
        // A scan of fewer cells ends sooner. Each group of cells ends in a jump, and so does the scan.
        let jumps = Vec::from_iter((0..scan.lines.len()).filter(|place| scan.lines[*place].opcode == Opcode::Jmp));
        let groups = random.between(9, 22).min(15) as usize;
        scan.lines.drain(jumps[groups - 1] + 1..=jumps[14]);
        let names = |genome: &Genome| -> Vec<_> {
            let constants = genome.constants.iter().map(|constant| constant.id);
            constants.chain(genome.lines.iter().map(|line| line.id)).collect()
        };
        let taken = names(body);
        if names(&scan).iter().any(|id| taken.contains(id)) {
            return None;
        }
        // The scan goes first, so that a copy of the last piece takes only empty cells with it.
        let mut whole = Genome { start: 0, ..body.clone() };
        whole.lines.splice(..0, scan.lines);
        whole.constants.extend(scan.constants);
        (whole.lines.len() <= self.longest()).then_some(whole)
    }

    pub fn random_code(&self, random: &mut Random) -> Genome {
        let (core_size, family) = (self.hill.settings.core_size, random.bits());
        let mut genome =
            Genome { lines: Vec::new(), constants: Vec::new(), start: 0, core_size, family, credits: Vec::new() };
        let length = random.between(5, 10).min(self.longest() as i64);
        (0..length).for_each(|_| genome.lines.push(Self::blank_line(random)));
        (0..genome.lines.len()).for_each(|place| self.draw_line(&mut genome, place, random));
        genome.start = if random.chance(60) { 0 } else { random.below(length as u64) as usize };
        genome
    }

    fn filled(&self, text: &str, random: &mut Random) -> Option<String> {
        let (size, mut chosen) = (i64::from(self.hill.settings.core_size), String::new());
        for (index, run) in text.split(['[', ']']).enumerate() {
            chosen += if index % 2 == 0 { run } else { random.pick(&Vec::from_iter(run.split('|')))? };
        }
        let number = |text: &str| match text.split_once('/') {
            Some((above, below)) => Some(size * above.parse::<i64>().ok()? / below.parse::<i64>().ok()?),
            None => text.parse().ok(),
        };
        let rings = Vec::from_iter(imp_rings(size as u32).take(if random.chance(90) { 1 } else { 3 }));
        let ring = random.pick(&rings).map(|(_, step)| *step);
        let mut runs = chosen.split('?');
        let mut filled = runs.next()?.to_owned();
        for run in runs {
            let (gap, rest) = run.split_at(run.find([' ', '\n', ',', '*']).unwrap_or(run.len()));
            let (low, high) = gap.split_once("..").unwrap_or((gap, gap));
            let value = match gap {
                "far" => random.between(size / 50, size - size / 50),
                "step" => self.values.any_step(random),
                "ring" => ring?,
                _ => random.between(number(low)?, number(high)?),
            };
            filled += &format!("{value}{rest}");
        }
        Some(filled)
    }
}

/// In instructions.
fn length(piece: &str) -> usize {
    piece.lines().filter(|line| !line.starts_with(';') && !line.contains(" equ ")).count()
}
