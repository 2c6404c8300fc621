use std::collections::HashMap;
use std::path::{Path, PathBuf};

use corelab_base::{Config, Diagnostic, Files, Severity, wording};
use corelab_ide::reports::Checked;
use corelab_ide::{Extent, analyze, apply_safe_fixes, check_config, checked_diagnostics};
use corelab_redcode::Options;

use crate::failure::{self, CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::{self, Disk};
use crate::input::{self, LanguageFlag};
use crate::{output, report};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply the fixes that keep the code, or mend an error in the one possible way
    #[arg(long)]
    fix: bool,
    /// Exit 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Print one JSON line a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    let options = args.hill.rules(&args.paths[0])?.options();
    args.language.chosen()?;
    if args.fix && args.paths.iter().any(|path| input::is_stdin(path)) {
        return Err(Failure::usage("--fix rewrites files, so it cannot take standard input"));
    }
    let paths = input::files(&args.paths, &corelab_api::all().extensions());
    let mut checker = Checker { args, options, tally: Tally::default(), configs: HashMap::new() };
    let outcome = failure::for_each(paths, |path| checker.check(&path));
    if !checker.args.json && checker.tally.files > 0 {
        output::line(&checker.tally)?;
    }
    outcome
}

struct Checker {
    args: Args,
    options: Options,
    tally: Tally,
    /// Whether each `corelab.toml` seen so far passed.
    configs: HashMap<PathBuf, bool>,
}

impl Checker {
    fn check(&mut self, path: &Path) -> CommandResult {
        if Config::is_at(path) {
            let file = input::read(path)?;
            self.tally.files += 1;
            return verdict(self.check_config(&Config::parse(path, file.text))?);
        }
        let input = self.args.language.open(path, &self.options)?;
        if self.args.fix && input.is_left_alone(&self.args.language) {
            return Ok(());
        }
        let config_passed = self.check_config(&input.document.config)?;
        let mut document = input.document;
        let mut written = Ok(());
        if self.args.fix && config_passed {
            let (fixed, count) = apply_safe_fixes(&*input.language, document.clone());
            if count > 0 {
                written = host::rewrite(&input.file, &fixed.text);
            }
            if written.is_ok() {
                self.tally.fixed += count;
                document = fixed;
            }
        }
        let analysis = analyze(&*input.language, document);
        self.tally.files += 1;
        let passed = self.show(
            path,
            &analysis.document().text,
            analysis.target(),
            &checked_diagnostics(&*analysis, Extent::Warnings),
        )?;
        written?;
        verdict(passed && config_passed)
    }

    fn check_config(&mut self, config: &Config) -> CommandResult<bool> {
        let Some(path) = &config.path else { return Ok(true) };
        let real_path = Disk.identity(path);
        if let Some(passed) = self.configs.get(&real_path) {
            return Ok(*passed);
        }
        let mistakes = check_config(config, &corelab_api::all(), &Disk);
        let passed = mistakes.is_empty() || self.show(path, &config.text, None, &mistakes)?;
        self.configs.insert(real_path, passed);
        Ok(passed)
    }

    /// Prints the diagnostics of one file, and says whether it passed.
    fn show(
        &mut self,
        path: &Path,
        text: &str,
        hill: Option<String>,
        diagnostics: &[Diagnostic],
    ) -> CommandResult<bool> {
        if self.args.json {
            output::json(&Checked::new(path, text, hill, diagnostics))?;
        } else {
            output::bytes(&report::draw(path, text, diagnostics, output::wants_colour(&std::io::stdout())))?;
        }
        let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        self.tally.errors += errors;
        self.tally.warnings += warnings;
        self.tally.hints += count(Severity::Hint);
        Ok(errors == 0 && (warnings == 0 || !self.args.deny_warnings))
    }
}

fn verdict(passed: bool) -> CommandResult {
    if passed { Ok(()) } else { Err(Failure::REPORTED) }
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    hints: usize,
    fixed: usize,
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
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
