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
        meaning: "the warrior is alive after N cycles",
        example: "survives 30000",
    },
    ClaimWord {
        word: "reaches",
        sequel: Some("by"),
        form: "reaches LABEL [by N]",
        meaning: "that line, or a copy of it, is among the first N instructions",
        example: "reaches clear by 9000",
    },
    ClaimWord {
        word: "writes",
        sequel: Some("by"),
        form: "writes CELL [by N]",
        meaning: "the warrior writes that cell, or one in a range, within N cycles",
        example: "writes core[top+100..top+120] by 500",
    },
    ClaimWord {
        word: "spares",
        sequel: Some("until"),
        form: "spares LABEL[..LABEL] [until N]",
        meaning: "none of those lines is overwritten by cycle N and then run; a label may have an offset, as in `top+2`",
        example: "spares top..ptr until 8000",
    },
    ClaimWord {
        word: "at",
        sequel: None,
        form: "at N: CONDITION`, or `at LABEL: CONDITION",
        meaning: "the condition is true after N cycles, or whenever that line is about to run",
        example: "at 20: processes == 8",
    },
    ClaimWord {
        word: "always",
        sequel: None,
        form: "always CONDITION",
        meaning: "the condition is true after each instruction",
        example: "always bomb.b % 4 == 0",
    },
    ClaimWord {
        word: "scores",
        sequel: Some("against"),
        form: "scores >= N [against PATH]",
        meaning: "`corelab bench` gives such a score",
        example: "scores >= 120 against hill/",
    },
    ClaimWord {
        word: "wins",
        sequel: Some("against"),
        form: "wins >= N [against PATH]",
        meaning: "it wins such a percentage of its rounds against each opponent of `corelab bench`",
        example: "wins >= 75 against hill/stone.red",
    },
    ClaimWord {
        word: "given",
        sequel: Some("and"),
        form: "given CELL = VALUE [and CELL = VALUE]: CLAIM",
        meaning: "sets cells before the first instruction",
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
    let default = if form.contains(" N]") || form.contains("[N]") { " N defaults to the hill's cycles." } else { "" };
    let details = format!("`{form}`.{default}\n\n{}", markdown_block("redcode", &format!(";expect {example}")));
    Some(Topic::new(*word, TopicKind::Directive, *meaning, details))
}
