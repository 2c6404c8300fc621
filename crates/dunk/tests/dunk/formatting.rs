use corelab_base::apply_edits;

use crate::{analyze, random_text};

fn formatted(text: &str) -> String {
    apply_edits(text, &analyze(text).format().unwrap())
}

#[test]
fn labels_instructions_and_comments_get_columns() {
    let text = ";TASK  G1 = 0,G2=2 R1=1 R2=4 BB=0  ; one \r\n  ; stays\r\nlook :gb  end , d0;a\r\n\r\n\tIC ; b\r\nGO look\r\n  end:";
    let expected = ";task G1=0 G2=2 R1=1 R2=4 BB=0  ; one\r\n  ; stays\r\nlook: gb end,d0 ;a\r\n\r\n      IC        ; b\r\n      GO look\r\nend:";
    assert_eq!(formatted(text), expected);
}

#[test]
fn a_broken_line_stays_as_it_is_among_the_others() {
    assert_eq!(formatted("00:IC\n01:  MV  R1 , 3\n02:MV D0 , 3"), "00: IC\n01:  MV  R1 , 3\n02: MV D0,3");
}

#[test]
fn formatting_any_text_settles_at_once_and_keeps_every_word() {
    let mut random = fastrand::Rng::with_seed(1);
    let words = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    for _ in 0..3000 {
        let text = random_text(&mut random);
        let once = formatted(&text);
        assert_eq!(formatted(&once), once, "{text:?}");
        assert_eq!(words(&once), words(&text));
    }
}
