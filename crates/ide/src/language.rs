use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use corelab_base::{Config, Diagnostic, Document, Edit, Files, Fix, JobControl, Span, screen};

use crate::{
    Completion, Extent, Fold, Hover, InlayHint, Lens, Occurrence, Repair, RunReport, SemanticToken, Signature, Study,
    Symbol, TermUse, Test, Topic, Verdict, Waiver,
};

pub trait Language: Send + Sync {
    /// The editors' language id, and the value of `--lang`.
    fn id(&self) -> &'static str;

    /// In lower case, without the dot.
    fn extensions(&self) -> &'static [&'static str];

    /// Reads any text, however broken. Callers go through [`analyze`], which screens it first.
    fn analyze(&self, document: Document) -> Box<dyn Analysis>;

    /// Every word that `explain` knows, the diagnostic codes among them.
    fn topics(&self) -> Vec<Topic>;

    /// The characters whose typing calls for completions, besides those of a word.
    fn completion_triggers(&self) -> &'static [char] {
        &[]
    }

    /// The top-level keys of `corelab.toml` that this language interprets.
    fn config_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Mistakes in those keys.
    fn check_config(&self, _config: &Config, _files: &dyn Files) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// One version of one document, understood. Offsets lie on character boundaries within its text.
///
/// A language leaves out what has no meaning in it.
pub trait Analysis: Send + Sync {
    fn document(&self) -> &Document;

    /// At their default severities. [`crate::reported_diagnostics`] applies the user's wishes.
    fn diagnostics(&self) -> Vec<Diagnostic>;

    /// Runs the program for a bounded time. `None` if there is nothing to run, or it was cancelled.
    fn study(&self, _extent: Extent, _cancelled: &AtomicBool) -> Option<Study> {
        None
    }

    /// For the diagnostics of its study. It may take a second.
    fn repairs(&self, _cancelled: &AtomicBool) -> Vec<Repair> {
        Vec::new()
    }

    /// Whether the text is evidently in this language. Others use the same extensions, and must not be rewritten.
    fn is_recognisable(&self) -> bool {
        true
    }

    fn waivers(&self) -> Vec<Waiver> {
        Vec::new()
    }

    /// The change that adds a waiver for a warning or hint.
    fn waive(&self, _diagnostic: &Diagnostic) -> Option<Fix> {
        None
    }

    /// The name of the rules that the text was read for.
    fn target(&self) -> Option<String> {
        None
    }

    fn hover(&self, _offset: usize) -> Option<Hover> {
        None
    }

    /// The first use of each term of the language's glossary in a hover's text, outside its code.
    fn terms_in(&self, _markdown: &str) -> Vec<TermUse> {
        Vec::new()
    }

    fn completions(&self, _offset: usize) -> Vec<Completion> {
        Vec::new()
    }

    /// When the user has only typed one of the language's triggers, and has not asked.
    fn triggered_completions(&self, offset: usize, _trigger: char) -> Vec<Completion> {
        self.completions(offset)
    }

    fn signature(&self, _offset: usize) -> Option<Signature> {
        None
    }

    /// Every definition and use of the name at `offset`, in order.
    fn occurrences(&self, _offset: usize) -> Vec<Occurrence> {
        Vec::new()
    }

    /// The text that renaming at `offset` would replace there, or why nothing can be renamed.
    fn rename_target(&self, offset: usize) -> Result<Span, String> {
        let here = self.occurrences(offset).into_iter().find(|found| found.span.touches(offset));
        here.map(|found| found.span).ok_or_else(|| "there is no name to rename here".to_owned())
    }

    fn rename(&self, _offset: usize, _new_name: &str) -> Result<Vec<Edit>, String> {
        Err("there is no name to rename here".to_owned())
    }

    fn symbols(&self) -> Vec<Symbol> {
        Vec::new()
    }

    fn folds(&self) -> Vec<Fold> {
        Vec::new()
    }

    /// Spans round `offset`, each inside the next.
    fn selections(&self, _offset: usize) -> Vec<Span> {
        Vec::new()
    }

    /// In order, without overlaps, each within one line.
    fn semantic_tokens(&self) -> Vec<SemanticToken> {
        Vec::new()
    }

    fn inlay_hints(&self) -> Vec<InlayHint> {
        Vec::new()
    }

    /// Changes to offer on `span`, besides the fixes of its diagnostics.
    fn actions(&self, _span: Span) -> Vec<Fix> {
        Vec::new()
    }

    fn lenses(&self) -> Vec<Lens> {
        Vec::new()
    }

    /// What the Run lens does: runs the program, or only its task with this number (from 1).
    fn run(&self, _task: Option<usize>) -> Result<RunReport, String> {
        Err("this file cannot be run".to_owned())
    }

    /// What the Hint lens does: one step towards a program that passes. It may take a second.
    fn hint(&self) -> Result<RunReport, String> {
        Err("there are no hints for this file".to_owned())
    }

    /// In the order of the text, and without running them. It reads every other file that their verdicts rest on.
    fn tests(&self) -> Vec<Test> {
        Vec::new()
    }

    /// A verdict for each of these indices into [`tests`](Self::tests), or the error that keeps them from running.
    fn run_tests(&self, _chosen: &[usize], _control: &JobControl<'_>) -> Result<Vec<Verdict>, Box<Diagnostic>> {
        Ok(Vec::new())
    }

    /// Edits that format the text, or why it must stay as it is. None spans lines that it could
    /// leave apart, so range formatting can keep just some of them.
    fn format(&self) -> Result<Vec<Edit>, String>;
}

/// Analyses a document, unless it is binary or too large; then its only diagnostic says so.
pub fn analyze(language: &dyn Language, document: Document) -> Box<dyn Analysis> {
    match screen(&document.text) {
        Some(reason) => Box::new(Unreadable { document, reason }),
        None => language.analyze(document),
    }
}

struct Unreadable {
    document: Document,
    reason: Diagnostic,
}

impl Analysis for Unreadable {
    fn document(&self) -> &Document {
        &self.document
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        vec![self.reason.clone()]
    }

    fn format(&self) -> Result<Vec<Edit>, String> {
        Err(self.reason.message.clone())
    }

    fn run_tests(&self, _chosen: &[usize], _control: &JobControl<'_>) -> Result<Vec<Verdict>, Box<Diagnostic>> {
        Err(Box::new(self.reason.clone()))
    }
}

/// All the languages. The first one takes the files that no other claims.
#[derive(Clone)]
pub struct Languages(Vec<Arc<dyn Language>>);

impl Languages {
    pub fn new(fallback: Arc<dyn Language>, others: impl IntoIterator<Item = Arc<dyn Language>>) -> Self {
        Self([fallback].into_iter().chain(others).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<dyn Language>> {
        self.0.iter()
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<dyn Language>> {
        self.iter().find(|language| language.id().eq_ignore_ascii_case(id))
    }

    pub fn for_path(&self, path: &Path) -> &Arc<dyn Language> {
        let extension = path.extension().unwrap_or_default();
        let claims = |language: &&Arc<dyn Language>| {
            language.extensions().iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        self.iter().find(claims).unwrap_or(&self.0[0])
    }

    pub fn extensions(&self) -> Vec<&'static str> {
        self.iter().flat_map(|language| language.extensions().iter().copied()).collect()
    }
}
