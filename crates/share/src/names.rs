//! A link's file names come from a stranger, and the sender's folders are nobody's business.

use std::collections::HashSet;

use crate::Source;

const MAX_STEM_LENGTH: usize = 40;

/// Gives each a name of its own, such as `imp.red` and `imp-2.red`. Names like those stay as they are.
pub fn make_safe(files: &mut [Source]) {
    let mut taken = HashSet::new();
    for (index, file) in files.iter_mut().enumerate() {
        let mut stem = stem(&file.name);
        while !taken.insert(stem.to_lowercase()) {
            stem = format!("{stem}-{}", index + 1);
        }
        file.name = stem + ".red";
    }
}

fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let plain = |letter: char| if letter.is_alphanumeric() || "-_.".contains(letter) { letter } else { '_' };
    let stem: String = stem.trim_start_matches(['.', '-']).chars().take(MAX_STEM_LENGTH).map(plain).collect();
    if stem.is_empty() { "warrior".to_owned() } else { stem }
}
