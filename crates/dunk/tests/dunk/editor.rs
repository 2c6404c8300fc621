use corelab_base::{Edit, Span, apply_edits};
use corelab_dunk::machine::{Opcode, Run};
use corelab_ide::{Analysis, LensAction};

use crate::{analyze, assemble, program, random_program, random_text};

const TASKS: &str = ";task G1=5 G2=0 R1=1 R2=4 BB=5\n;task G1=2 G2=0 R1=4 R2=1 BB=2\n";

/// The text without its cursor `$0`, its analysis, and the cursor's offset.
fn at_cursor(marked: &str) -> (String, Box<dyn Analysis>, usize) {
    let text = marked.replace("$0", "");
    (text.clone(), analyze(&text), marked.find("$0").unwrap())
}

fn hover(marked: &str) -> String {
    let (_, analysis, offset) = at_cursor(marked);
    analysis.hover(offset).map(|hover| hover.markdown).unwrap_or_default()
}

fn completions(marked: &str) -> String {
    let (_, analysis, offset) = at_cursor(marked);
    analysis.completions(offset).into_iter().map(|item| item.label).collect::<Vec<_>>().join(" ")
}

fn after_action(marked: &str, title: &str) -> String {
    let (text, analysis, offset) = at_cursor(marked);
    let action = analysis.actions(Span::at(offset)).into_iter().find(|action| action.title == title).unwrap();
    apply_edits(&text, &action.edits)
}

fn with_hints(text: &str) -> String {
    let hints =
        analyze(text).inlay_hints().into_iter().map(|hint| Edit::insert(hint.offset, format!("«{}»", hint.label)));
    apply_edits(text, &hints.collect::<Vec<_>>())
}

#[test]
fn hovers_explain_each_kind_of_word() {
    let marked = [
        "G$0B end,G1\nend:",
        "MV D0,R$01",
        "GO $0a\na: PS",
        "GO 0$05",
        ";task G1=2 G2=0 R1=4 R2=1 BB=2$0\nMV G1,7",
        ";level re$0lay\nPS",
        ";li$0nes 3",
    ];
    insta::assert_snapshot!(marked.map(|text| format!("{text:?}\n{}\n", hover(text))).join("\n"));
    for opcode in Opcode::ALL {
        assert!(hover(&format!("$0{}", opcode.name())).contains(&opcode.usage()));
    }
    assert_eq!(hover("IC ; M$0V"), "");
}

#[test]
fn completion_knows_the_position() {
    assert_eq!(completions("a: $0"), "MV PS IC DC GO GB GE GL GG findball");
    assert_eq!(completions("MV $0"), "D0 D1 D2 G1 G2");
    assert_eq!(completions("GE 3, R$0"), "D0 D1 D2 G1 G2 R1 R2 00 01 02 03 04 05 06 07");
    assert_eq!(completions("top: IC\nGO t$0"), "top 00 01 02");
    assert_eq!(completions(";ta$0"), ";task ;level ;lines ;name ;description ;par");
    assert_eq!(completions(";task G1=0 R2=3 $0"), "G2 R1 BB");
    assert!(completions(";level give-$0").starts_with("layup assist give-and-go"));
    for nothing in ["IC $0", "IC ; M$0", "; a remark$0", ";task G1=$0"] {
        assert_eq!(completions(nothing), "", "{nothing}");
    }
}

#[test]
fn the_signature_follows_the_operand_in_either_order() {
    for (marked, active) in [("GE $0", "LINE"), ("GE 3,$0", "VAL"), ("GB D$00,04", "VAL"), ("MV $0", "DEST")] {
        let (_, analysis, offset) = at_cursor(marked);
        let signature = analysis.signature(offset).unwrap();
        assert_eq!(signature.parameters[signature.active].0.of(&signature.label), active);
    }
}

#[test]
fn labels_numbers_and_registers_are_found_wherever_they_stand() {
    let found = |marked| {
        let (text, analysis, offset) = at_cursor(marked);
        let mark = |is_definition| if is_definition { "!" } else { "^" };
        let marks: Vec<_> =
            analysis.occurrences(offset).iter().map(|at| Edit::insert(at.span.start, mark(at.is_definition))).collect();
        apply_edits(&text, &marks)
    };
    assert_eq!(found("Top: GB D0,t$0op\nGO TOP ; top"), "!Top: GB D0,^top\nGO ^TOP ; top");
    assert_eq!(found("00: GE $01,1\n01: GO 01"), "00: GE ^1,1\n!01: GO ^01");
    assert_eq!(found("GO $01\nIC"), "GO ^1\n!IC");
    assert_eq!(found("MV D$01,3\nMV G1,d1"), "MV !D1,3\nMV G1,^d1");
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    let (text, analysis, offset) = at_cursor("$0a: GE b,1\nb: GE gone,2\nGO A");
    assert_eq!(apply_edits(&text, &analysis.rename(offset, "top").unwrap()), "top: GE b,1\nb: GE gone,2\nGO top");
    for bad in ["B", "gone", "d0", "7", "two words", "x;", ""] {
        assert!(analysis.rename(offset, bad).is_err(), "{bad}");
    }
}

#[test]
fn each_task_shows_its_outcome_unless_the_program_is_broken() {
    insta::assert_snapshot!(with_hints(&format!("{TASKS};level relay\nGB end,7\n01: MV G1,7\nend:\n")));
    assert!(!with_hints(&format!("{TASKS}MV G1,")).contains("scored"));
}

#[test]
fn nothing_has_missed_before_the_first_instruction() {
    assert_eq!(with_hints(";level layup\n"), ";level layup\n");
}

#[test]
fn hints_leave_the_columns_straight() {
    assert_eq!(
        with_hints("top: GB out,G1 ; why\n     GO top\nout:"),
        "«00 »top: GB out,G1 ; why« out = 02»\n«01 »     GO top« = 00»\n«·· »out:"
    );
    assert_eq!(with_hints("00: PS\n01: GO 00"), "00: PS\n01: GO 00");
}

#[test]
fn lenses_run_a_task_and_debug_a_levels_first_failure() {
    let analysis = analyze(";task G1=5 G2=0 R1=1 R2=4 BB=5\n;level buzzer\nMV G1,7");
    let lenses: Vec<_> = analysis.lenses().iter().map(|lens| (lens.action, lens.task)).collect();
    let (run, debug) = (LensAction::Run, LensAction::Debug);
    assert_eq!(lenses, [(run, Some(1)), (debug, Some(1)), (run, None), (debug, Some(4)), (LensAction::Hint, None)]);
    assert!(analysis.run(Some(1)).unwrap().succeeded && !analysis.run(None).unwrap().succeeded);
    assert_eq!(analysis.run(Some(6)).unwrap_err(), "there is no task 6: this file has 5 tasks");
    assert_eq!(analysis.target().unwrap(), "Buzzer beater");
}

#[test]
fn switching_between_numbers_and_labels_keeps_the_program() {
    let (to_labels, to_numbers) = ("Use labels instead of line numbers", "Number the lines");
    assert_eq!(after_action("$000: GB 09,D0\n01: GO 00 ; x", to_labels), "line0: GB done,D0\nGO line0 ; x\ndone:");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let code = random_program(&mut random, 6);
        let plain = code.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
        let numbered = after_action(&format!("$0{plain}"), to_numbers);
        assert_eq!(program(&after_action(&format!("$0{numbered}"), to_labels)), code);
    }
}

#[test]
fn an_added_task_is_one_that_the_program_fails_but_could_win() {
    let text = after_action("$0;task G1=5 G2=0 R1=1 R2=4 BB=5\nMV G1,7", "Add a task that this program fails");
    let assembly = assemble(&text);
    assert!(assembly.diagnostics.is_empty() && !Run::of(&program(&text), assembly.tasks[1].start).has_scored());
    assert_eq!(assemble(&after_action("$0IC", "Add a task")).tasks.len(), 1);
}

#[test]
fn symbols_folds_and_selections_follow_the_labels() {
    let (text, analysis, offset) = at_cursor(&format!("{TASKS}top: IC\nGL t$0op,3 ; again\nend:"));
    let names: Vec<_> = analysis.symbols().into_iter().map(|symbol| symbol.name).collect();
    assert_eq!(names, ["task 1", "task 2", "top", "end"]);
    let block = "top: IC\nGL top,3 ; again";
    assert_eq!(analysis.folds().iter().map(|fold| fold.span.of(&text)).collect::<Vec<_>>(), [TASKS.trim_end(), block]);
    let selections: Vec<_> = analysis.selections(offset).iter().map(|span| span.of(&text)).collect();
    assert_eq!(selections, ["top", "GL top,3", "GL top,3 ; again", block, &text]);
}

#[test]
fn every_feature_keeps_its_promises_anywhere_in_any_text() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..1500 {
        let text = random_text(&mut random);
        let analysis = analyze(&text);
        let tokens = analysis.semantic_tokens();
        assert!(tokens.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start), "{text:?}");
        assert!(analysis.symbols().iter().all(|symbol| symbol.span.contains(symbol.name_span)), "{text:?}");
        let mut spans: Vec<Span> = tokens.iter().map(|token| token.span).collect();
        spans.extend(analysis.diagnostics().iter().map(|found| found.span));
        spans.extend(analysis.inlay_hints().iter().map(|hint| Span::at(hint.offset)));
        spans.extend(analysis.folds().iter().map(|fold| fold.span));
        for offset in (0..=text.len()).filter(|offset| text.is_char_boundary(*offset)) {
            for item in analysis.completions(offset) {
                assert!(
                    item.span.touches(offset) && !item.span.of(&text).contains(['\r', '\n']),
                    "{text:?} at {offset}"
                );
            }
            assert!(analysis.signature(offset).is_none_or(|found| found.active < found.parameters.len()));
            spans.extend(analysis.hover(offset).map(|hover| hover.span));
            spans.extend(analysis.selections(offset));
            spans.extend(analysis.occurrences(offset).iter().map(|found| found.span));
        }
        assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{text:?}");
    }
}
