use std::sync::{Arc, OnceLock};

use corelab_base::{Diagnostic, Document};
use corelab_ide::{Analysis, Language, Repair, Study, analyze, reported_diagnostics};
use tokio::sync::SetOnce;
use tower_lsp_server::ls_types::Uri;

use crate::positions::Text;

/// One version of a document, analysed.
pub struct Snapshot {
    pub uri: Uri,
    pub text: Text,
    pub language: Arc<dyn Language>,
    pub analysis: Box<dyn Analysis>,
    /// Empty if it was cancelled.
    pub study: SetOnce<Study>,
    /// They come after the study, and are empty in the same way.
    pub repairs: SetOnce<Vec<Repair>>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

impl Snapshot {
    pub fn new(uri: Uri, text: Text, language: Arc<dyn Language>, document: Document) -> Self {
        let (analysis, diagnostics) = (analyze(&*language, document), OnceLock::new());
        Self { uri, text, language, analysis, study: SetOnce::new(), repairs: SetOnce::new(), diagnostics }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| reported_diagnostics(&*self.analysis))
    }

    /// Requests wait for the study and the repairs, so what has not come is empty.
    pub fn give_up(&self) {
        let _ = (self.study.set(Study::default()), self.repairs.set(Vec::new()));
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics().iter().any(Diagnostic::is_error)
    }

    /// Empty where there is none.
    pub fn target(&self) -> String {
        self.analysis.target().unwrap_or_default()
    }
}
