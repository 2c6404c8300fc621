#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| corelab_fuzz::ask_everything(&corelab_fuzz::redcode(), bytes));
