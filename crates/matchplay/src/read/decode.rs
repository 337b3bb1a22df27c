//! The one decoding layer under every text reader: any encoding and line end in, UTF-8 with LF out.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::account::Account;
use super::part::{anywhere, first_beyond_ascii};
use crate::failure::{Failure, Result, bail};
use crate::message::{Setting, message, quoted};

/// The byte order mark.
const MARK: &str = "\u{feff}";

/// Ctrl-Z, with which DOS ends a text file.
pub(super) const DOS_END_OF_FILE: u8 = 0x1a;

/// The detector reads only a few megabytes a second, so it gets this much.
const SAMPLE_BYTES: usize = 1 << 16;
/// It weighs pairs of letters, so its sample starts this far before the first byte beyond ASCII.
const CONTEXT_BYTES: usize = 2;

/// Without this hint, it takes Western names for Baltic or Central European ones, as in "Bodų" for "Bodø". With it,
/// other scripts are still told apart, but Central European text needs its encoding named.
const WESTERN_DOMAIN: &[u8] = b"uk";

/// Decodes by the byte order mark, or else in the encoding of this `label`, or else in the likeliest one.
pub(super) fn to_unicode(mut bytes: Vec<u8>, label: Option<&str>, account: &mut Account) -> Result<String> {
    let expected = match label {
        Some(label) => encoding_of(label)?,
        None => likeliest_encoding(&bytes),
    };
    let (text, encoding, is_malformed) = expected.decode(&bytes);
    let name = encoding.name();
    if is_malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let fault = format!("this is not {name} text, or it is damaged; another encoding needs ");
        bail!(at line_of(text.as_bytes(), at), [fault, Setting::Encoding]);
    }
    account.set_encoding(name);
    if label.is_none() && encoding == expected && encoding != UTF_8 {
        let guess = format!("the encoding is taken to be {name}; if names look wrong, give it with ");
        account.note(message![guess, Setting::Encoding]);
    }
    match text {
        Cow::Owned(text) => bytes = text.into_bytes(),
        // The bytes are the text already, but for a byte order mark.
        Cow::Borrowed(text) => drop(bytes.drain(..bytes.len() - text.len())),
    }
    tidy(bytes)
}

fn encoding_of(label: &str) -> Result<&'static Encoding> {
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        Some(encoding) => Ok(encoding),
        None => bail!(
            "there is no encoding {}; expected a name such as utf-8, windows-1252, gbk or utf-16le",
            quoted(label)
        ),
    }
}

fn likeliest_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = first_beyond_ascii(bytes).saturating_sub(CONTEXT_BYTES);
    let end = bytes.len().min(start + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
}

/// Takes out of UTF-8 what no reader should have to know of.
fn tidy(mut bytes: Vec<u8>) -> Result<String> {
    bytes.pop_if(|last| *last == DOS_END_OF_FILE);
    // Most large files need none of these passes, which all threads together find out sooner.
    let has_work = |bytes: &[u8]| memchr::memchr3(b'\r', MARK.as_bytes()[0], 0, bytes).is_some();
    if anywhere(&bytes, has_work) {
        unify_line_ends(&mut bytes);
        drop_inner_marks(&mut bytes);
        if let Some(at) = memchr::memchr(0, &bytes) {
            let fault = "this is not text: it holds a NUL byte; UTF-16 without a byte order mark needs ";
            let [little, big] = ["utf-16le", "utf-16be"].map(|label| Setting::Encoding.to(label));
            bail!(at line_of(&bytes, at), [fault, little, " or ", big]);
        }
    }
    String::from_utf8(bytes).map_err(|error| Failure::new(error.to_string()))
}

/// The line that holds the byte `at`, from 1.
pub(super) fn line_of(bytes: &[u8], at: usize) -> usize {
    memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1
}

/// Turns CRLF, CR and the CRCRLF of a twice-converted file into LF, in place.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    let mut read = 0;
    let mut written = 0;
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        bytes.copy_within(read..read + length, written);
        read += length;
        written += length;
        read += match bytes[read..] {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        bytes[written] = b'\n';
        written += 1;
        debug_assert!(written <= read, "no unread byte is overwritten");
    }
    bytes.drain(written..read);
}

/// Drops the byte order marks that are left where files were joined, or saved twice.
fn drop_inner_marks(bytes: &mut Vec<u8>) {
    let finder = memchr::memmem::Finder::new(MARK);
    let mut read = 0;
    let mut written = 0;
    while let Some(length) = finder.find(&bytes[read..]) {
        bytes.copy_within(read..read + length, written);
        read += length + MARK.len();
        written += length;
    }
    bytes.drain(written..read);
}
