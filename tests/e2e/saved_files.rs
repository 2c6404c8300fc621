//! Files as people really save them.

use crate::support::Sandbox;

const PROGRAMS: [(&str, &str); 4] = [
    ("red", ";redcode-nano\n;name Café\ntop add #4, bomb\njmp top\nbomb dat #0, #2\n"),
    ("dunk", "; café\n;task G1=4 G2=0 R1=1 R2=2 BB=4\nMV G1,07\n"),
    ("disco", "; café\nboard\np.o\nmoves\nR R\n"),
    ("progame", "; café\nlevel 2\nstart 3,6\ntarget 3,6\ninputs 0 2 2 0\n"),
];

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("BOM", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("Latin-1", text.chars().map(|character| character as u8).collect()),
        ("Ctrl-Z", format!("{text}\x1a").into()),
        ("tabs", text.replace(' ', "\t").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("no final newline", text.trim_end().into()),
    ]
}

#[test]
fn every_variant_gives_the_clean_result() {
    let sandbox = Sandbox::new();
    for (extension, text) in PROGRAMS {
        let name = format!("my wärriors/a b.{}", extension.to_uppercase());
        sandbox.write(&name, text);
        let clean = sandbox.run(&["run", "--json", &name]).exits(0).stdout;
        for (variant, bytes) in variants(text) {
            sandbox.write(&name, bytes);
            assert_eq!(sandbox.run(&["run", "--json", &name]).stdout, clean, "{extension} with {variant}");
        }
    }
}

#[test]
fn corelab_toml_works_or_names_the_cause() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0")]);
    for (variant, bytes) in variants("# café\nhill = \"nano\"\n") {
        sandbox.write("corelab.toml", bytes);
        let ran = sandbox.run(&["asm", "a.red"]);
        let cause = variant.trim_end_matches('s');
        assert!(ran.stdout.starts_with(";redcode-nano") || ran.stderr.contains(cause), "{variant}: {ran:?}");
    }
}

#[test]
fn rewriting_keeps_encoding_and_line_ends() {
    let sandbox = Sandbox::new();
    let cases = [
        (&["check", "--fix"][..], "; é\nmov 0 1\n", "; é\nmov 0, 1\n"),
        (&["fmt"], "; é\njmp 0\n", "; é\n        jmp     0\n"),
    ];
    for (command, before, after) in cases {
        for ((variant, before), (_, after)) in variants(before).into_iter().zip(variants(after)).take(6) {
            let path = sandbox.write("a.red", before);
            sandbox.run(&[command, &["a.red"]].concat()).exits(0);
            assert_eq!(std::fs::read(path).unwrap(), after, "{variant}");
        }
    }
}

#[cfg(unix)]
#[test]
fn rewriting_keeps_permissions_and_links() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    let real = sandbox.write("real/a.red", "jmp 0\n");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, sandbox.path("link.red")).unwrap();
    sandbox.run(&["fmt", "link.red"]).exits(0);
    assert!(sandbox.path("link.red").is_symlink());
    assert_eq!(sandbox.read("real/a.red"), "        jmp     0\n");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_another_program_has_open_is_rewritten() {
    let sandbox = Sandbox::new();
    let _reader = std::fs::File::open(sandbox.write("a.red", "jmp 0\n")).unwrap();
    sandbox.run(&["fmt", "a.red"]).exits(0);
    assert_eq!(sandbox.read("a.red"), "        jmp     0\n");
}

#[test]
fn a_file_with_hard_links_is_not_rewritten() {
    let sandbox = Sandbox::new();
    std::fs::hard_link(sandbox.write("one.red", "jmp 0\n"), sandbox.path("two.red")).unwrap();
    assert!(sandbox.run(&["fmt", "one.red"]).exits(2).stderr.contains("hard links"));
    assert_eq!(sandbox.read("two.red"), "jmp 0\n");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_content() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0\n")]);
    let script = format!("trap '' XFSZ; ulimit -f 0; exec '{}' fmt a.red", crate::support::binary().display());
    let output = std::process::Command::new("sh").args(["-c", &script]).current_dir(sandbox.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.red"));
    assert_eq!(sandbox.read("a.red"), "jmp 0\n");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn binary_and_huge_files_are_errors_in_every_language() {
    let sandbox = Sandbox::new();
    for (extension, _) in PROGRAMS {
        let name = format!("a.{extension}");
        sandbox.write(&name, (0..=255).cycle().take(4096).collect::<Vec<u8>>());
        for command in ["check", "run", "fmt"] {
            let ran = sandbox.run(&[command, &name]).exits(1);
            assert!((ran.stdout + &ran.stderr).contains("binary file"), "{command} {name}");
        }
        std::fs::File::create(sandbox.path(&name)).unwrap().set_len(90 << 20).unwrap();
        assert!(sandbox.run(&["check", &name]).exits(1).stderr.contains("limit of 1 MiB"));
    }
}
