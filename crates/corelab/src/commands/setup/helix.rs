//! Installs the languages, grammars and queries in Helix's configuration folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use corelab_base::{FileError, Files, LineIndex};
use etcetera::{BaseStrategy, choose_base_strategy};

use super::assets::{GRAMMARS, Grammar};
use super::compiler::{Compiler, find_program};
use super::merge::{Unmergeable, merge};
use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::output;

/// Starts each query that we install. A query without it is the user's.
const OWNERSHIP_LINE: &str = "; `corelab setup helix` replaces this file. Delete this line to keep your changes.";

/// Helix 25.07 looks for `.so` on macOS, and later versions for `.dylib`.
const LIBRARY_EXTENSIONS: &[&str] =
    if cfg!(target_os = "macos") { &["so", "dylib"] } else { &[env::consts::DLL_EXTENSION] };

pub fn install(dry_run: bool) -> CommandResult {
    let mut installer = Installer { folder: configuration_folder()?, dry_run, report: Vec::new() };
    let result = installer.install_all();
    // Printed afterwards, so that a closed pipe cannot leave the work half done.
    let printed = installer.report.iter().try_for_each(output::line);
    result.and(printed)
}

struct Installer {
    folder: PathBuf,
    dry_run: bool,
    report: Vec<String>,
}

impl Installer {
    fn install_all(&mut self) -> CommandResult {
        let own_grammars = self.merge_languages()?;
        let compiler = Compiler::find();
        let mut lacks_grammars = false;
        for grammar in &GRAMMARS {
            if own_grammars.iter().any(|name| name == grammar.name) {
                self.report_on("kept", &format!("your own {} grammar and its queries", grammar.name));
                continue;
            }
            self.install_queries(grammar)?;
            match &compiler {
                Some(compiler) => self.install_library(grammar, compiler)?,
                None => lacks_grammars = true,
            }
        }
        self.report_what_remains(lacks_grammars);
        Ok(())
    }

    /// Gives the names of the grammars that the user builds for themselves.
    fn merge_languages(&mut self) -> CommandResult<Vec<String>> {
        const NAME: &str = "languages.toml";
        let path = self.folder.join(NAME);
        let existing = path.exists().then(|| Disk.read(&path)).transpose()?;
        let text = existing.as_ref().map_or("", |file| &file.text);
        let merged = merge(text, &command_for_helix()?).map_err(|error| unmergeable(&path, text, error))?;
        let bytes = match &existing {
            Some(file) => file.encode(&merged.text)?,
            None => merged.text.into_bytes(),
        };
        self.report.push(format!("In {}:", self.folder.display()));
        self.write(NAME, &bytes)?;
        Ok(merged.own_grammars)
    }

    fn install_queries(&mut self, grammar: &Grammar) -> CommandResult {
        for (query, text) in grammar.queries {
            let name = format!("runtime/queries/{}/{query}", grammar.name);
            if fs::read(self.folder.join(&name)).is_ok_and(|old| !old.starts_with(OWNERSHIP_LINE.as_bytes())) {
                self.report_on("kept", &format!("{name}, which is your own"));
            } else {
                self.write(&name, format!("{OWNERSHIP_LINE}\n\n{text}").as_bytes())?;
            }
        }
        Ok(())
    }

    fn install_library(&mut self, grammar: &Grammar, compiler: &Compiler) -> CommandResult {
        let failure = |cause| Failure::usage(format_args!("cannot compile the {} grammar: {cause}", grammar.name));
        let library = compiler.build(grammar).map_err(failure)?;
        let mut names = LIBRARY_EXTENSIONS.iter().map(|ending| format!("runtime/grammars/{}.{ending}", grammar.name));
        names.try_for_each(|name| self.write(&name, &library))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> CommandResult {
        let path = self.folder.join(name);
        let verb = match (fs::read(&path), self.dry_run) {
            (Ok(old), _) if old == bytes => "unchanged",
            (Ok(_), true) => "would update",
            (Ok(_), false) => "updated",
            (Err(_), true) => "would create",
            (Err(_), false) => "created",
        };
        if !self.dry_run && verb != "unchanged" {
            let folder = path.parent().unwrap_or(&self.folder);
            fs::create_dir_all(folder).map_err(|cause| FileError::Write { path: folder.into(), cause })?;
            Disk.write(&path, bytes)?;
        }
        self.report_on(verb, name);
        Ok(())
    }

    fn report_on(&mut self, verb: &str, subject: &str) {
        self.report.push(format!("  {verb:<12} {subject}"));
    }

    fn report_what_remains(&mut self, lacks_grammars: bool) {
        let has_helix = ["hx", "helix"].into_iter().any(|name| find_program(name).is_some());
        let steps = [
            (self.dry_run, "Run this again without --dry-run."),
            (lacks_grammars, "For colours, install a C compiler (cc, gcc, clang or cl) and run this again."),
            (!has_helix, "Install Helix (https://helix-editor.com), which is not on PATH. It will find these files."),
            (true, "Open a .red or .dunk file in a new Helix. To debug it, type :debug-start launch FILE"),
        ];
        self.report.push("\nWhat remains:".to_owned());
        self.report.extend(steps.into_iter().filter(|(applies, _)| *applies).map(|(_, step)| format!("  - {step}")));
    }
}

/// Helix follows the XDG rules on macOS too.
fn configuration_folder() -> CommandResult<PathBuf> {
    let folders = choose_base_strategy().map_err(|_| Failure::usage("cannot find your home folder"))?;
    Ok(folders.config_dir().join("helix"))
}

/// The bare name if `PATH` leads to this very binary, which survives an upgrade; otherwise its path.
fn command_for_helix() -> CommandResult<String> {
    let this = env::current_exe().map_err(|cause| Failure::usage(format_args!("cannot find this binary: {cause}")))?;
    if find_program("corelab").is_some_and(|found| fs::canonicalize(found).ok() == fs::canonicalize(&this).ok()) {
        return Ok("corelab".to_owned());
    }
    let not_text = || Failure::usage(format_args!("{} is not UTF-8, so Helix cannot be told of it", this.display()));
    this.to_str().map(str::to_owned).ok_or_else(not_text)
}

fn unmergeable(path: &Path, text: &str, Unmergeable { reason, span }: Unmergeable) -> Failure {
    let line = span.map(|span| format!(":{}", LineIndex::new(text).line_of(span.start) + 1)).unwrap_or_default();
    Failure::input(format_args!("{}{line}: {reason}\nNothing was changed.", path.display()))
}
