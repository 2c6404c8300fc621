//! The time of a round between bundled opponents, on one thread.

use corelab_arena::bundled;
use corelab_mars::{Activity, Match, Seed};
use corelab_redcode::{Hill, Options};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// Matches in which each opponent of the hill meets those that follow it.
fn matches(hill: &str, size: usize) -> Vec<Match> {
    let hill = Hill::named(hill).unwrap();
    let warriors: Vec<_> = bundled::for_hill(&Options::on(hill)).into_iter().map(|entrant| entrant.warrior).collect();
    warriors.windows(size).map(|group| Match::new(hill.settings, group.to_vec(), Seed::Checksum).unwrap()).collect()
}

fn rounds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rounds");
    group.sample_size(10);
    // The duels come again and again, as in a search, so they keep their native code.
    let shapes = [("94", 2, 20), ("94", 2, 1), ("88", 2, 20), ("94", 8, 2), ("nano", 2, 142), ("nano", 2, 1)];
    for (hill, size, rounds) in shapes {
        let games = matches(hill, size);
        let name = format!("{hill}, {size} warriors, {rounds} a match");
        group.throughput(Throughput::Elements(games.len() as u64 * rounds));
        group.bench_function(format!("{name}, fast"), |bencher| {
            bencher.iter(|| games.iter().map(|game| game.play(rounds)).collect::<Vec<_>>());
        });
        group.bench_function(format!("{name}, observed"), |bencher| {
            let counted = |game: &Match| {
                let (mut series, mut totals) = (game.rounds(), vec![Activity::default(); size]);
                (0..rounds).for_each(|_| _ = series.play_counted(&mut totals));
                totals
            };
            bencher.iter(|| games.iter().map(counted).collect::<Vec<_>>());
        });
        group.bench_function(format!("{name}, plain"), |bencher| {
            let steps = |game: &Match| {
                let mut series = game.rounds();
                (0..rounds).map(|_| series.observe(&mut ()).steps()).sum::<u64>()
            };
            bencher.iter(|| games.iter().map(steps).sum::<u64>());
        });
    }
}

criterion_group!(benches, rounds);
criterion_main!(benches);
