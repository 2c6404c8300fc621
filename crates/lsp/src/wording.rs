//! A score in words.

use corelab_api::score::{Change, LARGEST_RANKED_HILL, Rank, Score};

/// As in `7 of 21`.
pub fn rank(score: &Score) -> Option<String> {
    score.rank.as_ref().map(|Rank { place, entrants, .. }| format!("{place} of {entrants}"))
}

pub fn rank_in_full(score: &Score) -> Option<String> {
    if score.has_too_many_to_rank {
        return Some(format!(
            "It has no rank, because the editor only ranks a warrior among at most {LARGEST_RANKED_HILL} opponents. \
             `corelab challenge` has no such limit."
        ));
    }
    let Rank { place, entrants, verdict } = score.rank.as_ref()?;
    Some(format!("It ranks {place} of {entrants}. {verdict}"))
}

/// Empty, or as in `, rank 7 of 21`.
pub fn rank_clause(score: &Score) -> String {
    match rank(score) {
        Some(rank) => format!(", rank {rank}"),
        None if score.has_too_many_to_rank => format!(", no rank above {LARGEST_RANKED_HILL} opponents"),
        None => String::new(),
    }
}

/// As in `81.6`, or `80 ± 14` while it is rough.
pub fn number(&Score { value, interval: [low, high], is_rough, .. }: &Score) -> String {
    if is_rough {
        format!("{value:.0} ± {:.0}", (value - low).max(high - value).ceil())
    } else {
        format!("{value:.1}")
    }
}

/// As in `81.6 (+1.8, may be luck)`.
pub fn figure(score: &Score) -> String {
    let change = match score.change {
        None | Some(Change::SameCode) => String::new(),
        // It would only flicker.
        Some(Change::Measured { may_be_luck: true, .. }) if score.is_rough => String::new(),
        Some(Change::Measured { difference, .. }) if score.is_rough => format!(" ({difference:+.0})"),
        Some(Change::Measured { difference, .. }) if difference.abs() < 0.05 => " (no change)".to_owned(),
        Some(Change::Measured { difference, may_be_luck: true, .. }) => format!(" ({difference:+.1}, may be luck)"),
        Some(Change::Measured { difference, .. }) => format!(" ({difference:+.1})"),
    };
    number(score) + &change
}

pub fn in_full(score: &Score) -> String {
    let baseline = match score.change {
        Some(Change::Measured { baseline, .. }) => {
            format!("The baseline, the version that it is compared with, scores {baseline:.1} in the same rounds.")
        }
        None => "There is no earlier version to compare it with yet.".to_owned(),
        Some(Change::SameCode) => "This is the baseline, which later versions are compared with.".to_owned(),
    };
    let rank = rank_in_full(score).map(|rank| format!(" {rank}")).unwrap_or_default();
    let luck = match score.interval {
        _ if score.is_rough => " so far".to_owned(),
        [low, high] if low == high => ". It is exact".to_owned(),
        [low, high] => format!(". Allowing for luck, the true score is likely {low:.1} to {high:.1}"),
    };
    format!(
        "Score {} for {} against {}{luck}.{} {baseline}{rank} Winning every round would score {}.",
        figure(score),
        score.name,
        score.basis,
        left_out(score),
        corelab_base::wording::with_commas(score.out_of)
    )
}

/// Empty, or a sentence with a blank before it.
pub fn left_out(score: &Score) -> String {
    const NAMED: usize = 3;
    let (named, others) = score.left_out.split_at(score.left_out.len().min(NAMED));
    match (named.len(), others.len()) {
        (0, _) => String::new(),
        (_, 0) => format!(" Left out: {}.", named.join(", ")),
        (_, more) => format!(" Left out: {}, and {more} more.", named.join(", ")),
    }
}
