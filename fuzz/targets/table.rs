#![no_main]

use matchplay_io::league::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| matchplay_fuzz::read_league(bytes, Format::Table));
