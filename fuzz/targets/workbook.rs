#![no_main]

use std::io::{Cursor, Write};

use matchplay::read::Options;
use zip::write::{SimpleFileOptions, ZipWriter};
use zip::{CompressionMethod, ZipArchive};

const WORKBOOK: &[u8] = include_bytes!("../../tests/cases/results.xlsx");
const SHEET: &str = "xl/worksheets/sheet1.xml";

// A checksum would stop nearly every change to an archive. So the input is also put into a whole one, as its sheet.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut archive = ZipArchive::new(Cursor::new(WORKBOOK)).unwrap();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        if archive.index_for_name(SHEET) != Some(index) {
            writer.raw_copy_file(archive.by_index_raw(index).unwrap()).unwrap();
        }
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    writer.start_file(SHEET, stored).unwrap();
    writer.write_all(bytes).unwrap();
    for input in [bytes, &writer.finish().unwrap().into_inner()] {
        matchplay_fuzz::check_league(input, Options::new());
    }
});
