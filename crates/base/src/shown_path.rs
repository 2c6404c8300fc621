//! How a path is shown to people.

use std::path::{Component, Path, PathBuf};

/// More `..` than this are harder to read than the whole path.
const MOST_STEPS_UP: usize = 2;

/// `path` as somebody who works in `folder` would type it: `a/b.red` below the folder, `../b.red` near it, and in
/// full when it is far away. A relative `path` already starts at `folder`, and is only tidied.
pub fn shown_path(path: &Path, folder: &Path) -> PathBuf {
    let (typed, path, folder) = (path, tidied(path), tidied(folder));
    let shared = path.components().zip(folder.components()).take_while(|(left, right)| left == right).count();
    let steps_up = folder.components().count() - shared;
    let shares_a_folder = path.components().take(shared).any(|part| matches!(part, Component::Normal(_)));
    let is_near = path.has_root() && shares_a_folder && steps_up <= MOST_STEPS_UP;
    let shown = if is_near {
        std::iter::repeat_n(Component::ParentDir, steps_up).chain(path.components().skip(shared)).collect()
    } else if path.as_os_str().len() == typed.as_os_str().len() {
        // Windows takes either slash, so a path that needs no tidying keeps the user's.
        typed.to_owned()
    } else {
        path
    };
    if shown.as_os_str().is_empty() { ".".into() } else { shown }
}

/// Without `.`, and without a folder that `..` leaves again.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match (part, tidy.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_starts_at_the_users_folder_unless_it_is_far_away() {
        for (path, folder, shown) in [
            ("/home/ann/war/a/imp.red", "/home/ann/war", "a/imp.red"),
            ("/home/ann/war/./a/../imp.red", "/home/ann/war", "imp.red"),
            ("/home/ann/rivals/imp.red", "/home/ann/war", "../rivals/imp.red"),
            ("/home/ann/war", "/home/ann/war", "."),
            ("/home/imp.red", "/home/ann/war/new/old", "/home/imp.red"),
            ("/usr/imp.red", "/home", "/usr/imp.red"),
            ("/usr/imp.red", "/", "/usr/imp.red"),
            ("./a/../../imp.red", "/home/ann", "../imp.red"),
        ] {
            assert_eq!(shown_path(Path::new(path), Path::new(folder)), Path::new(shown), "{path} from {folder}");
        }
    }
}
