//! `#battle=2.DATA`, where 2 is the version, and DATA is JSON, compressed as zlib, in URL-safe base64.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use corelab_base::wording::{clipped, printable};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;

use crate::Content;

const MARK: &str = "#battle=";
/// Version 1 lacks the rules `config` and `set`. Its readers would ignore them, and show another round.
const VERSION: u64 = 2;
/// Every browser takes an address this long.
const MAX_CHARACTERS: usize = 64_000;
const MAX_UNPACKED_BYTES: usize = 1 << 20;
const BEST_COMPRESSION: u8 = 9;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this is not a link to a battle, which would contain `{MARK}`")]
    NoBattle,
    #[error("this link is cut short or damaged; copy all of it again")]
    Cut,
    #[error(
        "this battle is too large for a link: the limits are 64,000 characters for the link and 1 MiB for the warriors"
    )]
    Oversized,
    #[error("this link has format {0}, from a newer corelab; this one reads up to format {VERSION}")]
    Newer(u64),
    #[error("this link does not describe a battle: {}", printable(&clipped(.0, 200)))]
    Unsound(String),
}

/// Whether a word on a command line is meant as one, sound or not.
pub fn is_link(text: &str) -> bool {
    unescaped(text).contains(MARK) || text.starts_with("https://") || text.starts_with("http://")
}

/// Browsers, chats and mail percent-encode an address, and one that passes it on may do so again.
fn unescaped(link: &str) -> Cow<'_, str> {
    match percent_decode_str(link).decode_utf8_lossy() {
        Cow::Owned(once) => percent_decode_str(&once).decode_utf8_lossy().into_owned().into(),
        plain => plain,
    }
}

pub fn pack(content: &Content) -> Result<String, Error> {
    let json = serde_json::to_vec(content).map_err(|error| Error::Unsound(error.to_string()))?;
    if json.len() > MAX_UNPACKED_BYTES {
        return Err(Error::Oversized);
    }
    let data = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, BEST_COMPRESSION));
    if data.len() > MAX_CHARACTERS { Err(Error::Oversized) } else { Ok(format!("{MARK}{VERSION}.{data}")) }
}

pub fn unpack(link: &str) -> Result<Content, Error> {
    // Mail breaks long lines anywhere, and marks those that it quotes.
    let link: String = unescaped(link).chars().filter(|letter| !letter.is_whitespace() && *letter != '>').collect();
    let (_, fragment) =
        link.split_once(MARK).ok_or(if link.contains("#battle") { Error::Cut } else { Error::NoBattle })?;
    let (version, data) = fragment.split_once('.').ok_or(Error::Cut)?;
    match version.parse() {
        Ok(1..=VERSION) => {}
        Ok(newer) if newer > VERSION => return Err(Error::Newer(newer)),
        _ => return Err(Error::Cut),
    }
    let is_data = |letter: &char| letter.is_ascii_alphanumeric() || "-_".contains(*letter);
    let mut data: String = data.chars().take_while(is_data).collect();
    if data.len() > MAX_CHARACTERS {
        return Err(Error::Oversized);
    }
    // GitHub takes a final `_` for punctuation. Too many do no harm: zlib's data says where it ends, and has a checksum.
    data += &"_".repeat(8 - data.len() % 4);
    let packed = URL_SAFE_NO_PAD.decode(data).or(Err(Error::Cut))?;
    let json = decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { Error::Oversized } else { Error::Cut })?;
    serde_json::from_slice(&json).map_err(|error| Error::Unsound(error.to_string()))
}
