//! Ctrl-C, and the other signals that ask a program to stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const EXIT_STATUS: c_int = 130;
const GRACE: Duration = Duration::from_secs(2);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let interrupted = Arc::default();
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        // Without a handler the signal just ends the program, which every command survives.
        let _ = flag::register_conditional_shutdown(signal, EXIT_STATUS, Arc::clone(&interrupted));
        let _ = flag::register(signal, Arc::clone(&interrupted));
    }
    interrupted
});

/// From now on a signal only raises this flag, so that work can stop in good order. A second one
/// ends the program at once.
pub(super) fn catch_interrupts() -> &'static AtomicBool {
    &INTERRUPTED
}

/// As [`catch_interrupts`], for work that loses little if it is cut off. It gets only a moment to
/// stop, since it may be stuck waiting for input.
pub(super) fn catch_interrupts_briefly() -> &'static AtomicBool {
    let interrupted = catch_interrupts();
    let _ = thread::Builder::new().spawn(|| {
        while !interrupted.load(Ordering::Relaxed) {
            thread::sleep(GRACE / 10);
        }
        thread::sleep(GRACE);
        std::process::exit(EXIT_STATUS);
    });
    interrupted
}

/// SIGHUP, unless it is ignored, as under `nohup`. Only Linux tells that to safe code, so
/// elsewhere the signal is left as it is.
fn hang_up() -> Option<c_int> {
    const SIGHUP: c_int = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let is_ignored = u64::from_str_radix(ignored.trim(), 16).ok()? & 1 << (SIGHUP - 1) != 0;
    (!is_ignored).then_some(SIGHUP)
}
