//! Runs the built command in a scratch folder.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Tool(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Tool {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A scratch folder with copies of the files in a folder of `tests/`.
    pub fn with_files_of(folder: &str) -> Self {
        let tool = Self::new();
        for entry in Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests")
            .join(folder)
            .read_dir()
            .unwrap()
        {
            let entry = entry.unwrap();
            std::fs::copy(entry.path(), tool.folder().join(entry.file_name())).unwrap();
        }
        tool
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.folder().join(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder().join(name)).unwrap()
    }

    /// The command, with `line` split at spaces as its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_matchplay"));
        command.args(line.split(' ')).current_dir(self.folder());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref().to_vec();
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }

    pub fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    #[track_caller]
    pub fn text(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {run:?}");
        run.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// The exit status of `verify` on an answer.
    pub fn verify(&self, input: &str, answer: &Value) -> i32 {
        self.feed(&format!("verify {input} -"), answer.to_string()).status
    }
}

impl From<std::process::Output> for Run {
    fn from(done: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: done.status.code().unwrap(),
            out: text(done.stdout),
            err: text(done.stderr),
        }
    }
}

impl Run {
    /// Checks for exit status 2, no output, and a message that holds `words`.
    #[track_caller]
    pub fn refused(&self, words: &str) {
        assert!(
            self.status == 2 && self.out.is_empty() && self.err.contains(words),
            "wanted {words:?} in {self:?}"
        );
    }
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A text in each encoding and with each line end that the readers accept.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{}\n\n", text.replace('\n', " \t\n")).into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        crlf.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        gzip(&marked),
        marked.into(),
    ]
}

/// `answer` with one key replaced.
pub fn with(answer: &Value, key: &str, value: impl Into<Value>) -> Value {
    let mut changed = answer.clone();
    changed[key] = value.into();
    changed
}
