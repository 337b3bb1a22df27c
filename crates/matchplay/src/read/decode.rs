//! The one decoding layer under every text reader: any encoding and line end in, UTF-8 with LF out.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::part::anywhere;
use crate::failure::{Failure, Result, bail};

/// Starts of files that people mistake for text, and what to call them.
const NOT_TEXT: [(&[u8], &str); 8] = [
    (
        b"PK\x03\x04",
        "a zip archive or a spreadsheet; unpack it, or save it as CSV",
    ),
    (b"\xd0\xcf\x11\xe0", "an old Office file; save it as CSV"),
    (b"BZh91AY", "packed with bzip2; unpack it, or use gzip"),
    (b"\xfd7zXZ", "packed with xz; unpack it, or use gzip"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd; unpack it, or use gzip"),
    (b"\x89PNG", "a PNG image, and text is expected here"),
    (b"\xff\xd8\xff", "a JPEG image; save it as PNG"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
];

/// The byte order mark.
const MARK: &str = "\u{feff}";

/// Ctrl-Z, with which DOS ends a text file.
pub(super) const DOS_END_OF_FILE: u8 = 0x1a;

/// How many bytes are looked at to recognise UTF-16.
const UTF_16_SAMPLE: usize = 1024;
/// UTF-16 text has a zero in at least one of so many bytes, since even other scripts use ASCII separators and digits.
const BYTES_PER_ZERO: usize = 16;
/// Zeros are so many times as frequent in its high bytes as in its low ones. Binary data has them in both.
const HIGH_ZEROS_PER_LOW: usize = 4;

/// Windows-1252 text is seldom valid UTF-8 by chance. With one valid character beyond ASCII for so many invalid bytes,
/// a file is damaged UTF-8, and to read it as Windows-1252 would garble names.
const INVALID_BYTES_PER_CHARACTER: usize = 4;

/// Room for a few characters, so that each step of a conversion gets on.
const LEAST_ROOM: usize = 16;

/// Decodes by the byte order mark. Without one, it tries UTF-16, UTF-8 and Windows-1252 in turn.
pub(super) fn to_unicode(mut bytes: Vec<u8>) -> Result<String> {
    if let Some((_, what)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        bail!("this is {what}");
    }
    let known_encoding = take_byte_order_mark(&mut bytes).or_else(|| unmarked_utf16(&bytes));
    if let Some(encoding) = known_encoding
        && encoding != UTF_8
    {
        bytes = convert(&bytes, encoding)?.into_bytes();
    }
    bytes.pop_if(|last| *last == DOS_END_OF_FILE);
    // Most large files need none of these passes, which all threads together find out sooner.
    if anywhere(&bytes, |bytes| {
        memchr::memchr3(b'\r', MARK.as_bytes()[0], 0, bytes).is_some()
    }) {
        unify_line_ends(&mut bytes);
        drop_inner_marks(&mut bytes);
        if let Some(at) = memchr::memchr(0, &bytes) {
            bail!(at line_of(&bytes, at), "this is not text: it holds a NUL byte");
        }
    }
    let error = match String::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) => error,
    };
    let bytes = error.as_bytes();
    if known_encoding.is_some() || is_partly_utf8(bytes) {
        let at = error.utf8_error().valid_up_to();
        bail!(at line_of(bytes, at), "the byte 0x{:02X} is not UTF-8, as other parts of the file are", bytes[at]);
    }
    convert(bytes, WINDOWS_1252)
}

/// The line that holds the byte `at`, from 1.
fn line_of(bytes: &[u8], at: usize) -> usize {
    memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1
}

/// Removes the byte order mark, if there is one, and returns the encoding that it stands for.
fn take_byte_order_mark(bytes: &mut Vec<u8>) -> Option<&'static Encoding> {
    let (encoding, length) = Encoding::for_bom(bytes)?;
    bytes.drain(..length);
    Some(encoding)
}

/// Recognises UTF-16 that has no byte order mark by the zero halves of its ASCII characters.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(UTF_16_SAMPLE)];
    let zeros_from = |first: usize| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let even_zeros = zeros_from(0);
    let odd_zeros = zeros_from(1);
    let suits = |high: usize, low: usize| BYTES_PER_ZERO * high > sample.len() && high > HIGH_ZEROS_PER_LOW * low;
    if suits(odd_zeros, even_zeros) {
        Some(UTF_16LE)
    } else if suits(even_zeros, odd_zeros) {
        Some(UTF_16BE)
    } else {
        None
    }
}

fn is_partly_utf8(bytes: &[u8]) -> bool {
    let mut valid_characters = 0;
    let mut invalid_bytes = 0;
    for chunk in bytes.utf8_chunks() {
        valid_characters += chunk.valid().chars().filter(|mark| !mark.is_ascii()).count();
        invalid_bytes += chunk.invalid().len();
    }
    INVALID_BYTES_PER_CHARACTER * valid_characters >= invalid_bytes
}

/// Converts to UTF-8. The text grows in steps, since room for the worst case would be three times the input.
fn convert(mut bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::new();
    loop {
        let step = bytes.len() / 2 + LEAST_ROOM;
        if text.try_reserve_exact(step).is_err() {
            return Err(Failure::out_of_memory(format_args!("for {step} more bytes")));
        }
        let (outcome, read) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
        match outcome {
            DecoderResult::InputEmpty => return Ok(text),
            DecoderResult::OutputFull => bytes = &bytes[read..],
            DecoderResult::Malformed(..) => {
                let line = line_of(text.as_bytes(), text.len());
                bail!(at line, "the {} text is cut off or damaged", encoding.name());
            }
        }
    }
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
