//! The errors and warnings of many files, and of the `corelab.toml` of each.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;

use corelab_analysis::mail;
use corelab_base::{Config, Diagnostic, FileError, Files, Severity, SourceFile, wording};
use corelab_ide::{Extent, MAX_DIAGNOSTICS, analyze, apply_safe_fixes, check_config, checked_diagnostics};
use corelab_redcode::Options;

use crate::{Kind, Program, languages};

/// It outlives one file, so that each `corelab.toml` is reported once.
#[derive(Default)]
pub struct Checker {
    fixes: bool,
    denies_warnings: bool,
    /// Set if warriors are checked for a public hill too, with the options that they are read with.
    pub mail: Option<Options>,
    pub tally: Tally,
    /// Whether each `corelab.toml` seen so far passed, by identity.
    configs: HashMap<PathBuf, bool>,
}

#[derive(Default)]
pub struct CheckedFile {
    /// In the order in which to show them.
    pub findings: Vec<Findings>,
    pub passed: bool,
    /// Why the fixes were not saved. The findings are then those of the old text.
    pub unsaved: Option<FileError>,
}

pub struct Findings {
    pub path: PathBuf,
    pub text: String,
    /// The hill or level.
    pub target: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Checker {
    /// With `fixes`, it rewrites a file with its safe fixes before it checks it.
    pub fn new(fixes: bool, denies_warnings: bool) -> Self {
        Self { fixes, denies_warnings, ..Self::default() }
    }

    pub fn check_program(&mut self, program: &Program) -> CheckedFile {
        let Program { file, document, language, .. } = program;
        let (mut checked, mut document) = (self.check_once(&document.config, &*document.files), document.clone());
        if self.fixes && checked.passed {
            let (fixed, count) = apply_safe_fixes(&**language, document.clone());
            let save = || document.files.write(&file.path, &file.encode(&fixed.text)?);
            checked.unsaved = (count > 0).then(save).and_then(Result::err);
            if checked.unsaved.is_none() {
                self.tally.fixed += count;
                document = fixed;
            }
        }
        let analysis = analyze(&**language, document);
        let (text, target) = (analysis.document().text.to_string(), analysis.target());
        let mut diagnostics = checked_diagnostics(&*analysis, Extent::Warnings);
        if let Some(options) = self.mail.as_ref().filter(|_| program.kind == Kind::Redcode) {
            let refusals = mail::refusals(&text, file.encoding, &options.under(&analysis.document().config));
            diagnostics.retain(|usual| !refusals.iter().any(|each| (each.code, each.span) == (usual.code, usual.span)));
            diagnostics.extend(refusals.into_iter().take(MAX_DIAGNOSTICS));
            diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        }
        self.tally.files += 1;
        checked.passed &= self.count(&diagnostics);
        checked.findings.push(Findings { path: file.path.clone(), text, target, diagnostics });
        checked
    }

    /// A `corelab.toml` that was named.
    pub fn check_config(&mut self, file: SourceFile, files: &dyn Files) -> CheckedFile {
        self.tally.files += 1;
        self.check_once(&Config::parse(&file.path, file.text), files)
    }

    fn check_once(&mut self, config: &Config, files: &dyn Files) -> CheckedFile {
        let Some(path) = &config.path else { return CheckedFile { passed: true, ..CheckedFile::default() } };
        let identity = files.identity(path);
        if let Some(&passed) = self.configs.get(&identity) {
            return CheckedFile { passed, ..CheckedFile::default() };
        }
        let diagnostics = check_config(config, &languages(), files);
        let (passed, is_clean) = (self.count(&diagnostics), diagnostics.is_empty());
        self.configs.insert(identity, passed);
        let findings =
            (!is_clean).then(|| Findings { path: path.clone(), text: config.text.clone(), target: None, diagnostics });
        CheckedFile { findings: Vec::from_iter(findings), passed, unsaved: None }
    }

    /// Says whether they pass.
    fn count(&mut self, diagnostics: &[Diagnostic]) -> bool {
        let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        self.tally.errors += errors;
        self.tally.warnings += warnings;
        self.tally.hints += count(Severity::Hint);
        errors == 0 && (warnings == 0 || !self.denies_warnings)
    }
}

#[derive(Default)]
pub struct Tally {
    pub files: usize,
    errors: usize,
    warnings: usize,
    hints: usize,
    fixed: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [(self.errors, "error"), (self.warnings, "warning"), (self.hints, "hint")];
        let found: Vec<String> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| wording::counted(count, noun)).collect();
        let found = if found.is_empty() { "no problems".to_owned() } else { found.join(", ") };
        write!(out, "Checked {}: {found}", wording::counted(self.files, "file"))?;
        if self.fixed > 0 {
            write!(out, " ({} fixed)", self.fixed)?;
        }
        Ok(())
    }
}
