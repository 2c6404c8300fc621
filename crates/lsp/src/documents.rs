//! The documents that the client has open, and their analyses.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use corelab_ide::{Analysis, Document, Language, Languages, analyze, reported_diagnostics};
use corelab_source::{CONFIG_FILE_NAME, Config, Diagnostic, Encoding, SourceFile};
use tower_lsp_server::ls_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use crate::positions::{Text, Unit};
use crate::scoring::Scoring;

pub struct OpenDocument {
    pub uri: Uri,
    pub path: Option<PathBuf>,
    pub version: i32,
    pub text: Text,
    /// `None` for a `corelab.toml`.
    pub language: Option<Arc<dyn Language>>,
    pub config: Arc<Config>,
    /// Of the file on disk, since an editor hands over the text without it.
    encoding: Encoding,
    /// Its text was too large to receive, so edits mean nothing until the whole text comes again.
    pub is_lost: bool,
    /// Its last analysis took long enough for keystrokes to pile up.
    pub is_slow: bool,
    /// The version whose diagnostics the client has.
    pub published: Option<i32>,
    pub scoring: Scoring,
    snapshot: Option<Arc<Snapshot>>,
}

/// One version of a document, analysed.
pub struct Snapshot {
    pub uri: Uri,
    pub text: Text,
    pub language: &'static str,
    pub analysis: Box<dyn Analysis>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

impl Snapshot {
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| reported_diagnostics(&*self.analysis))
    }
}

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.scheme()
        .as_str()
        .eq_ignore_ascii_case("file")
        .then(|| uri.to_file_path())
        .flatten()
        .map(|path| path.into_owned())
}

impl OpenDocument {
    pub fn new(item: TextDocumentItem, languages: &Languages, unit: Unit) -> Self {
        let path = path_of(&item.uri);
        let name = Path::new(item.uri.path().as_str());
        let language = languages.by_id(&item.language_id).unwrap_or_else(|| languages.for_path(name));
        let mut document = Self {
            language: (!name.ends_with(CONFIG_FILE_NAME)).then(|| language.clone()),
            text: Text::new(&item.text, unit),
            uri: item.uri,
            version: item.version,
            path,
            config: Arc::default(),
            encoding: Encoding::default(),
            is_lost: false,
            is_slow: false,
            published: None,
            scoring: Scoring::default(),
            snapshot: None,
        };
        document.reread_config();
        document.reread_encoding();
        document
    }

    pub fn change(&mut self, params: &DidChangeTextDocumentParams) {
        for change in &params.content_changes {
            self.is_lost &= change.range.is_some();
            if !self.is_lost {
                self.text.apply(change);
            }
        }
        self.version = params.text_document.version;
        self.forget_analysis();
    }

    /// Says whether it changed.
    pub fn reread_config(&mut self) -> bool {
        let config = self.path.as_deref().filter(|_| self.language.is_some()).map(Config::nearest).unwrap_or_default();
        let has_changed = config != *self.config;
        if has_changed {
            self.config = Arc::new(config);
            self.forget_analysis();
        }
        has_changed
    }

    pub fn reread_encoding(&mut self) {
        let file = self.path.as_deref().filter(|path| path.is_file()).and_then(|path| SourceFile::read(path).ok());
        let encoding = file.map(|file| file.encoding).unwrap_or_default();
        if encoding != self.encoding {
            self.encoding = encoding;
            self.forget_analysis();
        }
    }

    pub fn forget_analysis(&mut self) {
        (self.snapshot, self.published) = (None, None);
    }

    pub fn snapshot(&mut self) -> Option<Arc<Snapshot>> {
        let language = self.language.as_ref().filter(|_| !self.is_lost)?;
        let snapshot = self.snapshot.get_or_insert_with(|| {
            let (path, config) = (self.path.clone(), self.config.clone());
            let document = Document { path, text: self.text.content().into(), encoding: self.encoding, config };
            Arc::new(Snapshot {
                uri: self.uri.clone(),
                text: self.text.clone(),
                language: language.id(),
                analysis: analyze(&**language, document),
                diagnostics: OnceLock::new(),
            })
        });
        Some(snapshot.clone())
    }
}
