use std::collections::BTreeSet;

use corelab_base::{Document, Span, apply_edits};
use corelab_grid::{Disco, ProGame};
use corelab_ide::{Analysis, Language, TopicKind};

const BOARD: &str = "board\n│p#o┃\n";
const COURSE: &str = "level 2\nstart 7,3\ntarget 6,8\n";

fn analyze(language: &dyn Language, text: &str) -> Box<dyn Analysis> {
    corelab_ide::analyze(language, Document::from_text(text))
}

/// What is said about each text. Between them they must meet every code that is explained.
fn report(language: &dyn Language, texts: &[&str]) -> String {
    let (mut report, mut codes) = (String::new(), BTreeSet::new());
    for text in texts {
        report += &format!("{text:?}\n");
        for found in analyze(language, text).diagnostics() {
            report +=
                &format!("  {}[{}] {:?}: {}\n", found.severity.name(), found.code, found.span.of(text), found.message);
            report.extend(found.help.map(|help| format!("    help: {help}\n")));
            codes.insert(found.code.to_owned());
        }
    }
    codes.extend(
        analyze(language, &format!("{}\n;allow no-such-lint", texts[0]))
            .diagnostics()
            .iter()
            .map(|found| found.code.to_owned()),
    );
    let explained = language.topics().into_iter().filter(|topic| matches!(topic.kind, TopicKind::Diagnostic(_)));
    assert_eq!(codes, explained.map(|topic| topic.word).collect());
    report
}

#[test]
fn mistakes_in_a_board_name_their_place() {
    let texts = [
        "",
        "p.o",
        "board",
        "board\np.\n...\n..o",
        "board\np x",
        "board\n|po|",
        "board\n?po?",
        "board\np.o\nR R",
        "board\np.o\nmoves R X RU2",
        "board\npoo",
        "board\np..",
        "board\npo\nmoves\nR L\nL",
        "> board\n> po",
    ];
    insta::assert_snapshot!(report(&Disco, &texts));
}

#[test]
fn mistakes_in_a_course_name_their_place() {
    let texts = [
        "level 1",
        "levle 1",
        "level 5\nstart 2,3\ntarget 4,300",
        "level 1\nstart 3\ntarget a,4\ninputs 1 2 3",
        "level 1\nlevel 2",
        "level 3\nstart 3,3\ntarget 3,3\ninputs 1 10 2",
    ];
    insta::assert_snapshot!(report(&ProGame, &texts));
}

#[test]
fn floods_end_in_a_limit() {
    let boards = [
        format!("board\n{}", ".".repeat(101)),
        format!("board\n{}", ".\n".repeat(101)),
        format!("board\n{}", format!("{}\n", "q".repeat(100)).repeat(11)),
        format!("{BOARD}moves {}", "U".repeat(100_001)),
        format!("board\n{}moves {}", format!("{}\n", "q".repeat(100)).repeat(10), "U".repeat(10_001)),
        format!("{BOARD}moves {}", "x ".repeat(2000)),
    ];
    for text in boards {
        assert_eq!(analyze(&Disco, &text).diagnostics().pop().unwrap().code, "limit");
    }
    assert_eq!(analyze(&ProGame, &"x\n".repeat(2000)).diagnostics().pop().unwrap().code, "limit");
}

#[test]
fn hovers_show_a_glyphs_meaning_a_moves_board_and_an_inputs_rule() {
    let hover = |language: &dyn Language, marked: String| {
        let markdown = analyze(language, &marked.replace('$', "")).hover(marked.find('$').unwrap()).unwrap().markdown;
        format!("{marked:?}\n{markdown}\n")
    };
    let boards = [
        "board\n│p#o$┃".to_owned(),
        format!("{BOARD}moves $R"),
        format!("{BOARD}moves L$LL"),
        format!("{BOARD}moves LL$L"),
    ];
    let courses = [format!("${COURSE}"), format!("{COURSE}inputs $2 4 0 4"), format!("{COURSE}inputs 2 $4")];
    let hovers =
        [boards.map(|text| hover(&Disco, text)).join("\n"), courses.map(|text| hover(&ProGame, text)).join("\n")];
    insta::assert_snapshot!(hovers.join("\n"));
}

#[test]
fn the_action_writes_a_solution_and_then_is_gone() {
    for (language, text, expected) in [
        (&Disco as &dyn Language, BOARD.to_owned(), format!("{BOARD}moves\nL L L\n")),
        (&Disco, format!("{BOARD}moves ; mine"), format!("{BOARD}moves ; mine\nL L L")),
        (&Disco, format!("{BOARD}moves R ; one\nU X; two"), format!("{BOARD}moves L L L ; one\n; two")),
        (&ProGame, COURSE.replace('\n', "\r\n"), format!("{COURSE}inputs 0 2 0 0\n").replace('\n', "\r\n")),
        (&ProGame, format!("inputs 1 ; mine\n{COURSE}"), format!("inputs 0 2 0 0 ; mine\n{COURSE}")),
    ] {
        let solved = apply_edits(&text, &analyze(language, &text).actions(Span::at(0))[0].edits);
        assert_eq!(solved, expected);
        let after = analyze(language, &solved);
        assert!(after.run(None).unwrap().succeeded && after.actions(Span::at(0)).is_empty());
    }
}

fn formatted(language: &dyn Language, text: &str) -> String {
    apply_edits(text, &analyze(language, text).format().unwrap())
}

#[test]
fn formatting_tidies_blanks_and_keeps_comments_and_line_ends() {
    assert_eq!(formatted(&Disco, " BOARD\r\n  │P#o┃;a\r\nMoves  LL,\tl \r\n"), "board\r\n│P#o┃ ;a\r\nmoves LL l\r\n");
    assert_eq!(
        formatted(&ProGame, "Level  3\n start 7 , 3;a\ntarget  x\ninputs 012"),
        "level 3\nstart 7,3 ;a\ntarget  x\ninputs 0 1 2"
    );
}

#[test]
fn any_text_can_be_explored_and_formatting_keeps_its_result() {
    let pieces: Vec<&str> =
        "board|moves|p.o|│q┃|L|ru|level|inputs|start|1|3,3|0 2|,| |\u{a0}|\n|\n|\r|;|é|\u{1a}".split('|').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for (language, start) in
        [(&Disco as &dyn Language, "board\n│p#o┃\nmoves "), (&ProGame, "level 3\nstart 3,3\ntarget 4,4\ninputs 1 ")]
    {
        for _ in 0..1000 {
            let start = if random.bool() { start } else { "" };
            let text = start.to_owned()
                + &(0..random.usize(..8)).map(|_| *random.choice(&pieces).unwrap()).collect::<String>();
            let analysis = analyze(language, &text);
            for offset in (0..=text.len()).filter(|offset| text.is_char_boundary(*offset)) {
                assert!(analysis.hover(offset).is_none_or(|hover| hover.span.touches(offset)), "{text:?}");
                assert!(analysis.completions(offset).iter().all(|item| item.span.touches(offset)), "{text:?}");
            }
            let once = formatted(language, &text);
            assert_eq!(formatted(language, &once), once, "{text:?}");
            assert_eq!(analyze(language, &once).run(None).ok(), analysis.run(None).ok(), "{text:?}");
        }
    }
}
