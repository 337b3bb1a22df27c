#![no_main]

use matchplay_io::arena::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| matchplay_fuzz::read_arena(bytes, Format::Board));
