//! Ctrl-C, and the other signals that ask a program to stop.

use std::ffi::c_int;
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

const SIGHUP: c_int = 1;
/// Signals this close together are one stop. `timeout` sends two: to the program and to its group.
const ONE_STOP: Duration = Duration::from_secs(1);
/// After that, work that can be resumed gets this much longer to stop.
const GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The number of the signal that did it, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal only raises this flag, so that work can stop in good order. A later one
/// ends the program at once.
pub(super) fn catch_interrupts() -> &'static AtomicBool {
    catch(None)
}

/// As [`catch_interrupts`], for work that loses little if it is cut off. It gets only a moment to
/// stop, since it may be stuck waiting for input.
pub(super) fn catch_interrupts_briefly() -> &'static AtomicBool {
    catch(Some(GRACE))
}

fn catch(grace: Option<Duration>) -> &'static AtomicBool {
    let is_next_fatal = Arc::new(AtomicBool::new(false));
    for signal in signals_to_catch() {
        // Without a handler the signal just ends the program, which every command survives.
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_next_fatal));
        let _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
        let _ = flag::register(signal, Arc::clone(&INTERRUPTED));
    }
    let _ = thread::Builder::new().spawn(move || {
        while !INTERRUPTED.load(SeqCst) {
            thread::sleep(ONE_STOP / 10);
        }
        thread::sleep(ONE_STOP);
        is_next_fatal.store(true, SeqCst);
        if let Some(grace) = grace {
            thread::sleep(grace);
            die_by_caught_signal();
        }
    });
    &INTERRUPTED
}

/// Ends the program by the signal that it caught, if there was one. Only so does a shell know to
/// stop its loop or its script.
pub(super) fn pass_on_interrupt() {
    let _ = std::io::stdout().flush();
    die_by_caught_signal();
}

fn die_by_caught_signal() {
    match CAUGHT.load(SeqCst) {
        0 => {}
        signal if cfg!(unix) => drop(low_level::emulate_default_handler(signal as c_int)),
        _ => std::process::exit(130),
    }
}

/// A signal that was ignored at the start, as under `nohup` or `&`, stays ignored. Only Linux tells
/// that to safe code, so elsewhere a hang-up is left as it is and the other two are caught.
fn signals_to_catch() -> Vec<c_int> {
    let ignored = std::fs::read_to_string("/proc/self/status").ok().and_then(|status| {
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u64::from_str_radix(mask.trim(), 16).ok()
    });
    let ignored = ignored.unwrap_or(1 << (SIGHUP - 1));
    [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .filter(|signal| ignored >> (signal - 1) & 1 == 0)
        .collect()
}
