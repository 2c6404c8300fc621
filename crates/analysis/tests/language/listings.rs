//! Reading what `pmars -r 0` prints.

use corelab_base::{Document, apply_edits};
use corelab_ide::apply_safe_fixes;
use corelab_redcode::{Hill, Listing, Options, assemble};

use crate::support::{analysis, code, codes, diagnostics, language};

const DRIP: &str = "bomb dat #0, #0\ntop add #36, bomb\nmov bomb, @bomb\njmp top\nend top\n";

fn listed(header: &str, options: &Options) -> String {
    assemble(&format!("{header}\n{DRIP}"), options).listing(Listing::Pmars).unwrap()
}

fn drip() -> String {
    listed(";name Drip\n;author Someone", &Options::default())
}

#[test]
fn a_listing_gives_back_its_warrior_with_any_name() {
    let old_rules = Options::on(*Hill::ALL.iter().find(|hill| hill.name == "88").unwrap());
    let names = ["Drip", "say \"hi\"", "a ; b", ";redcode", "Zoë\u{a0}雨", "x\" (length 9) by \"y", "end \\", "for 0"];
    for (name, options) in names.iter().flat_map(|name| [(name, Options::default()), (name, old_rules.clone())]) {
        let listing = listed(&format!(";name {name}\n;author \"Q\"; é"), &options);
        for text in
            [listing.replace('\n', "\r\n"), format!("\u{feff}{listing}"), format!("\n; kept\n{listing}"), listing]
        {
            let read = assemble(&text, &options);
            assert_eq!(read.warrior(), Some(assemble(DRIP, &options).warrior().unwrap()), "{text}");
            assert_eq!((read.name(), read.author()), (*name, "\"Q\"; é"));
        }
    }
}

#[test]
fn lines_that_are_added_to_a_listing_count() {
    let read = assemble(&format!(";redcode-tiny\n;name Renamed\n{}PIN 7\n", drip()), &Options::default());
    assert_eq!((read.name(), read.author(), read.hill().name), ("Renamed", "Someone", "tiny"));
    assert_eq!(read.warrior().unwrap().pin, Some(7));
    assert!(code(&format!("{}dat 1, 2 ; step by step scores 3\n", drip())).contains("DAT.F $1, $2"));
}

#[test]
fn the_scores_below_a_listing_are_no_code() {
    for scores in ["Drip by Someone scores 0\n", "mov by B scores 3\nC by D scores 0\nResults: 1 0 0\n\n", "1 0\n0 0"] {
        let text = drip() + scores;
        assert_eq!((code(&text), codes(&text)), (code(DRIP), vec!["portability"]), "{text}");
    }
    assert_eq!(code(&format!("{}1 0\ndat 0\n", drip())), "syntax-error");
}

#[test]
fn a_second_listing_and_a_wrong_length_get_warnings() {
    let two = drip().repeat(2) + "Results: 1 0 0\n";
    assert_eq!((code(&two), codes(&two)), (code(DRIP), vec!["portability", "second-warrior"]));
    assert_eq!(diagnostics(&two)[1].span.start, drip().len());
    let cut = drip().lines().take(5).collect::<Vec<_>>().join("\n");
    let found = diagnostics(&cut).into_iter().find(|found| found.code == "listing-length").unwrap();
    assert_eq!(found.message, "this line says that the listing has 4 instructions, but it has 2");
}

#[test]
fn a_program_line_counts_only_at_the_start_of_the_code() {
    let line = "Program \"Other\" (length 1) by \"Else\"";
    for text in
        [format!("{line}\n;redcode\njmp 0"), format!("for 0\n{line}\nrof\njmp 0"), format!("jmp 0\nend\n{line}")]
    {
        assert_eq!((assemble(&text, &Options::default()).name(), codes(&text)), ("Unknown", vec![]), "{text}");
    }
    assert_eq!(code(&format!("jmp 0\n{line}")), "syntax-error");
}

#[test]
fn a_listing_changes_only_when_its_owner_asks() {
    let text = listed(";name START; not code", &Options::default()) + "START; not code by Anonymous scores 0\n";
    assert_eq!(analysis(&text).format(), Ok(Vec::new()));
    assert_eq!(&*apply_safe_fixes(&language(), Document::from_text(&text)).0.text, text);

    let renamed = apply_edits(&text, &analysis(&text).rename(text.find("START  ").unwrap(), "top").unwrap());
    assert!(renamed.starts_with("Program \"START; not code\"") && renamed.contains("ORG      top\n"), "{renamed}");

    let source = apply_edits(&text, &diagnostics(&text)[0].fixes[0].edits);
    assert_eq!((code(&source), codes(&source)), (code(DRIP), vec![]));
    assert_eq!(assemble(&source, &Options::default()).name(), "START; not code");
}
