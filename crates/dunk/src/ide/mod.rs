//! Dunk in the editor.

mod actions;
mod completion;
mod format;
mod hover;
mod names;
mod outcomes;
mod playing;
mod structure;
mod testing;
mod topics;

use std::sync::OnceLock;

use corelab_base::{Diagnostic, Document, Edit, Fix, JobControl, Order, Span};
use corelab_directives::allow;
use corelab_ide::{
    Analysis, Completion, Fold, Hover, InlayHint, Language, Lens, Occurrence, RunReport, SemanticToken, Signature,
    Symbol, Test, Topic, Verdict, Waiver,
};

use crate::machine::Run;
use crate::syntax::{DirectiveKind, Line};
use crate::{Assembly, assemble, hint};

pub struct Dunk;

impl Dunk {
    pub const ID: &str = "dunk";
    pub const EXTENSIONS: &[&str] = &["dunk"];
}

impl Language for Dunk {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn extensions(&self) -> &'static [&'static str] {
        Self::EXTENSIONS
    }

    fn analyze(&self, document: Document) -> Box<dyn Analysis> {
        let assembly = assemble(&document.text, document.path.as_deref(), &*document.files);
        Box::new(File { document, assembly, runs: OnceLock::new() })
    }

    fn topics(&self) -> Vec<Topic> {
        topics::all().into_iter().chain([allow::topic()]).collect()
    }

    fn completion_triggers(&self) -> &'static [char] {
        &[';', ' ']
    }
}

struct File {
    document: Document,
    assembly: Assembly,
    runs: OnceLock<Vec<Run>>,
}

impl File {
    fn text(&self) -> &str {
        &self.document.text
    }

    /// The line under the cursor and its position in the program, unless it is blank.
    fn line_at(&self, offset: usize) -> Option<(usize, &Line)> {
        self.assembly.positioned_lines().find(|(_, line)| line.span.touches(offset))
    }
}

impl Analysis for File {
    fn document(&self) -> &Document {
        &self.document
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        [
            self.assembly.diagnostics.clone(),
            Vec::from_iter(playing::old_briefing(self)),
            allow::mistakes(self.text(), || Dunk.topics()),
        ]
        .concat()
    }

    fn waivers(&self) -> Vec<Waiver> {
        allow::waivers(&self.document.text)
    }

    fn waive(&self, diagnostic: &Diagnostic) -> Option<Fix> {
        Some(allow::action(&self.document.text, diagnostic))
    }

    fn target(&self) -> Option<String> {
        self.assembly.level.as_ref().map(|level| level.name.clone())
    }

    fn hover(&self, offset: usize) -> Option<Hover> {
        hover::hover(self, offset)
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        completion::completions(self, offset)
    }

    fn triggered_completions(&self, offset: usize, trigger: char) -> Vec<Completion> {
        // A blank asks for the levels after `;level`, and is no call for a list anywhere else.
        let directive = self.line_at(offset).and_then(|(_, line)| line.directive);
        let lacks_level = directive.is_some_and(|found| found.kind == DirectiveKind::Level && found.value.is_empty());
        if trigger != ' ' || lacks_level { self.completions(offset) } else { Vec::new() }
    }

    fn signature(&self, offset: usize) -> Option<Signature> {
        completion::signature(self, offset)
    }

    fn occurrences(&self, offset: usize) -> Vec<Occurrence> {
        names::occurrences(self, offset)
    }

    fn rename_target(&self, offset: usize) -> Result<Span, String> {
        names::rename_target(self, offset)
    }

    fn rename(&self, offset: usize, new_name: &str) -> Result<Vec<Edit>, String> {
        names::rename(self, offset, new_name)
    }

    fn symbols(&self) -> Vec<Symbol> {
        structure::symbols(self)
    }

    fn folds(&self) -> Vec<Fold> {
        structure::folds(self)
    }

    fn selections(&self, offset: usize) -> Vec<Span> {
        structure::selections(self, offset)
    }

    fn semantic_tokens(&self) -> Vec<SemanticToken> {
        structure::semantic_tokens(self)
    }

    fn inlay_hints(&self) -> Vec<InlayHint> {
        let mut hints = structure::line_number_hints(self);
        hints.extend(outcomes::hints(self));
        hints.order_by_key(|hint| hint.offset);
        hints
    }

    fn actions(&self, span: Span) -> Vec<Fix> {
        actions::actions(self, span)
    }

    fn lenses(&self) -> Vec<Lens> {
        outcomes::lenses(self)
    }

    fn run(&self, task: Option<usize>) -> Result<RunReport, String> {
        outcomes::run(self, task)
    }

    fn hint(&self) -> Result<RunReport, String> {
        if let Some(error) = self.assembly.unready_for_hint() {
            return Err(format!("No hint yet: {}", error.message));
        }
        let hint = hint::hint(&self.assembly, &mut || true);
        Ok(RunReport { succeeded: hint.is_of_use(), summary: hint.message(self.text(), &self.assembly) })
    }

    fn tests(&self) -> Vec<Test> {
        testing::list(self)
    }

    fn run_tests(&self, chosen: &[usize], _: &JobControl<'_>) -> Result<Vec<Verdict>, Box<Diagnostic>> {
        testing::run(self, chosen)
    }

    fn format(&self) -> Result<Vec<Edit>, String> {
        format::format(self)
    }
}
