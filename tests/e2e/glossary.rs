//! The glossary on the command line and in the manual, and what a score is out of.

use std::fs;

use crate::support::{Sandbox, repository};

#[test]
fn explain_knows_each_form_of_a_term() {
    let sandbox = Sandbox::new();
    let explain = |word| sandbox.run(&["explain", word]).exits(0).stdout;
    for (word, name) in
        [("imp", "imp"), ("IMPS", "imp"), ("imp ring", "imp ring"), ("b-field", "field"), ("stunned", "stun")]
    {
        assert!(explain(word).starts_with(&format!("`{name}` (term): ")), "{word}");
    }
    assert!(
        explain("imp").ends_with("`corelab explain TERM` says what these mean: warrior, cell, core and opponent.\n")
    );
    let both = explain("mod");
    assert!(both.starts_with("`MOD` (opcode)") && both.contains("`modulus` (term)"), "{both}");
    assert!(explain("nano").contains("Just 80 cells and 5 instructions"));
    assert!(sandbox.run(&["explain", "vampyre"]).exits(2).stderr.contains("did you mean `vampire`?"));
}

#[test]
fn explain_lists_the_terms() {
    let sandbox = Sandbox::new();
    let [all, terms] = [&["explain"][..], &["explain", "--glossary"]].map(|args| sandbox.run(args).exits(0).stdout);
    assert!(all.contains(&terms) && all.contains(" MOV "));
    assert!(terms.contains(" imp spiral ") && !terms.contains(" MOV "));
}

#[test]
fn the_glossary_page_is_fresh() {
    let generated = Sandbox::new().run(&["explain", "--glossary", "--markdown"]).exits(0).stdout;
    assert!(generated.contains("\n## imp ring\n\nAn [imp](#imp) made of"));
    let is_fresh = fs::read_to_string(repository().join("docs/glossary.md")).is_ok_and(|text| text == generated);
    assert!(is_fresh, "run `cargo run -- explain --glossary --markdown > docs/glossary.md`");
}

#[test]
fn bench_says_what_a_score_is_out_of_and_what_is_good() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0"), ("b.red", "jmp 0, 1")]);
    let bench = |more: &[&str]| sandbox.run(&[&["bench", "a.red", "--hill", "nano"], more].concat()).exits(0).stdout;
    let out_of = "A score is out of 300: winning every round gives 300, and tying every round gives 100.\n";
    assert!(bench(&[]).contains(&format!("{out_of}Against the bundled opponents, 100 is a fair start")));
    assert!(bench(&["--against", "b.red"]).contains(&format!("{out_of}What is good depends on the opponents")));
}
