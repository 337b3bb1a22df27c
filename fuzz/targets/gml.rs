#![no_main]

use matchplay::read::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| matchplay_fuzz::read_instance(bytes, Format::Gml));
