use corelab_base::{Diagnostic, Edit, Fix, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "label-as-counter",
        summary: "a label on an earlier line became the counter of a FOR loop",
        why: "FOR takes the last label before it as its loop counter, even from an earlier line. That name then no \
              longer marks a cell: it counts 1, 2 and so on inside the loop, and is undefined outside it. Write a \
              counter's name on the FOR line to keep your label.",
        before: "jmp 0\ntable\nfor 2\ndat table\nrof",
        after: "jmp 0\ntable\npass for 2\ndat table\nrof",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let expansion = &context.assembly.expansion;
    let mut found = Vec::new();
    for (keyword, found_loop) in &expansion.facts.loops {
        let Some((counter, _)) = found_loop.counter.filter(|(_, line)| *line != found_loop.line) else { continue };
        let counter = expansion.symbols.get(counter);
        let message = format!("`{}` is the counter of the FOR below, not a label", expansion.names.text(counter.name));
        let mut warning =
            context.report(counter.span, message).with_related(*keyword, "this takes the last label before it");
        if let Some(fresh) =
            ["pass", "pass1", "pass2", "pass3"].into_iter().find(|name| expansion.names.find(name).is_none())
        {
            let edits = vec![Edit::insert(keyword.start, format!("{fresh} "))];
            warning = warning.with_fix(Fix::suggestion("Give the loop a counter of its own", edits));
        }
        found.push(warning);
    }
    found
}
