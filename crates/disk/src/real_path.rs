use std::io;
use std::path::{Path, PathBuf};

/// Follows links, and spells the result as users do. dunce would leave `\\?\` before a share or a long path.
pub(super) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let usual = real.to_str().and_then(without_verbatim_prefix).map(PathBuf::from);
    // A name such as `nul`, or one that ends in a dot, would mean another file without the prefix.
    Ok(usual.filter(|usual| std::path::absolute(usual).is_ok_and(|meant| meant == *usual)).unwrap_or(real))
}

fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    Some(rest.strip_prefix(r"UNC\").map_or_else(|| rest.to_owned(), |share| format!(r"\\{share}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_shares_lose_the_prefix() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\w\a.red").unwrap(), r"C:\w\a.red");
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\server\share\a.red").unwrap(), r"\\server\share\a.red");
        assert_eq!(without_verbatim_prefix("/w/a.red"), None);
    }
}
