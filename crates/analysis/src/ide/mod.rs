//! Redcode as a [`Language`].

mod actions;
mod completion;
mod hints;
mod hover;
mod mentions;
mod recognition;
mod rename;
mod signature;
mod steps;
mod structure;
mod study;
mod testing;
mod tokens;

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use corelab_base::{Config, Diagnostic, Document, Edit, Files, Fix, JobControl, Span};
use corelab_directives::allow;
use corelab_ide::*;
use corelab_redcode::{Assembly, Options, Project, assemble};

use self::mentions::Mentions;
use crate::{Referee, Solo, format, lints, slips, vocabulary};

pub use self::testing::judge_scores;

pub struct Redcode {
    options: Options,
    referee: Option<Referee>,
}

impl Redcode {
    pub const ID: &str = "redcode";
    pub const EXTENSIONS: &[&str] = &["red", "redcode", "rc"];

    pub fn new(options: Options) -> Self {
        Self { options, referee: None }
    }

    pub fn with_referee(self, referee: Referee) -> Self {
        Self { referee: Some(referee), ..self }
    }
}

impl Language for Redcode {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn extensions(&self) -> &'static [&'static str] {
        Self::EXTENSIONS
    }

    fn analyze(&self, document: Document) -> Box<dyn Analysis> {
        let assembly = assemble(&document.text, &self.options.under(&document.config));
        Box::new(Analyzed {
            document,
            assembly,
            options: self.options.clone(),
            referee: self.referee,
            mentions: OnceLock::new(),
        })
    }

    fn topics(&self) -> Vec<Topic> {
        topics()
    }

    fn completion_triggers(&self) -> &'static [char] {
        &['.', ';', '-']
    }

    fn config_keys(&self) -> &'static [&'static str] {
        Project::KEYS
    }

    fn check_config(&self, config: &Config, files: &dyn Files) -> Vec<Diagnostic> {
        Project::mistakes(config, files)
    }
}

fn topics() -> Vec<Topic> {
    vocabulary::all_topics().into_iter().chain(lints::topics()).collect()
}

struct Analyzed {
    document: Document,
    assembly: Assembly,
    /// Before the document's configuration.
    options: Options,
    referee: Option<Referee>,
    mentions: OnceLock<Mentions>,
}

impl Analyzed {
    fn path(&self) -> &Path {
        self.document.path.as_deref().unwrap_or(Path::new("untitled"))
    }

    fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| Mentions::new(&self.assembly))
    }
}

impl Analysis for Analyzed {
    fn document(&self) -> &Document {
        &self.document
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        let (lints, waivers) =
            (lints::run(&self.assembly, self.document.encoding), allow::mistakes(&self.assembly.text, topics));
        [self.assembly.errors().to_vec(), lints, waivers].concat()
    }

    fn study(&self, extent: Extent, cancelled: &AtomicBool) -> Option<Study> {
        self.run_study(extent, cancelled)
    }

    fn repairs(&self, cancelled: &AtomicBool) -> Vec<Repair> {
        slips::repairs(&self.assembly, self.path(), self.referee, cancelled)
    }

    fn terms_in(&self, markdown: &str) -> Vec<corelab_ide::TermUse> {
        vocabulary::prose::term_uses(markdown)
    }

    fn is_recognisable(&self) -> bool {
        recognition::is_redcode(&self.assembly)
    }

    fn waivers(&self) -> Vec<Waiver> {
        allow::waivers(&self.document.text)
    }

    fn waive(&self, diagnostic: &Diagnostic) -> Option<Fix> {
        Some(allow::action(&self.document.text, diagnostic))
    }

    fn target(&self) -> Option<String> {
        Some(self.assembly.hill().name.to_owned())
    }

    fn hover(&self, offset: usize) -> Option<Hover> {
        hover::hover(&self.assembly, self.mentions(), offset)
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        completion::completions(&self.assembly, offset)
    }

    fn triggered_completions(&self, offset: usize, trigger: char) -> Vec<Completion> {
        // A minus asks for the hills after `;redcode`, and is no call for a list in the middle of a sum.
        let is_wanted = |completion: &Completion| trigger != '-' || completion.kind == CompletionKind::Value;
        self.completions(offset).into_iter().filter(is_wanted).collect()
    }

    fn signature(&self, offset: usize) -> Option<Signature> {
        signature::signature(&self.assembly, offset)
    }

    fn occurrences(&self, offset: usize) -> Vec<Occurrence> {
        let known = self.mentions().occurrences(offset);
        if known.is_empty() { mentions::namesakes(&self.assembly, offset) } else { known }
    }

    fn rename_target(&self, offset: usize) -> Result<Span, String> {
        rename::Renaming::at(&self.assembly, self.mentions(), offset).map(|renaming| renaming.here)
    }

    fn rename(&self, offset: usize, new_name: &str) -> Result<Vec<Edit>, String> {
        rename::Renaming::at(&self.assembly, self.mentions(), offset)?.to(new_name)
    }

    fn symbols(&self) -> Vec<Symbol> {
        structure::symbols(&self.assembly)
    }

    fn folds(&self) -> Vec<Fold> {
        structure::folds(&self.assembly)
    }

    fn selections(&self, offset: usize) -> Vec<Span> {
        structure::selections(&self.assembly, offset)
    }

    fn semantic_tokens(&self) -> Vec<SemanticToken> {
        tokens::semantic_tokens(&self.assembly, self.mentions())
    }

    fn inlay_hints(&self) -> Vec<InlayHint> {
        hints::inlay_hints(&self.assembly)
    }

    fn actions(&self, span: Span) -> Vec<Fix> {
        actions::actions(&self.assembly, span)
    }

    fn lenses(&self) -> Vec<Lens> {
        let outline = &self.assembly.outline;
        let span = Span::at(outline.lines[outline.code.start.saturating_sub(1)].span.start);
        let actions = [LensAction::Run, LensAction::Debug].into_iter().filter(|_| self.assembly.expansion.length > 0);
        actions.map(|action| Lens { span, action, task: None }).collect()
    }

    fn run(&self, _task: Option<usize>) -> Result<RunReport, String> {
        let solo = Solo::new(&self.assembly)?;
        Ok(RunReport { succeeded: solo.run.death.is_none(), summary: solo.sentence() })
    }

    fn tests(&self) -> Vec<Test> {
        self.list_tests()
    }

    fn run_tests(&self, chosen: &[usize], control: &JobControl<'_>) -> Result<Vec<Verdict>, Box<Diagnostic>> {
        self.judge_tests(chosen, control)
    }

    fn format(&self) -> Result<Vec<Edit>, String> {
        format::format(&self.assembly, self.document.config.format)
    }
}
