//! Compiles a tree-sitter grammar into a library that Helix can load. Helix's own
//! `--grammar build` needs Helix, and also tries every grammar that the user never fetched.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::assets::{Grammar, PARSER_HEADER};

pub struct Compiler {
    program: PathBuf,
    flags: Vec<String>,
}

impl Compiler {
    /// The compiler that `CC` names, or else the first usual one on `PATH`.
    pub fn find() -> Option<Self> {
        let chosen = env::var("CC").unwrap_or_default();
        [chosen.as_str(), "cc", "gcc", "clang", "cl"].into_iter().find_map(Self::from_command_line)
    }

    fn from_command_line(line: &str) -> Option<Self> {
        if let Some(program) = find_program(line) {
            return Some(Self { program, flags: Vec::new() });
        }
        let mut words = line.split_whitespace();
        Some(Self { program: find_program(words.next()?)?, flags: words.map(str::to_owned).collect() })
    }

    /// The library's bytes.
    pub fn build(&self, grammar: &Grammar) -> io::Result<Vec<u8>> {
        const LIBRARY: &str = "grammar.dll";
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("tree_sitter"))?;
        fs::write(folder.path().join("tree_sitter/parser.h"), PARSER_HEADER)?;

        let mut command = Command::new(&self.program);
        command.current_dir(&folder).args(&self.flags);
        if self.program.file_stem() == Some(OsStr::new("cl")) {
            command.args(["/nologo", "/LD", "/O1", "/utf-8", "/std:c11"]).arg(format!("/Fe{LIBRARY}"));
        } else {
            command.args(["-shared", "-O1", "-std=c11", "-o", LIBRARY]).args(cfg!(unix).then_some("-fPIC"));
        }
        for (name, text) in grammar.sources {
            fs::write(folder.path().join(name), text)?;
            command.arg(name);
        }

        let output = command.output()?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            let reason = format!("{} failed ({})\n{said}", self.program.display(), output.status);
            return Err(io::Error::other(reason.trim_end()));
        }
        fs::read(folder.path().join(LIBRARY))
    }
}

/// The file that a shell would run for `name`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let folders = match Path::new(name).components().count() {
        0 => return None,
        1 => env::split_paths(&env::var_os("PATH")?).collect(),
        _ => vec![PathBuf::new()],
    };
    let names = [format!("{name}{}", env::consts::EXE_SUFFIX), name.to_owned()];
    let mut candidates = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    std::path::absolute(candidates.find(|path| path.is_file())?).ok()
}
