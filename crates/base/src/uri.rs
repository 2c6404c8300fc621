//! Between `file:` URIs, as clients really write them, and paths.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// What a path may not hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// What no part of a URI may hold, but some clients send.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// How a system writes its paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStyle {
    Unix,
    Windows,
}

impl PathStyle {
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    /// `None` unless it names a file on this machine or, on Windows, in a share.
    pub fn path_of(self, uri: &str) -> Option<String> {
        let (scheme, rest) = uri.split_once(':')?;
        let rest = scheme.eq_ignore_ascii_case("file").then_some(rest)?;
        let (server, path) = match rest.strip_prefix("//") {
            Some(rest) => rest.split_at(rest.find('/')?),
            None => ("", rest),
        };
        let path = percent_decode_str(path).decode_utf8().ok()?;
        let is_local = server.is_empty() || server.eq_ignore_ascii_case("localhost");
        match self {
            Self::Unix => is_local.then(|| path.into_owned()),
            Self::Windows if is_local => {
                Some(path.strip_prefix('/').filter(|rest| has_drive(rest)).unwrap_or(&path).replace('/', "\\"))
            }
            Self::Windows => Some(format!(r"\\{server}{}", path.replace('/', "\\"))),
        }
    }

    /// `path` is absolute.
    pub fn uri_of(self, path: &str) -> String {
        let escaped = |path: &str| utf8_percent_encode(path, RESERVED).to_string();
        if self == Self::Unix {
            return format!("file://{}", escaped(path));
        }
        let path = path.replace('\\', "/");
        match path.strip_prefix("//?/UNC/").ok_or_else(|| path.strip_prefix("//?/").unwrap_or(&path)) {
            Err(local) if has_drive(local) => format!("file:///{}{}", &local[..2], escaped(&local[2..])),
            Ok(shared) | Err(shared) => format!("file://{}", escaped(shared.strip_prefix("//").unwrap_or(shared))),
        }
    }
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

pub fn to_path(uri: &str) -> Option<PathBuf> {
    PathStyle::NATIVE.path_of(uri).map(PathBuf::from)
}

pub fn from_path(path: &Path) -> String {
    PathStyle::NATIVE.uri_of(&path.to_string_lossy())
}

/// `uri` with those characters escaped that a strict reader would refuse.
pub fn well_formed(uri: &str) -> Cow<'_, str> {
    utf8_percent_encode(uri, FORBIDDEN).into()
}

#[cfg(test)]
mod tests {
    use super::PathStyle::{Unix, Windows};
    use super::*;

    #[test]
    fn each_clients_spelling_gives_the_path() {
        for (style, uri, path) in [
            (Unix, "file:///w/hill%20%5B2024%5D/imp.red", Some("/w/hill [2024]/imp.red")),
            (Unix, "file:///w/imp[1]^|é.red", Some("/w/imp[1]^|é.red")),
            (Unix, "FILE://localhost/w/a", Some("/w/a")),
            (Unix, "file:/w/a", Some("/w/a")),
            (Unix, "file://server/w/a", None),
            (Unix, "untitled:Untitled-1", None),
            (Windows, "file:///c%3A/w/a%20b.red", Some(r"c:\w\a b.red")),
            (Windows, "file:///C:/w/a.red", Some(r"C:\w\a.red")),
            (Windows, "file://server/share/a.red", Some(r"\\server\share\a.red")),
        ] {
            assert_eq!(style.path_of(uri).as_deref(), path, "{uri}");
        }
    }

    #[test]
    fn drives_shares_and_verbatim_paths_give_plain_uris() {
        for (style, path, uri) in [
            (Unix, "/w/a b#?%.red", "file:///w/a%20b%23%3F%25.red"),
            (Windows, r"C:\w\corelab.toml", "file:///C:/w/corelab.toml"),
            (Windows, r"\\?\C:\w\corelab.toml", "file:///C:/w/corelab.toml"),
            (Windows, r"\\server\share\a b", "file://server/share/a%20b"),
            (Windows, r"\\?\UNC\server\share\a", "file://server/share/a"),
        ] {
            assert_eq!(style.uri_of(path), uri);
        }
    }

    #[test]
    fn escapes_that_are_there_stay() {
        assert_eq!(well_formed("file:///a%20b/imp[1]é"), "file:///a%20b/imp%5B1%5D%C3%A9");
    }
}
