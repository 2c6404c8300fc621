//! The time from an edit to its diagnostics, to the warrior's profile, and to the outcomes of the claims that pinning writes,
//! and from a save to a first score, through the real server with its lints on.
//!
//!     cargo bench -p corelab --bench latency -- FOLDER [PMARS]
//!
//! Given the path of pMARS, it also times `pmars -r 0` on each file.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/e2e/lsp/client.rs"]
mod client;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use corelab_base::{Encoding, Listing, fingerprint};
use corelab_redcode::{Options, assemble};
use serde_json::{Value, json};

use self::client::{Client, range};

const EDITS_A_FILE: u64 = 4;

fn main() {
    let arguments: Vec<PathBuf> =
        std::env::args().skip(1).filter(|word| word != "--bench").map(PathBuf::from).collect();
    // Cargo runs a benchmark in its crate's folder, and paths are typed at the root.
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = root.join(arguments.first().map_or(Path::new("examples"), PathBuf::as_path));
    let entries =
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.expect("a folder of warriors"));
    let paths: Vec<_> =
        entries.map(walkdir::DirEntry::into_path).filter(|path| Listing::wants(path, &["red"])).collect();

    let literals = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}});
    let mut client = started(json!({"capabilities": {"textDocument": {"codeAction": literals}}}));
    let mut times = [const { Vec::new() }; 3];
    paths.iter().for_each(|path| time_edits(&mut client, path, &mut times));
    for (what, times) in ["edit to diagnostics", "edit to profile", "edit to claims and profile"].into_iter().zip(times)
    {
        report(what, times);
    }
    let mut client = started(json!({"capabilities": {}, "initializationOptions": {"clientCommands": true}}));
    report("save to a first score", paths.iter().filter_map(|path| time_score(&mut client, path)).collect());
    if let Some(pmars) = arguments.get(1) {
        report("pmars -r 0", paths.iter().map(|path| time_pmars(pmars, path)).collect());
    }
}

fn started(params: Value) -> Client {
    let mut command = Command::new(env!("CARGO_BIN_EXE_corelab"));
    command.arg("lsp");
    let mut client = Client::spawn(command);
    client.initialize(params);
    client
}

fn text_of(path: &Path) -> String {
    Encoding::decode(&std::fs::read(path).expect("a readable file")).0
}

/// The save comes while the lints are still at work. `None` for a file that gets no score.
fn time_score(client: &mut Client, path: &Path) -> Option<Duration> {
    let uri = format!("untitled:{}", fingerprint(path.as_os_str().as_encoded_bytes()));
    let text = text_of(path);
    assemble(&text, &Options::default()).warrior().filter(|warrior| !warrior.code.is_empty())?;
    client.open(&uri, "redcode", &text);
    let started = Instant::now();
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
    let has_detail = |message: &Value| message["params"]["uri"] == uri && message["params"]["scoreDetail"].is_string();
    let has_score = client.wait_for(has_detail)["params"]["score"].is_string();
    let took = started.elapsed();
    client.close(&uri);
    has_score.then_some(took)
}

/// Each edit adds a blank line, so the whole file stays valid and every lint runs.
fn time_edits(client: &mut Client, path: &Path, [diagnostics, profile, claims]: &mut [Vec<Duration>; 3]) {
    let (uri, start) = ("untitled:warrior", range((0, 0), (0, 0)));
    client.open(uri, "redcode", &text_of(path));
    // The hints wait for the run.
    let hints = json!({"textDocument": {"uri": uri}, "range": start});
    for version in 1..=EDITS_A_FILE {
        let started = Instant::now();
        client.change(uri, version, json!([{"range": range((1, 0), (1, 0)), "text": "\n"}]));
        client.diagnostics(uri, Some(version));
        diagnostics.push(started.elapsed());
        client.ask("textDocument/inlayHint", hints.clone());
        profile.push(started.elapsed());
    }
    let context = json!({"diagnostics": [], "only": ["source.pinClaims"]});
    let actions = client
        .ask("textDocument/codeAction", json!({"textDocument": {"uri": uri}, "range": start, "context": context}));
    if let Some(pin) = actions[0]["edit"]["changes"][uri].get(0) {
        let started = Instant::now();
        client.change(uri, EDITS_A_FILE + 1, json!([{"range": pin["range"], "text": pin["newText"]}]));
        client.ask("textDocument/inlayHint", hints);
        claims.push(started.elapsed());
    }
    client.close(uri);
}

fn time_pmars(pmars: &Path, path: &Path) -> Duration {
    let started = Instant::now();
    let mut command = Command::new(pmars);
    command.args(["-r", "0"]).arg(path).stdout(Stdio::null()).stderr(Stdio::null()).status().expect("pMARS to run");
    started.elapsed()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let percentile = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    let (median, high, most) = (percentile(50), percentile(99), percentile(100));
    println!(
        "{what}: median {median:.2} ms, 99th percentile {high:.2} ms, most {most:.2} ms, over {} runs",
        times.len()
    );
}
