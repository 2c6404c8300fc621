use corelab_base::{Edit, Span, apply_edits};

use crate::support::{analysis, at_cursor, marked};

const SAMPLE: &str = "\
;redcode-94
; two lines
step    equ     2*2
pair    equ     nop step
        equ     nop top
top     add     #step, bomb
        mov.i   bomb, @top ; throw
n       for     2
cell&n  dat     n, cell01
        rof
        pair
bomb    dat     #0, #(1+2)*3
        end
notes
more notes
";

fn hover(marked: &str) -> String {
    let (analysis, offset) = at_cursor(marked);
    format!(
        "### {}\n{}\n",
        marked.replace('\n', " / "),
        analysis.hover(offset).map_or("(none)".into(), |hover| hover.markdown)
    )
}

#[test]
fn hovers() {
    let texts = [
        "top add #4, bomb\n$0mov bomb, @top\nbomb dat 0",
        "mov.$0ab 1, 2",
        "djn 0, $0<-3",
        "nop 0\njmp bo$0mb\nbomb dat 1",
        "gap equ 3000*3\njmp ga$0p",
        "aa equ top+1\nbb equ aa*2\ntop jmp b$0b",
        "mm equ spl 1\nequ mov.x }1, {2\n$0mm",
        "n $0for 2\nseq n, #3\nrof",
        "n for 2\nc$0ell&n dat n\nrof",
        "n for 2\ndat $0n\nrof",
        ";redcode-nano\ndat CORE$0SIZE",
        ";redcode-94$0nop",
        ";ass$0ert 1",
        "dat $0a=1",
        "jmp 0 ; $0mov",
        "jmp 0\nend\n$0mov on",
    ];
    insta::assert_snapshot!(texts.map(hover).join("\n"));
}

#[test]
fn every_instruction_is_described() {
    let instructions = [
        "mov.f 1, 2",
        "add.x 1, *2",
        "sub #3, >2",
        "mul.ba -1, 5",
        "div.a 1, 2",
        "mod #2, #7",
        "jmz.f 3, 4",
        "jmn.a @0, 4",
        "djn.f -1, {4",
        "spl #0",
        "cmp 1, 2",
        "sne.b 1, #0",
        "slt #1, 2",
        "slt.f 1, 2",
        "ldp #0, 1",
        "stp.f 1, #3",
        "nop 0",
        "dat <1, }1",
        "mov #0, 1",
        "mov.i #0, 1",
        "add.b #1, 1",
    ];
    let sentence = |text: &str| {
        let markdown = analysis(text).hover(0).unwrap().markdown;
        format!("{text:14} {}", markdown.lines().find(|line| line.starts_with("This")).unwrap())
    };
    insta::assert_snapshot!(instructions.map(sentence).join("\n"));
}

#[track_caller]
fn completes(marked: &str, offered: &[&str], withheld: &[&str]) {
    let (analysis, offset) = at_cursor(marked);
    let labels: Vec<String> = analysis.completions(offset).into_iter().map(|item| item.label).collect();
    assert!(offered.iter().all(|label| labels.iter().any(|found| found == label)), "{labels:?}");
    assert!(withheld.iter().all(|label| labels.iter().all(|found| found != label)), "{labels:?}");
}

#[test]
fn completion_knows_the_position() {
    completes("gap equ 1\nmm equ nop 0\ntop m$0", &["mov", "for", "mm"], &["gap", "top", "#"]);
    completes("MOV 0, 1\n$0", &["MOV"], &["mov"]);
    completes("mov.$0", &["ab", "i"], &["mov"]);
    completes("gap equ 1\ntop mov $0", &["#", "}", "gap", "top", "CORESIZE"], &["mov"]);
    completes("top mov 0, 1+t$0\nbroken +", &["top"], &["#", "mov"]);
    completes("aa for 1\nrof\nbb for 2\ndat x&$0\nrof", &["bb"], &["aa", "CORESIZE"]);
    completes("jmp 0\nend\nm$0", &[], &["mov"]);
    completes(";$0", &["assert", "name"], &["mov"]);
    completes(";redcode-$0", &["nano", "94nop"], &["name"]);
    completes(";assert CORE$0", &["CORESIZE"], &["mov"]);
    completes("jmp x ;allow imp$0", &["implicit-register"], &["too-long"]);
    completes("top jmp 0 ; to$0", &[], &["top", "name"]);
}

#[test]
fn signature_help_follows_the_comma() {
    let active = |marked| {
        let (analysis, offset) = at_cursor(marked);
        analysis.signature(offset).map(|found| found.parameters[found.active].0.of(&found.label).to_owned())
    };
    assert_eq!(active("top djn $0").as_deref(), Some("A: destination"));
    assert_eq!(active("top djn top, $0").as_deref(), Some("B: counter"));
    assert_eq!(active("top$0 djn top, 1"), None);
}

#[track_caller]
fn occurs(with_cursor: &str, expected: &str) {
    let (analysis, offset) = at_cursor(with_cursor);
    let spans = analysis.occurrences(offset).into_iter().map(|found| found.span);
    assert_eq!(marked(&analysis.document().text, spans), expected);
}

#[test]
fn references_go_through_equs_loops_and_broken_lines() {
    occurs("aa equ top\nbb equ top\n$0top jmp aa\nmvo top+", "aa equ [top]\nbb equ [top]\n[top] jmp aa\nmvo [top]+");
    occurs(
        "i for 2\nmov.i $0i, x&i\nrof\ni for 1\ndat i\nrof",
        "[i] for 2\nmov.i [i], x&[i]\nrof\ni for 1\ndat i\nrof",
    );
    occurs("n for 2\nx&n dat 0\nrof\njmp x0$02, x01", "n for 2\n[x&n] dat 0\nrof\njmp [x02], x01");
    occurs("$0top jmp 0\nfor 0\njmp top\nthe top, then\nrof", "[top] jmp 0\nfor 0\njmp [top]\nthe top, then\nrof");
}

fn renamed(marked: &str, name: &str) -> String {
    let (analysis, offset) = at_cursor(marked);
    analysis.rename(offset, name).map_or_else(|reason| reason, |edits| apply_edits(&analysis.document().text, &edits))
}

#[test]
fn rename_keeps_the_code_or_refuses() {
    assert_eq!(renamed("g$0ap equ 1\n;assert gap\njmp gap ; gap", "far"), "far equ 1\n;assert far\njmp far ; gap");
    assert_eq!(renamed("n for 2\nx&n dat n\nrof\njmp $0x02", "cell"), "n for 2\ncell&n dat n\nrof\njmp cell02");
    assert_eq!(renamed("n for 2\nx&$0n dat n\nrof", "k"), "k for 2\nx&k dat k\nrof");
    assert_eq!(
        renamed("ee equ n\n$0n for 1\ndat ee\nrof\nn for 1\ndat ee\nrof", "k"),
        "ee equ k\nk for 1\ndat ee\nrof\nk for 1\ndat ee\nrof"
    );
    assert_eq!(renamed("$0top jmp top\nmvo 0, 1", "up"), "up jmp up\nmvo 0, 1");
    assert_eq!(renamed("$0a jmp a\nfor 0\nadd a little salt\nrof", "up"), "up jmp up\nfor 0\nadd a little salt\nrof");
    assert_eq!(renamed("for 0\nold dat 1\njmp $0old\nrof", "new"), "for 0\nnew dat 1\njmp new\nrof");
    assert_eq!(renamed("$0top jmp 0\nbomb dat 0", "bomb"), "`bomb` is already defined, on line 2");
    assert_eq!(renamed("$0top jmp 0", "Mov"), "`Mov` is reserved by Redcode; choose another name");
    assert_eq!(
        renamed("$0top jmp x", "x"),
        "renaming it to `x` would change what the warrior does; choose another name"
    );
    assert!(renamed("$0top jmp 0", "2nd").contains("is not a name"));
    assert!(renamed("top $0jmp 0", "go").starts_with("only a label"));
}

fn with_hints(text: &str) -> String {
    let hints = analysis(text).inlay_hints();
    let edits: Vec<Edit> = hints.iter().map(|hint| Edit::insert(hint.offset, format!("«{}»", hint.label))).collect();
    apply_edits(text, &edits)
}

#[test]
fn a_hint_says_only_what_the_text_does_not() {
    assert_eq!(with_hints("gap equ (2)\ndat (2), -( 3 )"), "«· »gap equ (2)\n«0 »dat (2), -( 3 )");
    assert_eq!(
        with_hints("spl 1\nMOV 1+1, 2*3 ; why"),
        "«0 »spl 1\n«1 »MOV 1+1, 2*3 ; why« [1+1 = 2, 2*3 = 6]»« [MOV.I]»"
    );
}

#[test]
fn addresses_have_one_width_on_every_line_of_the_code() {
    assert_eq!(
        with_hints(";name X\nfor 10\ndat 0\nrof\n\n; last\njmp 0\nend\nnotes"),
        ";name X\n«·· »for 10\n«00 »dat 0\n«·· »rof\n\n«·· »; last\n«10 »jmp 0\n«·· »end\nnotes"
    );
}

#[test]
fn structure() {
    let analysis = analysis(SAMPLE);
    let mut shown = with_hints(SAMPLE);
    shown.extend(analysis.symbols().iter().map(|found| format!("{:?} {}: {}\n", found.kind, found.name, found.detail)));
    shown.extend(analysis.folds().iter().map(|fold| format!("fold {:?}\n", fold.span.of(SAMPLE))));
    let selections = analysis.selections(SAMPLE.find("1+2").unwrap());
    shown.extend(selections.iter().filter(|span| span.start > 0).map(|span| format!("select {}\n", span.of(SAMPLE))));
    let colour = |token: &corelab_ide::SemanticToken| {
        Edit::replace(token.span, format!("{:?}({})", token.kind, token.span.of(SAMPLE)))
    };
    shown += &apply_edits(SAMPLE, &analysis.semantic_tokens().iter().map(colour).collect::<Vec<_>>());
    insta::assert_snapshot!(shown);
}

#[test]
fn actions_rewrite_without_changing_the_code() {
    let (analysis, offset) = at_cursor("top add #1, 0\njmp -$01");
    let apply = |fix: corelab_base::Fix| apply_edits(&analysis.document().text, &fix.edits);
    let results: Vec<String> = analysis.actions(Span::at(offset)).into_iter().map(apply).collect();
    assert_eq!(results, ["top add #1, 0\njmp.b -1", "top add.ab #1, 0\njmp.b -1", "top add #1, 0\njmp top"]);
}
