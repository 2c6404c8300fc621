use corelab_base::{Diagnostic, Edit, Fix, Severity, wording};
use corelab_redcode::Hill;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "unknown-hill",
        summary: "the `;redcode` tag names no hill that corelab knows",
        why: "The word after `;redcode-` names the hill, which sets the size of the core and the other rules. With an \
              unknown name, the file is read as if it named none. To describe a hill of your own, add a table \
              `[hills.NAME]` to `corelab.toml`.",
        before: ";redcode-nanno\njmp 0",
        after: ";redcode-nano\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let (assembly, own) = (context.assembly, &context.assembly.options.own_hills);
    let Some(tag) = assembly.outline.tag(&assembly.text).filter(|_| assembly.options.hill.is_none()) else {
        return Vec::new();
    };
    let (name, used) = (tag.of(&assembly.text), assembly.hill().name);
    if name.is_empty() || Hill::among(own, name).is_ok() {
        return Vec::new();
    }
    let message = format!("corelab knows no hill {}, so the file is read for hill {used}", wording::quoted(name));
    let near = wording::nearest(name, Hill::ALL.iter().chain(own).map(|hill| hill.name));
    let (meant, mut hint) = (near.unwrap_or(used), context.report(tag, message));
    hint.help = near.map(|near| format!("did you mean `{near}`?"));
    vec![hint.with_fix(Fix::suggestion(format!("Change the tag to {meant}"), vec![Edit::replace(tag, meant)]))]
}
