use corelab_base::{Edit, Fix, Order, Span};

use super::Assembly;
use crate::Hill;
use crate::expand::Constants;
use crate::syntax::names::Predefined;

/// Lets asserts hold on a hill on which they fail. The author's condition stays, with the hill as an alternative to it.
pub fn mend_asserts(assembly: &Assembly, hill: Hill, asserts: &[Span]) -> Fix {
    let constants = Constants { settings: hill.settings, ..assembly.expansion.constants };
    let mut asserts = asserts.to_vec();
    asserts.order();
    asserts.dedup();
    let edits = asserts.into_iter().map(|span| {
        let written = span.of(&assembly.text);
        Edit::replace(
            span,
            format!("{} || {}", as_alternative(written), as_alternative(&describe(written, &constants))),
        )
    });
    Fix::suggestion(format!("Let the assert allow hill {} too", hill.name), edits.collect())
}

/// The hill, by its core size and the other settings that the assert asks about.
fn describe(assert: &str, constants: &Constants) -> String {
    use Predefined::*;
    let words: Vec<_> = assert.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let settings = Predefined::ALL.into_iter().filter(|(setting, name)| match setting {
        CoreSize => true,
        Warriors | Rounds | Version | CurrentLine => false,
        _ => words.contains(name),
    });
    let clauses = settings.filter_map(|(setting, name)| Some(format!("{name} == {}", constants.value(setting)?)));
    clauses.collect::<Vec<_>>().join(" && ")
}

/// pMARS misreads some runs of three operators, so only what is plainly a list of alternatives goes without brackets.
fn as_alternative(condition: &str) -> String {
    let is_word = |side: &str| side.trim().chars().all(char::is_alphanumeric);
    let is_plain = |part: &str| {
        let is_enclosed = part.trim().strip_prefix('(').is_some_and(|rest| rest.ends_with(')') && !rest.contains('('));
        is_enclosed || part.split_once("==").is_some_and(|(left, right)| is_word(left) && is_word(right))
    };
    if condition.split("||").all(is_plain) { condition.to_owned() } else { format!("({condition})") }
}
