use corelab_base::Document;
use corelab_base::{MemoryFiles, Span, apply_edits};
use corelab_dunk::{Dunk, levels};

use crate::{analyze, assemble};

#[test]
fn an_empty_file_offers_each_level_with_its_goal_and_court() {
    let actions = analyze("\n").actions(Span::at(0));
    for (level, action) in levels::bundled().zip(&actions) {
        let text = apply_edits("\n", &action.edits);
        let (assembly, analysis) = (assemble(&text), analyze(&text));
        assert_eq!((assembly.level, analysis.diagnostics(), analysis.format()), (Some(level), vec![], Ok(vec![])));
    }
    let shadow = actions.iter().find(|action| action.title == "Play Shadow (3 tasks, par 6, at most 7 lines)").unwrap();
    insta::assert_snapshot!(apply_edits("\n", &shadow.edits));
    assert!(analyze("PS").actions(Span::at(0)).iter().all(|action| !action.title.starts_with("Play")));
}

#[test]
fn a_briefing_is_written_once_and_is_only_comments() {
    let level = format!(";description {}\n;task G1=0 G2=2 R1=1 R2=4 BB=0", "task G1=3 allow lines 4 ".repeat(9));
    let files = std::sync::Arc::new(MemoryFiles::with([("/w/mine.dunk", level.as_str())]));
    let analyze = |text: &str| {
        let document = Document { path: Some("/w/a.dunk".into()), files: files.clone(), ..Document::from_text(text) };
        corelab_ide::analyze(&Dunk, document)
    };
    let briefing = |text: &str| analyze(text).actions(Span::at(0)).into_iter().find(|fix| fix.title.contains("goal"));
    let text = ";level mine\r\nPS\r\n";
    let briefed = apply_edits(text, &briefing(text).unwrap().edits);
    assert_eq!(briefed.matches('\n').count(), briefed.matches("\r\n").count());
    assert_eq!((analyze(&briefed).diagnostics(), analyze(&briefed).tests().len()), (vec![], 1));
    assert_eq!(briefing(&briefed), None);
}

#[test]
fn a_blank_calls_for_the_levels_and_for_no_other_list() {
    let after_blank = |text: &str| analyze(text).triggered_completions(text.len(), ' ');
    let levels = after_blank("PS\n;level ");
    assert_eq!(levels.len(), levels::bundled().count());
    assert!(levels[0].markdown.as_ref().unwrap().contains("task 1  G2  R1  R2  .   G1*"));
    for text in [" ", "MV ", "GO ", "top: ", ";task ", ";level relay ", "; level ", "PS ;level "] {
        assert_eq!(after_blank(text), [], "{text:?}");
    }
}

#[test]
fn a_pass_shows_its_steps_and_how_it_stands_to_par() {
    let outcome = |text: &str| analyze(text).inlay_hints().remove(0).label;
    assert_eq!(outcome(";level layup\nIC\nMV G1,7"), "  ✓ scored in 2 steps; 2 lines, par 1");
    assert_eq!(outcome(";level relay\nPS\nMV G1,7\nPS"), "  ✓ scored in all 2 tasks, in 6 steps; 3 lines, par 3");
    assert_eq!(outcome(";level layup\n;lines 1\nIC\nMV G1,7"), "  ✓ scored in 2 steps; 2 lines, over the limit of 1");
    assert_eq!(outcome(";level layup\n;task G1=0 G2=2 R1=1 R2=4 BB=0\nMV G1,7"), "  ✓ scored in 1 step");
}

#[test]
fn a_briefing_for_another_level_is_pointed_out_and_renewed() {
    let starter = |id| levels::bundled().find(|level| level.id == id).unwrap().starter();
    let text = starter("relay").replace(";level relay", ";level shadow");
    let found = analyze(&text).diagnostics();
    assert_eq!((found.len(), apply_edits(&text, &found[0].fixes[0].edits)), (1, starter("shadow")));
}

#[test]
fn a_level_with_no_program_has_no_tests() {
    let task = ";task G1=0 G2=2 R1=1 R2=4 BB=0\n";
    assert_eq!(
        [task.to_owned(), format!("{task}PS"), ";level layup".into()].map(|text| analyze(&text).tests().len()),
        [0, 1, 1]
    );
}

#[test]
fn under_a_briefing_the_outcome_and_the_hint_are_beside_the_code() {
    let text = levels::bundled().find(|level| level.id == "layup").unwrap().starter() + "IC\nMV G1,6 ; near\n";
    let (file, line) = (analyze(&text), text.lines().count());
    let last = file.inlay_hints().pop().unwrap();
    assert!(last.offset == text.len() - 1 && last.label.contains(&format!("missed after line {line}:")), "{last:?}");
    assert_eq!(file.lenses().pop().unwrap().span.of(&text), "IC");
}
