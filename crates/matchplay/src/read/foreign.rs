//! Known formats that are not read. Each is refused by its name, with a way to convert it.

use super::text::{Text, is_whole, words};
use crate::failure::{Result, bail};

const BY_NETWORKX: &str = "load it with NetworkX and save it with write_graphml";
const BY_SCIPY: &str = "load it with SciPy and save it with scipy.io.mmwrite";
const BY_PANDAS: &str = "load it with pandas and save it with to_csv";
const UNPACK: &str = "unpack it, or use gzip";

struct Foreign {
    name: &'static str,
    remedy: &'static str,
}

const fn foreign(name: &'static str, remedy: &'static str) -> Foreign {
    Foreign { name, remedy }
}

/// Binary files, by how they start.
const SIGNATURES: [(&[u8], Foreign); 13] = [
    (b"BZh91AY", foreign("packed with bzip2", UNPACK)),
    (b"\xfd7zXZ", foreign("packed with xz", UNPACK)),
    (b"\x28\xb5\x2f\xfd", foreign("packed with zstd", UNPACK)),
    (b"7z\xbc\xaf", foreign("a 7z archive", UNPACK)),
    (b"\x89PNG", foreign("a PNG image", "text is expected here")),
    (b"\xff\xd8\xff", foreign("a JPEG image", "save it as PNG")),
    (b"\xff\xfe\0\0", foreign("UTF-32 text", "save it as UTF-8")),
    (b"%PDF-", foreign("a PDF document", "copy its table into a spreadsheet")),
    (
        b"\x93NUMPY",
        foreign("a NumPy .npy file", "load it with NumPy and save it with savetxt"),
    ),
    (b"MATLAB 5.0 MAT", foreign("a MATLAB .mat file", BY_SCIPY)),
    (
        b"MATLAB 7.3 MAT",
        foreign("a MATLAB .mat file", "save it in the Matrix Market format"),
    ),
    (b"PAR1\x15", foreign("a Parquet file", BY_PANDAS)),
    (
        b"SQLite format 3\0",
        foreign("an SQLite database", "export a table as CSV"),
    ),
];

/// The name of a zip archive's first file stands here, after its length.
const ZIP_NAME_LENGTH_AT: usize = 26;
const ZIP_NAME_AT: usize = 30;
/// A tar archive has its signature here.
const TAR_SIGNATURE_AT: usize = 257;

pub(super) fn check_bytes(bytes: &[u8]) -> Result<()> {
    let by_start = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start));
    refuse(by_start.map(|(_, format)| format).or(archive(bytes).as_ref()))
}

pub(super) fn check_text(text: &Text) -> Result<()> {
    refuse(recognise(text).as_ref())
}

fn refuse(format: Option<&Foreign>) -> Result<()> {
    match format {
        Some(Foreign { name, remedy }) => bail!("this is {name}, which is not read; {remedy}"),
        None => Ok(()),
    }
}

fn archive(bytes: &[u8]) -> Option<Foreign> {
    let beyond = bytes.get(TAR_SIGNATURE_AT..).unwrap_or_default();
    if beyond.starts_with(b"ustar\0") || beyond.starts_with(b"ustar  \0") {
        return Some(foreign("a tar archive", "unpack it, and name the file in it"));
    }
    let length = usize::from(*bytes.get(ZIP_NAME_LENGTH_AT)?);
    let first_name = bytes.get(ZIP_NAME_AT..ZIP_NAME_AT + length)?;
    let is_npz = bytes.starts_with(b"PK\x03\x04") && first_name.ends_with(b".npy");
    is_npz.then_some(foreign("a NumPy .npz file", BY_SCIPY))
}

fn recognise(text: &Text) -> Option<Foreign> {
    let top = text.top_lines_without(&['#', '%', '/']);
    let top: Vec<String> = top.map(|line| line.text.to_ascii_lowercase()).collect();
    let first = top.first()?;
    let has = |mark: &str| top.iter().any(|line| line.contains(mark));
    Some(if first.starts_with('<') && has("<gexf") {
        foreign("GEXF", "export it from Gephi as GraphML")
    } else if first.starts_with('<') && (has("<html") || has("<table")) {
        foreign("an HTML page", "copy its table into a spreadsheet")
    } else if first.starts_with("<?xml") {
        foreign("XML that is no GraphML", "save it as GraphML or CSV")
    } else if is_json(text) {
        foreign(
            "JSON, or a list as a program prints it",
            "save it as CSV with a record a line, as pandas does with json_normalize and to_csv",
        )
    } else if is_dot(&top) {
        foreign("Graphviz's DOT", "convert it with gv2gml")
    } else if is_ucinet(&top) {
        foreign("UCINET's DL", "open it in Gephi and export it as GraphML")
    } else if is_boeing(&top) {
        foreign(
            "a Rutherford-Boeing or Harwell-Boeing matrix",
            "its collection has it as Matrix Market too; or use SciPy's hb_read and mmwrite",
        )
    } else if first == "leda.graph" {
        foreign("a LEDA graph", BY_NETWORKX)
    } else if first.starts_with("*node data") || first.starts_with("*tie data") {
        foreign("NetDraw's VNA", "open it in Gephi and export it as GraphML")
    } else if first.starts_with("nodedef>") {
        foreign("GUESS's GDF", "open it in Gephi and export it as GraphML")
    } else if text.extension() == "tgf" {
        foreign("the Trivial Graph Format", "open it in yEd and save it as GraphML")
    } else {
        return None;
    })
}

/// A line of graph6 may start with brackets too, but holds no quotes, digits or white space.
fn is_json(text: &Text) -> bool {
    let content = text.as_str().trim();
    let is_bracketed = content.starts_with(['{', '[']) && content.ends_with(['}', ']']);
    let Some(inside) = content.get(1..).filter(|_| is_bracketed) else {
        return false;
    };
    let is_nested = content.starts_with('{') || inside.trim_start().starts_with(['{', '[', '(']);
    is_nested && inside.contains(|mark: char| mark == '"' || mark.is_ascii_digit())
}

/// `[strict] graph|digraph [NAME] {`, where the brace may stand on the next line.
fn is_dot(top: &[String]) -> bool {
    let opens = |index: usize| {
        let start = top[index].trim_start_matches("strict").trim_start();
        let keyword = start.split(|mark: char| !mark.is_alphabetic()).next();
        let next_is_brace = top.get(index + 1).is_some_and(|next| next.starts_with('{'));
        matches!(keyword, Some("graph" | "digraph")) && (start.contains('{') || next_is_brace)
    };
    (0..top.len()).any(opens)
}

/// `DL`, and then a size such as `n=5`.
fn is_ucinet(top: &[String]) -> bool {
    let gives_size = |line: &String| {
        let closed_up = line.replace(' ', "");
        ["n=", "nr="].iter().any(|key| closed_up.contains(key))
    };
    let ends_header = |line: &String| line == "data:";
    words(&top[0]).next() == Some("dl") && top.iter().any(|line| gives_size(line) || ends_header(line))
}

/// A line with a type such as `rua` and sizes, above one with Fortran's formats.
fn is_boeing(top: &[String]) -> bool {
    let gives_type = |line: &str| {
        let mut words = words(line);
        let is_type = |word: &str| matches!(word.as_bytes(), [_, b's' | b'u' | b'h' | b'z' | b'r', b'a' | b'e']);
        words.next().is_some_and(is_type) && words.all(is_whole)
    };
    top.windows(2)
        .any(|pair| gives_type(&pair[0]) && pair[1].starts_with('('))
}
