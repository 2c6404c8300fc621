//! What a score is out of, and what counts as good.

use corelab_base::wording::with_commas;

/// Those of a win and of a tie in a duel, by the usual formula.
const USUAL_POINTS: [u32; 2] = [3, 1];

/// The bundled opponents average about 135 against each other. Of the published warriors for `94nop`, seven in ten
/// score over 100 against them, and one in ten over 180.
const AGAINST_BUNDLED: &str =
    "Against the bundled opponents, 100 is a fair start, 135 is as good as they are, and 180 is excellent.";
const AGAINST_OTHERS: &str =
    "What is good depends on the opponents, but a score over 150 always means more wins than losses.";

/// One or two sentences, each on a line of its own.
pub fn scale([win, tie]: [u32; 2], is_bundled: bool) -> String {
    let [all_won, all_tied] = [win, tie].map(|points| with_commas(100 * u64::from(points)));
    let out_of = format!(
        "A score is out of {all_won}: winning every round gives {all_won}, and tying every round gives {all_tied}."
    );
    match [win, tie] {
        USUAL_POINTS => format!("{out_of}\n{}", if is_bundled { AGAINST_BUNDLED } else { AGAINST_OTHERS }),
        _ => out_of,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_good_is_said_only_where_it_is_known() {
        assert!(scale([3, 1], true).starts_with("A score is out of 300") && scale([3, 1], true).contains("135"));
        assert!(scale([3, 1], false).ends_with(AGAINST_OTHERS));
        assert_eq!(
            scale([10, 5], true),
            "A score is out of 1,000: winning every round gives 1,000, and tying every round gives 500."
        );
    }
}
