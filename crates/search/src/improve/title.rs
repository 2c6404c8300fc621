//! A change in a few words, such as "Swap lines 4 and 5".

use corelab_base::wording::{clipped, listed, printable};

use super::Version;
use crate::draft::{ChangeId, Hunk, NEW_STEP};

pub(super) fn title(best: &Version, change: ChangeId) -> String {
    let (parts, hunks) = (best.draft.parts_of(change), best.draft.hunks());
    // Several parts may each have brought one.
    let (steps, mut parts): (Vec<_>, Vec<_>) = parts.into_iter().partition(|name| *name == NEW_STEP);
    parts.extend(steps.first().filter(|_| !parts.is_empty()));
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
    let is_an_opcode =
        |word: &str| corelab_mars::Opcode::from_name(word.split('.').next().unwrap_or_default()).is_some();
    let has_an_opcode = |line: &Vec<String>| line.iter().any(|word| is_an_opcode(word));
    let growth = |hunk: &Hunk| {
        code(&hunk.new)
            .iter()
            .filter(|line| has_an_opcode(line))
            .count()
            .cmp(&code(&hunk.old).iter().filter(|line| has_an_opcode(line)).count())
    };
    let main = hunks.iter().find(|hunk| growth(hunk).is_ne()).unwrap_or(&hunks[0]);
    let (old, new, line) = (code(&main.old), code(&main.new), main.line);
    let reworded = |hunk: &&Hunk| -> Option<Vec<String>> {
        let (old, new) = (code(&hunk.old), code(&hunk.new));
        let one = |(line, (old, new)): (usize, (&Vec<String>, &Vec<String>))| {
            let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let end =
                old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
            let [old, new] = [old, new].map(|words| shown(&words[start..words.len() - end]));
            format!("{old} to {new} on line {line}")
        };
        (old.len() == new.len()).then(|| (hunk.line..).zip(old.iter().zip(&new)).map(one).collect())
    };
    let rewordings = hunks.iter().map(reworded).collect::<Option<Vec<_>>>().map(|all| all.concat());
    // A label may have moved to it, so its opcode and operands tell it.
    let instruction = |line: &[String]| line.iter().position(|word| is_an_opcode(word)).map(|at| line[at..].to_vec());
    let added = Vec::from_iter(
        new.iter()
            .filter_map(|line| instruction(line))
            .filter(|added| old.iter().all(|line| instruction(line).as_ref() != Some(added))),
    );
    match (&old[..], &new[..]) {
        _ if !parts.is_empty() => format!("Add {}", listed(parts)),
        _ if growth(main).is_gt() && added.len() == 1 => {
            let (opcode, operands) = added[0].split_at(1);
            format!("Add {} at line {line}", shown(&[format!("{} {}", opcode[0], operands.join(", "))]))
        }
        _ if growth(main).is_gt() => format!("Add a line near line {line}"),
        _ if growth(main).is_lt() && old.len() == 1 => format!("Take out line {line}"),
        _ if growth(main).is_lt() => format!("Take out a line near line {line}"),
        ([one, two], [first, second])
            if one.last() == second.last() && two.last() == first.last() && one.last() != two.last() =>
        {
            format!("Swap lines {line} and {}", line + 1)
        }
        _ if let Some(all) = rewordings.filter(|all| all.len() <= 3) => format!("Change {}", listed(all)),
        _ => format!(
            "Change lines {}",
            listed(hunks.iter().flat_map(|hunk| hunk.line..hunk.line + hunk.old.lines().count()))
        ),
    }
}
