#![allow(clippy::disallowed_methods, reason = "a test is its own host")]

use corelab_grid::disco::{Answer, Board, Dance, Direction, bundled, parse, solve};

fn board(rows: &str) -> Board {
    parse(&format!("board\n{}", rows.replace('/', "\n"))).board.unwrap()
}

fn after(rows: &str, moves: &str) -> String {
    let moves: Vec<Direction> = moves.chars().map(|letter| Direction::of(letter).unwrap()).collect();
    board(rows).drawing(&Dance::of(&board(rows), &moves).dancers).join("/")
}

fn answer(board: &Board, max_states: u32) -> Answer {
    solve(board, board.start(), max_states, &mut |_| true).0
}

#[test]
fn a_wall_stops_everyone_and_an_edge_only_its_queue() {
    assert_eq!(after("p.p#", "R"), "p.p#");
    assert_eq!(after("p..pp", "R"), ".p.pp");
    assert_eq!(after("p/p/./p", "U"), "p/p/p/.");
}

#[test]
fn a_warper_goes_back_through_everything_to_the_nearest_opposite_warp() {
    assert_eq!(after("││#p┃#", "RR"), "│p#.┃#");
    assert_eq!(after("0/#/━/━", "U"), "─/#/p/━");
    assert_eq!(after("p..p┃.", "RR"), ".p..p.", "with no such warp, nobody moves");
}

#[test]
fn a_warper_breaks_the_queue_at_the_edge() {
    assert_eq!(after("p/0/p/━", "U"), "p/p/./p");
}

#[test]
fn dancers_on_one_square_merge() {
    assert_eq!(after("p.│p┃", "RR"), "..p.┃");
    assert_eq!(after("│p┃p┃", "RR"), "p.┃.┃");
}

#[test]
fn only_a_move_wins_and_a_win_ends_the_moves() {
    assert!(!Dance::of(&board("q."), &[]).is_won);
    assert_eq!(answer(&board("q."), 10), Answer::Shortest(vec![Direction::Up]));
    assert_eq!(after("po.", "RR"), ".q.");
    assert!(!Dance::of(&board("po/p."), &[Direction::Right]).is_won, "a spare dancer spoils it");
}

#[test]
fn the_solver_tells_a_proof_from_a_limit() {
    assert_eq!(answer(&board("p..#o"), 3), Answer::Impossible);
    assert_eq!(answer(&board("p..#o"), 2), Answer::Unknown);
    assert_eq!(solve(&board("po"), &[0], 10, &mut |_| false).0, Answer::Unknown);
}

#[test]
fn the_solver_agrees_with_trying_every_short_list_of_moves() {
    fn wins_within(board: &Board, dancers: &[u16], moves: usize) -> bool {
        let wins_after = |next: Vec<u16>| board.is_won(&next) || wins_within(board, &next, moves - 1);
        moves > 0 && Direction::ALL.into_iter().any(|direction| wins_after(board.after(dancers, direction)))
    }
    let mut random = fastrand::Rng::with_seed(1);
    let mut solved = 0;
    for _ in 0..300 {
        let mut glyphs: Vec<char> = "ppo.....#│┃─━┎┚o".chars().collect();
        random.shuffle(&mut glyphs);
        let board = board(&glyphs.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("/"));
        let shortest = match answer(&board, 1000) {
            Answer::Shortest(moves) => {
                assert!(Dance::of(&board, &moves).is_won);
                solved += 1;
                moves.len()
            }
            other => {
                assert_eq!(other, Answer::Impossible);
                usize::MAX
            }
        };
        assert!(!wins_within(&board, board.start(), (shortest - 1).min(5)), "{board:?}");
    }
    assert!(solved > 30);
}

#[test]
fn every_board_file_is_bundled_and_can_be_won() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/boards")).unwrap().count();
    assert_eq!(bundled().len(), files);
    for (name, board) in bundled() {
        let Answer::Shortest(moves) = answer(&board, 10_000) else { panic!("{name} cannot be won") };
        assert!(Dance::of(&board, &moves).is_won);
    }
}
