//! Links as a stranger could write them.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use corelab_analysis::matchup::Stage;
use serde_json::{Value, json};

use super::*;

fn link_to(json: &str) -> String {
    format!("#battle=1.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 1)))
}

fn link_with(names: &[&str], rules: Value) -> String {
    let files: Vec<_> = names.iter().map(|name| json!({"name": name, "text": "mov 0, 1"})).collect();
    link_to(&json!({"files": files, "rules": rules}).to_string())
}

#[test]
fn a_link_of_format_1_keeps_its_meaning() {
    let data = "eJyrVkrLzEktVrKKrlbKS8xNVbJSStQrSk1R0lEqSa0oAXJz88sUDHQUDJVqdeBKklCVZO\
                UWKBgo1cbqKBWVgg2rVipOBSqwMjEACuWX5gGZRjpKGZk5OUDVeYl5-UC9xSX5BY5A3Za1tQCm0yjK";
    let battle = Battle::open(&format!("https://example.org/#battle=1.{data}")).unwrap();
    assert_eq!(battle.files[1], Source { name: "b.red".into(), text: "jmp 0".into() });
    assert_eq!(
        json!(battle.replay.launch()),
        json!({"program": "a.red", "opponents": ["b.red"], "seed": 40, "round": 2, "rounds": 100, "hill": "nano", "stopAt": 9})
    );
}

#[test]
fn no_cut_or_changed_link_gives_another_battle() {
    let link = link_with(&["a.red", "b.red"], json!({"seed": 4000}));
    let whole = Battle::open(&link).unwrap();
    for place in "#battle=".len()..link.len() {
        assert_eq!(Battle::open(&link[..place]), Err(Error::Cut), "{place}");
        let changed = format!("{}A{}", &link[..place], &link[place + 1..]);
        assert!(Battle::open(&changed).map_or(true, |battle| battle == whole), "{changed}");
    }
    assert_eq!(Battle::open(&format!("({}\r\n {}).", &link[..30], &link[30..])), Ok(whole));
}

#[test]
fn a_link_opens_as_browsers_mail_and_forums_pass_it_on() {
    let mut links = (0..).map(|seed| link_with(&["a.red", "b.red"], json!({"seed": seed})));
    let link = links.find(|link| link.ends_with('_')).unwrap();
    let (head, tail) = link.split_at(30);
    for changed in [
        link.trim_end_matches('_').to_owned(),
        link.replace('=', "%3D"),
        link.replace('=', "%253d").replace('#', "%23"),
        format!("{head}%20{tail}"),
        format!("{head}%0D%0A{tail}"),
        format!("> {head}\n> {tail}\n\nHave fun"),
        format!("_{link}_"),
    ] {
        assert!(is_link(&changed));
        assert_eq!(Battle::open(&changed), Battle::open(&link), "{changed}");
    }
    assert!(Battle::open(&link).is_ok());
}

#[test]
fn a_hill_of_ones_own_keeps_its_name_and_formula_and_nothing_else_of_its_file_travels() {
    let text = "hill = 'pond'\nopponents = ['secret']\n[hills.pond]\nbase = '94nop'\ncore-size = 1234\nscore = '5/S'\n";
    let (config, files) = (Config::parse("corelab.toml".as_ref(), text.into()), MemoryFiles::default());
    files.insert("a.red", "jmp 0");
    // The hill forbids LDP, which an opponent may still use.
    for opponent in ["jmp 0", "ldp 0, 5"] {
        files.insert("b.red", opponent);
        let matchup = Matchup { first: "a.red".into(), opponents: vec!["b.red".into()], rules: Default::default() };
        let sent = Battle::of(&Replay::new(matchup, 1, Default::default()), &config, &files).unwrap();
        let battle = Battle::open(&sent.link(None).unwrap().address).unwrap();
        let first = battle.disk().read("a.red".as_ref()).unwrap();
        let hill = Stage::set(&battle.replay.matchup.rules, &Config::default(), first, 1).unwrap().hill();
        assert_eq!((hill.name, hill.settings.core_size, hill.points(2)), ("pond", 1234, Ok(vec![5, 2])));
        assert!(battle.config_file().unwrap().text.starts_with("hill = \"pond\"\n[hills.pond]"));
        assert!(!json!(sent.replay.launch()).to_string().contains("secret"));
    }
}

#[test]
fn neither_a_long_link_nor_a_bomb_is_unpacked() {
    assert_eq!(Battle::open(&format!("#battle=1.{}", "A".repeat(64_004))), Err(Error::Oversized));
    let bomb = link_to(&" ".repeat(3 << 20));
    assert!(bomb.len() < 64_000);
    assert_eq!(Battle::open(&bomb), Err(Error::Oversized));
}

#[test]
fn names_cannot_leave_a_folder_clash_or_be_a_configuration() {
    let names = ["../../.ssh/a.red", "C:\\w\\A.RED", "corelab.toml", "<b>\u{1b}[2J", "..", "", "a-2.red"];
    let battle = Battle::open(&link_with(&names, json!({}))).unwrap();
    assert_eq!(
        Vec::from_iter(battle.files.iter().map(|file| &file.name)),
        ["a.red", "A-2.red", "corelab.red", "_b___2J.red", "warrior.red", "warrior-6.red", "a-2-7.red"]
    );
}

#[test]
fn rules_cannot_name_other_files() {
    let rules = json!({"program": "/etc/passwd", "opponents": ["/b"], "cwd": "/", "sources": {"a.red": ""}, "language": "dunk", "config": "opponents = ['/']"});
    assert_eq!(
        json!(Battle::open(&link_with(&["a.red"], rules)).unwrap().replay.launch()),
        json!({"program": "a.red", "opponents": [], "round": 1, "rounds": 100})
    );
}

#[test]
fn nonsense_is_named_in_printable_words() {
    for (link, words) in [
        (link_to("[]"), "invalid length"),
        (link_with(&[], json!({})), "no warrior"),
        (link_with(&["a"; 37], json!({})), "more than 36 warriors"),
        (link_with(&["a"], json!({"hill": "\u{1b}[2J"})), "there is no hill"),
        (link_with(&["a"], json!({"config": "[hills.x]\ncore-size = 0"})), "`config` has a mistake"),
        (link_with(&["a"], json!({"set": [{"step": 0}]})), "`set` must be a list"),
        (link_with(&["a"], json!({"round": "lost"})), "`round` must be a whole number"),
    ] {
        let said = Battle::open(&link).unwrap_err().to_string();
        assert!(said.contains(words) && !said.contains('\u{1b}'), "{said}");
    }
}
