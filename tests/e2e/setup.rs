//! `corelab setup helix`. tests/editors shows that Helix accepts what it installs.

use std::process::Output;

use toml_edit::{DocumentMut, Item};

use crate::support::{Sandbox, binary};

const LANGUAGES: &str = ".config/helix/languages.toml";
const HIGHLIGHTS: &str = ".config/helix/runtime/queries/redcode/highlights.scm";

/// With neither Helix nor a C compiler to be found.
fn set_up_on_a_bare_machine(sandbox: &Sandbox) -> Output {
    sandbox.command(&["setup", "helix"]).env("PATH", "").env_remove("CC").output().unwrap()
}

/// The merged file, after checking that a second run leaves it alone.
fn merged(users: &str) -> (String, DocumentMut) {
    let sandbox = Sandbox::with(&[(LANGUAGES, users)]);
    let output = set_up_on_a_bare_machine(&sandbox);
    assert!(output.status.success(), "{output:?}");
    let text = sandbox.read(LANGUAGES);
    assert!(set_up_on_a_bare_machine(&sandbox).status.success());
    assert_eq!(sandbox.read(LANGUAGES), text);
    let document = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    (text, document)
}

fn language<'a>(document: &'a DocumentMut, name: &str) -> &'a Item {
    let languages = (0..).map_while(|index| document["language"].get(index));
    let named: Vec<_> = languages.filter(|language| language["name"].as_str() == Some(name)).collect();
    assert_eq!(named.len(), 1, "{name} in {document}");
    named[0]
}

#[test]
fn a_dry_run_writes_nothing_and_a_second_run_changes_nothing() {
    let sandbox = Sandbox::new();
    let planned = sandbox.run(&["setup", "helix", "--dry-run"]).exits(0).stdout;
    // Rust links with the C compiler on Unix. Windows may have none.
    let grammar = if cfg!(unix) { "grammars/redcode." } else { "queries/redcode/" };
    assert!(planned.contains(&format!("would create runtime/{grammar}")), "{planned}");
    assert!(!sandbox.path(".config").exists());

    let first = sandbox.run(&["setup", "helix"]).exits(0).stdout;
    let second = sandbox.run(&["setup", "helix"]).exits(0).stdout;
    assert_eq!(first.matches("  created ").count(), planned.matches("  would create ").count());
    assert_eq!(second.matches("  unchanged ").count(), planned.matches("  would create ").count(), "{second}");
}

#[test]
fn says_what_remains_without_helix_or_a_compiler() {
    let sandbox = Sandbox::new();
    let said = String::from_utf8(set_up_on_a_bare_machine(&sandbox).stdout).unwrap();
    assert!(said.contains("install a C compiler") && said.contains("Install Helix"), "{said}");
    let document: DocumentMut = sandbox.read(LANGUAGES).parse().unwrap();
    assert_eq!(document["language-server"]["corelab"]["command"].as_str(), binary().to_str());
}

#[test]
fn other_settings_and_comments_stay_byte_for_byte() {
    for users in [
        "# mine\n[[language]]\nname   = 'rust' # why\n\n[language-server.other]\ncommand = 'x'\n# last words",
        "\u{feff}language-server.other.command = 'x'\r\n# Windows\r\n",
        "# only a comment\n",
    ] {
        let (text, document) = merged(users);
        assert!(text.starts_with(users), "{text}");
        assert_eq!(text.matches("\r\n").count(), if users.contains('\r') { text.lines().count() } else { 0 });
        assert_eq!(language(&document, "dunk")["debugger"]["templates"][1]["name"].as_str(), Some("task"));
        assert_eq!(document["language-server"]["corelab"]["args"][0].as_str(), Some("lsp"));
    }
}

#[test]
fn the_users_own_entry_is_completed_not_replaced() {
    let (text, document) = merged(
        "[[language]]\nname = 'redcode'\nfile-types = ['war'] # mine\ncomment-tokens = [';']\n\
         language-servers = ['typos']\n\n[[language]]\nname = 'rust'\n\n\
         [language-server.corelab.config]\nscoreOnSave = false\n",
    );
    let redcode = language(&document, "redcode");
    assert!(text.contains("file-types = ['war'] # mine\n"), "{text}");
    assert!(redcode.get("comment-token").is_none());
    assert_eq!(redcode["language-servers"].to_string(), " ['typos', \"corelab\"]");
    assert_eq!(redcode["debugger"]["templates"][2]["name"].as_str(), Some("round"));
    assert!(language(&document, "rust").get("debugger").is_none());
    assert_eq!(document["language-server"]["corelab"]["config"]["scoreOnSave"].as_bool(), Some(false));
    assert_eq!(document["language-server"]["corelab"]["command"].as_str(), binary().to_str());
}

#[test]
fn an_earlier_setup_is_upgraded_and_the_users_choices_stay() {
    let (_, document) = merged(
        "[[language]]\nname = 'redcode'\ncomment-token = ';'\nlanguage-servers = ['corelab']\nauto-format = false\n\n\
         [[language]]\nname = 'dunk'\ncomment-token = ';'\nlanguage-servers = ['corelab']\n\
         auto-pairs = true\nauto-format = true\n",
    );
    let typing = |name| {
        let found = language(&document, name);
        (found["comment-token"].as_str(), found["auto-pairs"].is_inline_table(), found["auto-format"].as_bool())
    };
    assert_eq!(typing("redcode"), (Some("; "), true, Some(false)));
    assert_eq!(typing("dunk"), (Some(";"), false, Some(true)));
}

#[test]
fn inline_tables_are_merged_too() {
    let (_, document) = merged("language = [{ name = 'dunk' }]\nlanguage-server = { other = { command = 'x' } }\n");
    for name in ["dunk", "redcode"] {
        assert_eq!(language(&document, name)["debugger"]["templates"][0]["name"].as_str(), Some("launch"));
    }
    assert_eq!(document["language-server"]["corelab"]["command"].as_str(), binary().to_str());
}

#[test]
fn a_moved_binary_is_found_again_and_a_wrapper_is_kept() {
    let (_, document) = merged(
        "[language-server.corelab]\ncommand = '/gone/corelab'\n\n\
         [[language]]\nname = 'dunk'\nformatter = { command = 'wrapper' }\n",
    );
    assert_eq!(document["language-server"]["corelab"]["command"].as_str(), binary().to_str());
    assert_eq!(language(&document, "dunk")["formatter"]["command"].as_str(), Some("wrapper"));
}

#[test]
fn the_users_own_queries_and_grammars_stay() {
    let sandbox = Sandbox::with(&[(HIGHLIGHTS, "(opcode) @string\n"), (LANGUAGES, "[[grammar]]\nname = 'dunk'\n")]);
    assert!(set_up_on_a_bare_machine(&sandbox).status.success());
    assert_eq!(sandbox.read(HIGHLIGHTS), "(opcode) @string\n");
    assert!(sandbox.path(HIGHLIGHTS).with_file_name("indents.scm").exists());
    assert!(!sandbox.path(".config/helix/runtime/queries/dunk").exists());
}

#[test]
fn a_broken_file_is_reported_and_left_alone() {
    for (users, complaint) in [("# fine\n[[language\n", "languages.toml:2: "), ("language = 3", "a list of tables")] {
        let sandbox = Sandbox::with(&[(LANGUAGES, users)]);
        let said = sandbox.run(&["setup", "helix"]).exits(1).stderr;
        assert!(said.contains(complaint), "{said}");
        assert_eq!(sandbox.read(LANGUAGES), users);
        assert!(!sandbox.path(".config/helix/runtime").exists());
    }
}
