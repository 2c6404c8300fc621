use corelab_analysis::formatted;
use corelab_analysis::profile::{Strategy, strategies};
use corelab_arena::{Random, bundled};
use corelab_redcode::{Hill, Options, assemble};

use super::breeding::Breeder;
use super::genome::Genome;
use super::reading::read;
use super::writing::write;

fn breeder(hill: &str) -> Breeder {
    let hill = Hill::named(hill).unwrap();
    Breeder::new(Options::on(hill), hill, true)
}

#[test]
fn every_descendant_is_written_as_source_that_gives_its_code() {
    let mut checked = 0;
    for hill in ["94nop", "88", "tiny", "nano", "94x"] {
        let (breeder, mut random) = (breeder(hill), Random(1));
        let mut stock = Vec::from_iter((0..12).filter_map(|_| breeder.design(&mut random)));
        stock.push(breeder.random_code(&mut random));
        for turn in 0..150 {
            let child = breeder.child(&stock[turn % stock.len()], random.pick(&stock).unwrap(), &mut random);
            if !breeder.allows(&child.warrior()) {
                continue;
            }
            let (text, place) = (write(&child, |_| None), turn % stock.len());
            let assembly = assemble(&text, &breeder.options);
            assert_eq!(assembly.warrior(), Some(&child.warrior()), "on {hill}: {:?}\n{text}", assembly.errors());
            assert_eq!(read(&assembly, 0).unwrap().warrior(), child.warrior(), "{text}");
            (stock[place], checked) = (child, checked + 1);
        }
    }
    assert!(checked > 600, "{checked}");
}

#[test]
fn a_constant_moves_all_that_the_source_works_out_from_it() {
    for opponent in bundled::for_hill(&Options::default()) {
        let text = opponent.bundled_text.unwrap();
        let genome = read(&assemble(&text, &Options::default()), 0).unwrap();
        for index in 0..genome.constants.len() {
            let mut changed = genome.clone();
            changed.constants[index].value += 17;
            let value = format!("{}={}", changed.constants[index].name, changed.constants[index].value);
            let text = bundled::with_values(&text, [&value[..]].into_iter(), &Options::default()).unwrap();
            assert_eq!(
                assemble(&text, &Options::default()).image.warrior,
                changed.warrior(),
                "{value} in {}",
                opponent.name
            );
        }
    }
}

#[test]
fn a_load_file_gets_labels_and_constants() {
    let text = "spl #0, <-300\nmov 3, 3\nadd #3044, -1\njmp -2\ndat 0, 0\nspl 1\njmp -6\nend 5";
    let written = write(&read(&assemble(text, &Options::default()), 0).unwrap(), |_| None);
    let expected = "\
target  equ     -300
step    equ     3044

split   spl     #0,    <target
copy    mov     data,  data
        add     #step, copy
        jmp     copy
data    dat     0,     0

start   spl     1
        jmp     split

        end     start
";
    assert_eq!(formatted(&assemble(&written, &Options::default())), expected);
}

#[test]
fn every_plan_gives_code_and_its_quickscan_attacks_all_that_it_looks_at() {
    let (breeder, mut random, mut families) = (breeder("94nop"), Random(2), std::collections::BTreeSet::new());
    for turn in 0..300 {
        let genome = breeder.put_together(&mut random).expect("every plan suits the standard hill");
        families.insert(genome.family);
        if turn < 8 {
            let text = write(&breeder.with_quickscan(&genome, &mut random).unwrap(), |_| None);
            let warrior = assemble(&text, &breeder.options).image.warrior;
            let dead = super::result::dead_blocks(&warrior, breeder.hill.settings);
            assert!(
                dead.iter().all(|block| block.start >= warrior.code.len() - genome.lines.len()),
                "{dead:?}\n{text}"
            );
            let profile =
                corelab_analysis::profile::Profile::of(&assemble(&text, &breeder.options), 300, &false.into());
            let scans = Vec::from_iter(profile.unwrap().scans.into_iter().filter(|scan| scan.cycle <= 18));
            assert!(scans.len() >= 18 && scans.iter().all(|scan| scan.attacked), "{scans:?}\n{text}");
        }
    }
    assert!(families.len() > 40, "{families:?}");
}

#[test]
fn a_formula_is_written_so_that_every_pmars_reads_it_alike() {
    let text = "g equ 100\ntop mov top-(2*g)-7, top-(3*g)+last\nlast jmp top-g*g";
    let written = write(&read(&assemble(text, &Options::default()), 0).unwrap(), |_| None);
    assert!(written.contains("mov top-(2*g)-7, top-(3*g)+last\nlast jmp top-g*g\n"), "{written}");
}

#[test]
fn the_imps_of_a_design_live() {
    let (breeder, mut random) = (breeder("94nop"), Random(3));
    let designs = Vec::from_iter((0..400).filter_map(|_| breeder.put_together(&mut random)));
    for launcher in ["pump_turn", "spiral_turn"] {
        let has_it = |genome: &&Genome| {
            let has = |name: &str| genome.constants.iter().any(|constant| *constant.name == *name);
            has(launcher) && has("pelter_step")
        };
        let with_imps = Vec::from_iter(designs.iter().filter(has_it).map(|genome| {
            let kinds = strategies(breeder.hill.settings, &genome.warrior(), &false.into()).unwrap();
            kinds.contains(&Strategy::Imp)
        }));
        assert!(2 * with_imps.iter().filter(|it| **it).count() > with_imps.len(), "{launcher}: {with_imps:?}");
    }
}
