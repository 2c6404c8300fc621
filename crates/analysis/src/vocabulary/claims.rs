//! The words of an `;expect` claim.

use corelab_base::wording::markdown_block;
use corelab_ide::{Topic, TopicKind};

pub struct ClaimWord {
    word: &'static str,
    /// The word that may come later in the claim.
    pub sequel: Option<&'static str>,
    form: &'static str,
    meaning: &'static str,
    example: &'static str,
}

const WORDS: [ClaimWord; 9] = [
    ClaimWord {
        word: "survives",
        sequel: None,
        form: "survives [N]",
        meaning: "claims that the warrior is still alive after N cycles",
        example: "survives 30000",
    },
    ClaimWord {
        word: "reaches",
        sequel: Some("by"),
        form: "reaches LABEL [by N]",
        meaning: "claims that the warrior runs that line, or a copy of it, within N cycles",
        example: "reaches clear by 9000",
    },
    ClaimWord {
        word: "writes",
        sequel: Some("by"),
        form: "writes CELL [by N]",
        meaning: "claims that the warrior writes to that cell, or to any cell of a range, within N cycles",
        example: "writes core[top+100..top+120] by 500",
    },
    ClaimWord {
        word: "spares",
        sequel: Some("until"),
        form: "spares LABEL[..LABEL] [until N]",
        meaning: "claims that the warrior does not overwrite any of those lines within N cycles and then run it; \
                  a label may have an offset, as in `top+2`",
        example: "spares top..ptr until 8000",
    },
    ClaimWord {
        word: "at",
        sequel: None,
        form: "at N: CONDITION`, or `at LABEL: CONDITION",
        meaning: "claims that the condition is true after N cycles, or each time that line is about to run",
        example: "at 20: processes == 8",
    },
    ClaimWord {
        word: "always",
        sequel: None,
        form: "always CONDITION",
        meaning: "claims that the condition is true after every instruction that the warrior runs",
        example: "always bomb.b % 4 == 0",
    },
    ClaimWord {
        word: "scores",
        sequel: Some("against"),
        form: "scores >= N [against PATH]",
        meaning: "claims that the warrior's score, as `corelab bench` measures it, is at least N",
        example: "scores >= 120 against hill/",
    },
    ClaimWord {
        word: "wins",
        sequel: Some("against"),
        form: "wins >= N [against PATH]",
        meaning: "claims that the warrior wins at least N percent of its rounds against each opponent",
        example: "wins >= 75 against hill/stone.red",
    },
    ClaimWord {
        word: "given",
        sequel: Some("and"),
        form: "given CELL = VALUE [and CELL = VALUE]: CLAIM",
        meaning: "puts something into the core before the warrior starts, and then tests the claim that follows",
        example: "given core[top+600] = jmp 0: writes core[top+600] by 30",
    },
];

pub fn entry(word: &str) -> Option<&'static ClaimWord> {
    WORDS.iter().find(|entry| entry.word.eq_ignore_ascii_case(word))
}

/// For a claim's first word, or a later one.
pub fn topic(word: &str) -> Option<Topic> {
    let later = || WORDS.iter().find(|entry| entry.sequel.is_some_and(|sequel| sequel.eq_ignore_ascii_case(word)));
    let ClaimWord { word, form, meaning, example, .. } = entry(word).or_else(later)?;
    let default = if form.contains(" N]") || form.contains("[N]") {
        " If you leave N out, it is the length of a whole round."
    } else {
        ""
    };
    let details =
        format!("Write it as `{form}`.{default}\n\n{}", markdown_block("redcode", &format!(";expect {example}")));
    Some(Topic::new(*word, TopicKind::Directive, *meaning, details))
}
