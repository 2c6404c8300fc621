#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use corelab_api::launch::Target;
use corelab_base::{Config, Host};
use corelab_debug::Debugger;
use corelab_share::Battle;

// The input is tried as a link, and as the JSON inside one, which random bytes would never get past the checksum.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0));
    for link in [String::from_utf8_lossy(bytes).into_owned(), format!("#battle=2.{packed}")] {
        match Battle::open(&link) {
            Ok(battle) => pass_on(battle),
            Err(error) => assert!(!error.to_string().contains('\u{1b}')),
        }
    }
});

fn pass_on(mut battle: Battle) {
    let host = Host { files: battle.disk(), ..Host::with([]) };
    assert!(battle.config_file().is_none_or(|file| Config::parse(file.name.as_ref(), file.text).problem.is_none()));
    if let Ok(again) = Battle::of(&battle.replay, &Config::default(), &*host.files) {
        let link = again.link(None).expect("it was a link before");
        assert_eq!(Battle::open(&link.address).expect("a link of ours opens").replay, again.replay);
    }
    // A short run, so that the time goes to reading the link.
    (battle.replay.round, battle.replay.matchup.rules.adjustments.cycles) = (battle.replay.round.min(3), Some(40));
    if let Ok(machine) = Target::Battle(Box::new(battle.replay)).start(&host) {
        let mut debugger = Debugger::new(machine);
        debugger.go_to_opening();
        debugger.seek(u64::MAX);
    }
}
