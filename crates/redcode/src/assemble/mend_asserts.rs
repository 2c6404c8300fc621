use corelab_base::{Edit, Fix, Span};

use super::Assembly;
use crate::Hill;
use crate::expand::Constants;
use crate::syntax::names::Predefined;

/// Rewrites asserts for a hill on which they fail. Each `NAME == NUMBER` among the `&&`s takes the hill's value, and
/// an assert that this does not change is replaced by one of the core size.
pub fn mend_asserts(assembly: &Assembly, hill: Hill, asserts: &[Span]) -> Fix {
    let constants = Constants { settings: hill.settings, ..assembly.expansion.constants };
    let mut asserts = asserts.to_vec();
    asserts.sort();
    asserts.dedup();
    let edits = asserts.into_iter().map(|span| {
        let written = span.of(&assembly.text);
        let clauses =
            written.split("&&").map(|clause| with_value(clause, &constants).unwrap_or_else(|| clause.to_owned()));
        let mended = clauses.collect::<Vec<_>>().join("&&");
        Edit::replace(span, if mended == written { format!("CORESIZE == {}", hill.settings.core_size) } else { mended })
    });
    Fix::suggestion(format!("Change the assert to suit hill {}", hill.name), edits.collect())
}

fn with_value(clause: &str, constants: &Constants) -> Option<String> {
    let (left, right) = clause.split_once("==")?;
    let [name, number] = [left, right].map(|side| side.trim_matches([' ', '\t', '(', ')']));
    number.parse::<u32>().ok()?;
    let (predefined, _) = Predefined::ALL.into_iter().find(|(_, written)| *written == name)?;
    let value = constants.value(predefined)?;
    Some(format!("{left}=={}", right.replace(number, &value.to_string())))
}
