//! Counts the words for `crates/mars/hot-words.txt`: `hot_words HILL=PERCENT=FOLDER...`. In each folder, every warrior
//! plays two rounds against the next.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "an example is its own host")]

use std::collections::{BTreeMap, HashMap};
use std::error::Error;

use corelab_base::Encoding;
use corelab_mars::{Instruction, Match, Observer, Seed, Warrior, hot_word_of};
use corelab_redcode::{Hill, Options, assemble};

const LISTED: usize = 160;

#[derive(Default)]
struct Counts(HashMap<Instruction, u64>);

impl Observer for Counts {
    fn execute(&mut self, _: usize, _: u32, mut instruction: Instruction) {
        (instruction.a.value, instruction.b.value) = (0, 0);
        *self.0.entry(instruction).or_default() += 1;
    }
}

fn warriors_in(folder: &str, hill: Hill) -> Result<Vec<Warrior>, Box<dyn Error>> {
    let mut paths = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let texts = paths.iter().filter_map(|path| Some(Encoding::decode(&std::fs::read(path).ok()?).0));
    Ok(texts.filter_map(|text| assemble(&text, &Options::on(hill)).warrior().cloned()).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut shares = BTreeMap::<String, f64>::new();
    for argument in std::env::args().skip(1) {
        let [hill, percent, folder] = argument.splitn(3, '=').collect::<Vec<_>>()[..] else {
            return Err("write HILL=PERCENT=FOLDER, as in 94nop=65=warriors".into());
        };
        let (hill, percent, mut counts): (Hill, f64, _) = (hill.parse()?, percent.parse()?, Counts::default());
        for pair in warriors_in(folder, hill)?.windows(2) {
            let game = Match::new(hill.settings, pair.into(), Seed::Checksum)?;
            let mut rounds = game.rounds();
            (0..2).for_each(|_| drop(rounds.observe(&mut counts)));
        }
        let total: u64 = counts.0.values().sum();
        for (instruction, count) in counts.0 {
            *shares.entry(hot_word_of(instruction)).or_default() += 1000.0 * percent * count as f64 / total as f64;
        }
    }
    let total: f64 = shares.values().sum();
    let mut ranked =
        Vec::from_iter(shares.into_iter().filter(|(word, _)| !word.starts_with("LDP") && !word.starts_with("STP")));
    ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
    ranked.truncate(LISTED);
    ranked.iter().for_each(|(word, share)| println!("{word} {:.0}", share.max(1.0)));
    println!("others {:.0}", (total - ranked.iter().map(|(_, share)| share).sum::<f64>()).max(1.0));
    Ok(())
}
