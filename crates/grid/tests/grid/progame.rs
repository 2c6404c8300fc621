use corelab_grid::progame::{CAMPAIGN, Course, Odds, Square, parse};

fn course(level: u8, start: &str, target: &str) -> Course {
    parse(&format!("level {level}\nstart {start}\ntarget {target}")).course.unwrap()
}

#[test]
fn each_level_replaces_the_digits_that_its_table_says() {
    let describe = |course: Course| {
        let cell = |rule: &corelab_grid::progame::Rule| {
            let replaced: String =
                (0..=9).filter(|digit| rule.results(*digit).len() > 1).map(|digit| digit.to_string()).collect();
            format!("{replaced}>{:?}", rule.results(replaced.as_bytes()[0] - b'0'))
        };
        course.rules().iter().map(cell).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        CAMPAIGN.map(describe),
        [
            "3456789>2..=3 23456789>1..=3 3456789>0..=3 456789>0..=1",
            "23456789>2..=3 01>1..=3 123456789>0..=3 01>0..=1",
            "23456789>1..=3 01>1..=2 012>0..=2",
            "23456789>1..=3 01>1..=2 012>0..=2 2>0..=1 023456789>1..=3",
        ]
    );
}

#[test]
fn the_board_wraps_and_the_odds_are_exact() {
    assert_eq!(course(1, "3,3", "4,8").chance(&[1, 1, 0, 2]).to_string(), "1");
    let ends: Vec<_> =
        Odds::of(course(3, "3,8", "3,3"), &[0, 0, 3]).squares().map(|(at, chance)| format!("{at}={chance}")).collect();
    assert_eq!(ends, ["3,3=1/2", "8,8=1/2"]);
}

#[test]
fn rolling_the_dice_meets_the_odds() {
    let (course, inputs) = (course(4, "8,4", "8,6"), [2, 0, 7, 3, 3]);
    let mut random = fastrand::Rng::with_seed(1);
    let wins = (0..9000)
        .filter(|_| course.roll(&inputs, &mut random).into_iter().fold(course.start, Square::after) == course.target);
    assert_eq!(course.chance(&inputs).to_string(), "1/18");
    assert!(wins.count().abs_diff(500) < 75);
}

#[test]
fn no_digits_beat_the_solvers() {
    for target in ["3,3", "4,8", "5,4", "6,6"] {
        let course = course(3, "3,3", target);
        let (best, chance) = course.solve();
        assert_eq!(course.chance(&best).probability(), chance.probability());
        assert!(
            (0..1000_u16)
                .all(|n| !course.chance(&[n / 100, n / 10 % 10, n % 10].map(|digit| digit as u8)).beats(chance))
        );
    }
}

#[test]
fn every_level_of_the_campaign_has_a_certain_win() {
    assert_eq!(CAMPAIGN.map(|course| course.solve().1.probability()), [1.0; 4]);
}
