//! Redcode as a [`Language`].

use corelab_ide::{Analysis, Document, Language, Topic};
use corelab_source::{Diagnostic, Edit};

use crate::{Assembly, Options, assemble};

pub struct Redcode {
    options: Options,
}

impl Redcode {
    pub const ID: &str = "redcode";
    pub const EXTENSIONS: &[&str] = &["red", "redcode", "rc"];

    pub fn new(options: Options) -> Self {
        Self { options }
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
        Box::new(Analyzed { document, assembly })
    }

    fn topics(&self) -> Vec<Topic> {
        Vec::new()
    }
}

struct Analyzed {
    document: Document,
    assembly: Assembly,
}

impl Analysis for Analyzed {
    fn document(&self) -> &Document {
        &self.document
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.assembly.errors().to_vec()
    }

    fn target(&self) -> Option<String> {
        Some(self.assembly.hill().name.to_owned())
    }

    fn format(&self) -> Result<Vec<Edit>, String> {
        Err("Redcode has no formatter yet".to_owned())
    }
}
