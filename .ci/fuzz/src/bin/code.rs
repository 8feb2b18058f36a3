#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| stackloop::internal::read_code(bytes));
