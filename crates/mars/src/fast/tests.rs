//! What the outcomes of matches cannot show about native code.

use super::*;
use crate::{Mode, Modifier, Operand, Seed, Warrior};

fn idlers(count: usize) -> Match {
    let idle = Instruction { opcode: Opcode::Jmp, modifier: Modifier::B, ..Instruction::EMPTY };
    let warrior = Warrior { code: vec![idle], ..Warrior::default() };
    Match::new(Settings::STANDARD, vec![warrior; count], Seed::Checksum).unwrap()
}

#[test]
fn a_match_earns_native_code_which_later_engines_start_with() {
    for addresses in [&[0, 4000][..], &[0, 2000, 4000]] {
        let (game, profile) = (idlers(addresses.len()), Profile::default());
        let mut engine = Engine::new(&game, &profile).unwrap();
        assert!(engine.latest.program.is_none());
        engine.play(addresses, 0, &mut PSpaces::new(game.settings(), game.warriors()));
        engine.report_to(&profile);
        assert!(engine.latest.program.is_some());
        assert!(Engine::new(&game, &profile).unwrap().latest.program.is_some());
    }
}

#[test]
fn the_cross_check_has_native_code_to_check() {
    assert_eq!([2, 3].map(|count| Engine::of_every_kind(&idlers(count)).len()), [6, 6]);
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
