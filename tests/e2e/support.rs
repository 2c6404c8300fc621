use std::io::Write;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The variable names another build to test: a release, or a script that runs one in an emulator.
pub fn binary() -> PathBuf {
    let named = std::env::var_os("CORELAB_UNDER_TEST");
    std::path::absolute(named.unwrap_or(env!("CARGO_BIN_EXE_corelab").into())).unwrap()
}

/// Windows has a second spelling of each path, which users and editors do not know.
#[track_caller]
pub fn assert_no_verbatim_path(said: &str) {
    assert!(!said.contains(r"\\?\"), "{said}");
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

/// `text` with this system's separator for each slash.
pub fn native(text: &str) -> String {
    text.replace('/', MAIN_SEPARATOR_STR)
}

/// A scratch folder to run `corelab` in. It is the home folder too, so no test touches the user's.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(native(name))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Makes a file look as if nothing had touched it for a day.
    pub fn backdate(&self, name: &str) {
        let then = std::time::SystemTime::now() - std::time::Duration::from_secs(24 * 60 * 60);
        let file = std::fs::File::options().write(true).open(self.path(name)).unwrap();
        file.set_times(std::fs::FileTimes::new().set_accessed(then).set_modified(then)).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(binary());
        command.args(args).current_dir(self.path("")).env("HOME", self.path(""));
        for (variable, folder) in [("CONFIG", ".config"), ("DATA", ".local/share"), ("CACHE", ".cache")] {
            command.env(format!("XDG_{variable}_HOME"), self.path(folder));
        }
        command.env("APPDATA", self.path(".config")).env("LOCALAPPDATA", self.path(".cache"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: &str) -> Ran {
        let mut command = self.command(args);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command may well end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        [&stdout, &stderr].into_iter().for_each(|said| assert_no_verbatim_path(said));
        Ran { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}
