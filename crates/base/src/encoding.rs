use serde::{Deserialize, Serialize};
use yore::code_pages::CP1252;

/// How a file's text was saved, so that it can be saved the same way again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16 {
        big_endian: bool,
        bom: bool,
    },
    /// Anything else is read as Windows-1252, which gives every byte back when it is written.
    Latin1,
    /// It starts with the mark of UTF-8, but is not UTF-8: two editors have had their way with it.
    Latin1WithBom,
}

const UTF8_BOM: &[u8] = "\u{feff}".as_bytes();

impl Encoding {
    /// The text of `bytes`, without a byte order mark, and how it was encoded.
    pub fn decode(bytes: &[u8]) -> (String, Encoding) {
        if let Some(decoded) = decode_utf16(bytes) {
            return decoded;
        }
        let (rest, utf8, latin1) = match bytes.strip_prefix(UTF8_BOM) {
            Some(rest) => (rest, Self::Utf8WithBom, Self::Latin1WithBom),
            None => (bytes, Self::Utf8, Self::Latin1),
        };
        match std::str::from_utf8(rest) {
            Ok(text) => (text.to_owned(), utf8),
            Err(_) => (CP1252.decode(rest).into_owned(), latin1),
        }
    }

    /// The bytes of `text`, or `None` if it holds a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Utf8 => Some(text.into()),
            Self::Utf8WithBom => Some(format!("\u{feff}{text}").into()),
            Self::Utf16 { big_endian, bom } => {
                let units = bom.then_some(0xfeff).into_iter().chain(text.encode_utf16());
                let to_bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(units.flat_map(to_bytes).collect())
            }
            Self::Latin1 => CP1252.encode(text).ok().map(Vec::from),
            Self::Latin1WithBom => Some([UTF8_BOM, &Self::Latin1.encode(text)?].concat()),
        }
    }
}

fn decode_utf16(bytes: &[u8]) -> Option<(String, Encoding)> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    // With no mark, UTF-16 shows itself by the zero high byte of each ASCII character.
    let mostly_ascii = |high: usize| {
        let ascii = pairs.iter().filter(|pair| pair[high] == 0 && pair[1 - high] != 0).count();
        ascii * 2 > pairs.len()
    };
    let (big_endian, bom) = match bytes {
        [0xfe, 0xff, ..] => (true, true),
        [0xff, 0xfe, ..] => (false, true),
        _ if bytes.starts_with(UTF8_BOM) => return None,
        _ => ([0, 1].into_iter().find(|high| mostly_ascii(*high))? == 0, false),
    };
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = Vec::from_iter(pairs.iter().skip(bom.into()).copied().map(unit));
    Some((String::from_utf16(&units).ok()?, Encoding::Utf16 { big_endian, bom }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_is_recognised_and_written_back() {
        let text = "mov 0, 1 ; café\r\n";
        let utf16 = [(true, true), (true, false), (false, true), (false, false)]
            .map(|(big_endian, bom)| Encoding::Utf16 { big_endian, bom });
        let bytewise = [Encoding::Utf8, Encoding::Utf8WithBom, Encoding::Latin1, Encoding::Latin1WithBom];
        for encoding in bytewise.into_iter().chain(utf16) {
            let bytes = encoding.encode(text).unwrap();
            assert_eq!(Encoding::decode(&bytes), (text.to_owned(), encoding));
        }
    }

    #[test]
    fn any_bytes_survive_a_round_trip() {
        let bytes: Vec<u8> = (0..=255).collect();
        let (text, encoding) = Encoding::decode(&bytes);
        assert_eq!(encoding.encode(&text), Some(bytes));
        assert_eq!(Encoding::Latin1.encode("┃"), None);
    }
}
