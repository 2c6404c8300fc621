//! What the outcomes of matches cannot show about native code.

use super::native::Recent;
use super::*;
use crate::{Mode, Modifier, Operand, Seed, Warrior};

fn idlers(count: usize) -> Match {
    let idle = Instruction { opcode: Opcode::Jmp, modifier: Modifier::B, ..Instruction::EMPTY };
    let warrior = Warrior { code: vec![idle], ..Warrior::default() };
    Match::new(Settings::STANDARD, vec![warrior; count], Seed::Checksum).unwrap()
}

/// A round on an engine of its own, as in a match of one round.
fn play_once(game: &Match, profile: &Arc<Profile>) {
    let addresses = &[0, 4000, 2000][..game.warriors().len()];
    Engine::new(game, profile).unwrap().play(addresses, 0, &mut PSpaces::new(game.settings(), game.warriors()));
}

fn starts_native(game: &Match, profile: &Arc<Profile>) -> bool {
    Engine::new(game, profile).unwrap().latest.program.is_some()
}

/// A duel of idlers, of which the first has these opcodes after its code, each with `value` in its A-field.
fn variant(settings: Settings, opcodes: &[Opcode], value: u32) -> Match {
    let mut warriors = idlers(2).warriors().to_vec();
    let a = Operand { mode: Mode::Direct, value };
    warriors[0].code.extend(opcodes.iter().map(|&opcode| Instruction { opcode, a, ..Instruction::EMPTY }));
    Match::new(settings, warriors, Seed::Checksum).unwrap()
}

#[test]
fn a_match_earns_native_code_which_later_engines_start_with() {
    for game in [2, 3].map(idlers) {
        let profile = Arc::default();
        assert!(!starts_native(&game, &profile));
        play_once(&game, &profile);
        assert!(starts_native(&game, &profile));
    }
}

#[test]
fn a_duel_starts_with_what_one_like_it_has_earned() {
    let (mut recent, settings) = (Recent::default(), Settings::STANDARD);
    let first = variant(settings, &[Opcode::Add], 1);
    let profile = recent.profile(&first);
    play_once(&first, &profile);

    assert!(Arc::ptr_eq(&recent.profile(&variant(settings, &[Opcode::Add], 2)), &profile));
    let other_word = variant(settings, &[Opcode::Sub], 1);
    let heir = recent.profile(&other_word);
    assert!(!Arc::ptr_eq(&heir, &profile) && starts_native(&other_word, &heir));
    for unlike in [
        variant(settings, &Opcode::ALL, 1),
        variant(Settings { core_size: 8001, ..settings }, &[Opcode::Add], 1),
        variant(Settings { max_processes: 8, ..settings }, &[Opcode::Add], 1),
    ] {
        assert!(!starts_native(&unlike, &recent.profile(&unlike)));
    }
}

#[test]
fn only_so_many_profiles_are_kept() {
    let mut recent = Recent::default();
    let game = |cycles| variant(Settings { cycles, ..Settings::STANDARD }, &[], 0);
    let profiles: Vec<_> = (1..500).map(|cycles| Arc::downgrade(&recent.profile(&game(cycles)))).collect();
    assert_eq!(profiles.iter().filter_map(std::sync::Weak::upgrade).count(), 128);
}

#[test]
fn the_cross_check_has_native_code_to_check() {
    assert_eq!([2, 3].map(|count| Engine::of_every_kind(&idlers(count)).len()), [7, 7]);
}

/// Plays imps on native code with `leaf` in every cell, as a missed relabelling might leave it. Returns the engine, and
/// the core that the round should end with.
fn play_mislabelled(warriors: usize, leaf: u8) -> (Engine, Vec<Instruction>) {
    let [a, b] = [0, 1].map(|value| Operand { mode: Mode::Direct, value });
    let imp = Instruction { opcode: Opcode::Mov, modifier: Modifier::I, a, b };
    let settings = Settings { core_size: 80, cycles: 9, max_length: 5, min_distance: 20, ..Settings::STANDARD };
    let imps = vec![Warrior { code: vec![imp], ..Warrior::default() }; warriors];
    // The second imp crosses the end of `cells`.
    let (game, addresses) = (Match::new(settings, imps, Seed::Checksum).unwrap(), &[0, 35, 60][..warriors]);
    let mut pspaces = PSpaces::new(&settings, game.warriors());
    let mut round = crate::Round::new(settings, game.warriors(), addresses, 0, pspaces.clone());
    round.finish(&mut ());

    let mut engine = Engine::of_every_kind(&game).pop().unwrap().1.without_shortcuts();
    assert!(engine.latest.program.is_some());
    engine.code.iter_mut().for_each(|cell| *cell = cell.with_leaves([leaf; 2]));
    engine.play(addresses, 0, &mut pspaces);
    (engine, round.core().to_vec())
}

#[test]
fn a_cell_whose_leaf_names_no_word_is_interpreted() {
    // Leaves 2 and 3 are the match's two words.
    for leaf in (0..=u8::MAX).filter(|leaf| !(2..=3).contains(leaf)) {
        for warriors in [2, 3] {
            let (engine, core) = play_mislabelled(warriors, leaf);
            assert_eq!(engine.differs_from(&core), None, "with leaf {leaf} and {warriors} warriors");
        }
    }
}
