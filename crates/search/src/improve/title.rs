//! A change in a few words, such as "Swap lines 4 and 5".

use corelab_base::wording::{clipped, listed, printable};

use super::Version;
use crate::draft::{ChangeId, Hunk};

pub(super) fn title(best: &Version, change: ChangeId) -> String {
    let (parts, hunks) = (best.draft.parts_of(change), best.draft.hunks());
    let hunks = Vec::from_iter(hunks.iter().filter(|(of, _)| *of == change).map(|(_, hunk)| hunk));
    let code = |text: &str| -> Vec<Vec<String>> {
        let words = |line: &str| {
            line.split(';')
                .next()
                .unwrap_or_default()
                .split([' ', '\t', ','])
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect()
        };
        text.lines().map(words).collect()
    };
    let shown = |words: &[String]| format!("`{}`", printable(&clipped(&words.join(" "), 30)));
    let has_an_opcode = |line: &Vec<String>| {
        line.iter().any(|word| corelab_mars::Opcode::from_name(word.split('.').next().unwrap_or_default()).is_some())
    };
    let growth = |hunk: &Hunk| {
        code(&hunk.new)
            .iter()
            .filter(|line| has_an_opcode(line))
            .count()
            .cmp(&code(&hunk.old).iter().filter(|line| has_an_opcode(line)).count())
    };
    let main = hunks.iter().find(|hunk| growth(hunk).is_ne()).unwrap_or(&hunks[0]);
    let (old, new, line) = (code(&main.old), code(&main.new), main.line);
    let changed: usize = hunks.iter().map(|hunk| hunk.old.lines().count()).sum();
    match (&old[..], &new[..]) {
        _ if !parts.is_empty() => format!("Add {}", listed(parts)),
        ([], [added]) => format!("Add {} above line {line}", shown(added)),
        _ if growth(main).is_gt() => format!("Add a line near line {line}"),
        _ if growth(main).is_lt() && old.len() == 1 => format!("Take out line {line}"),
        _ if growth(main).is_lt() => format!("Take out a line near line {line}"),
        ([one, two], [first, second])
            if one.last() == second.last() && two.last() == first.last() && one.last() != two.last() =>
        {
            format!("Swap lines {line} and {}", line + 1)
        }
        ([old], [new]) if changed == 1 => {
            let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let end =
                old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
            format!(
                "Change {} to {} on line {line}",
                shown(&old[start..old.len() - end]),
                shown(&new[start..new.len() - end])
            )
        }
        _ => format!(
            "Change lines {}",
            listed(hunks.iter().flat_map(|hunk| hunk.line..hunk.line + hunk.old.lines().count()))
        ),
    }
}
