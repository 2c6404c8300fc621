use corelab_analysis::hill_purpose;
use corelab_ide::{Language, TopicKind};
use corelab_mars::{Match, Seed, Settings};
use corelab_redcode::{Hill, Options, assemble};

use crate::support::language;

/// The indices of the lines whose comment says this.
fn noted(block: &str, note: &str) -> Vec<u32> {
    (0..).zip(block.lines()).filter(|(_, line)| line.contains(note)).map(|(index, _)| index).collect()
}

#[test]
fn each_worked_example_is_what_the_simulator_does() {
    let mut topics = language().topics();
    topics.retain(|topic| matches!(topic.kind, TopicKind::Opcode | TopicKind::Modifier | TopicKind::Mode));
    assert_eq!(topics.len(), 19 + 7 + 8);
    for topic in topics {
        let blocks = topic.details.split("```redcode\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let [before, after] = Vec::from_iter(blocks)[..] else { panic!("{} has no worked example", topic.word) };
        let [old, new] = [before, after].map(|text| assemble(text, &Options::default()).warrior().unwrap().clone());
        assert!(before.lines().next().unwrap().to_uppercase().contains(&topic.word), "{}", topic.word);

        let start = |warrior| Match::new(Settings::STANDARD, vec![warrior], Seed::Time(0)).unwrap().round(1);
        let mut round = start(old.clone());
        for cell in noted(before, "runs now") {
            assert_eq!(round.processes(0).front(), Some(&cell), "{}", topic.word);
            round.step(&mut ());
        }
        assert!(round.core() == start(new.clone()).core(), "{}: {:?}", topic.word, &round.core()[..6]);
        let changed = (0..old.code.len() as u32).filter(|cell| old.code[*cell as usize] != new.code[*cell as usize]);
        assert_eq!(Vec::from_iter(changed), noted(after, "changed"), "{}", topic.word);
        let waiting = [noted(after, "runs next"), noted(after, "the new process")].concat();
        assert_eq!(Vec::from_iter(round.processes(0).iter().copied()), waiting, "{}", topic.word);
        assert_eq!(after.contains("has died"), !round.is_alive(0), "{}", topic.word);
    }
}

#[test]
fn each_built_in_hill_says_who_it_is_for() {
    for hill in Hill::ALL {
        assert_ne!(hill_purpose(hill), hill_purpose(&Hill::custom(hill.settings)), "{}", hill.name);
    }
}
