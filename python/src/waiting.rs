//! Long calls, which run on threads of their own so that Python's stays free to see Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use stackloop::{Control, JobError};

use crate::arguments::error;

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// A job that is this many items ahead of Python waits for it.
const MOST_WAITING: usize = 4;

pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);
pub(crate) type Sender<'a, Item> = &'a (dyn Fn(Item) -> Result<(), JobError> + Sync);

/// How a job runs on so many threads, of which 0 means one for each core.
pub(crate) fn control(threads: usize, stop: Stop<'_>) -> PyResult<Control<'_>> {
    match Control::MOST_THREADS {
        most if threads > most => Err(error(format_args!("threads may be {most} at most"))),
        _ => Ok(Control::new().threads(threads).stop_when(stop)),
    }
}

/// Runs a job without the GIL, and gives its result.
pub(crate) fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(Stop<'_>) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    wait_streaming(py, |()| Ok(()), |stop, _| job(stop))
}

/// As [`wait_for`], and meanwhile passes all that the job sends to `take`.
///
/// On Ctrl-C the job is told to stop, and is not waited for.
pub(crate) fn wait_streaming<Item: Send + 'static, T: Send + 'static>(
    py: Python<'_>,
    mut take: impl FnMut(Item) -> PyResult<()>,
    job: impl FnOnce(Stop<'_>, Sender<'_, Item>) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let stopped = Arc::new(AtomicBool::new(false));
    let (sender, mut receiver) = mpsc::sync_channel(MOST_WAITING);
    let flag = Arc::clone(&stopped);
    let thread = std::thread::Builder::new().spawn(move || {
        job(&|| flag.load(Ordering::Relaxed), &|item| sender.send(item).or(Err(JobError::Stopped)))
    })?;
    loop {
        let receiver = &mut receiver;
        let taken = match py.detach(move || receiver.recv_timeout(SIGNAL_CHECK_INTERVAL)) {
            Ok(item) => take(item),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        taken
            .and_then(|()| py.check_signals())
            .inspect_err(|_| stopped.store(true, Ordering::Relaxed))?;
    }
    py.detach(|| thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
