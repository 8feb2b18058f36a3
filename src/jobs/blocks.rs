//! Work on all threads whose units each give any number of results, which are taken in order.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::control::{Control, JobError};

/// A thread waits once so many blocks of its unit are not yet taken.
const BLOCKS_AHEAD: usize = 8;
/// Units differ a thousandfold in length, so each thread may finish many behind a long one.
const UNITS_AHEAD_PER_THREAD: usize = 64;

/// Hands on a block of a unit's results. Gives `None` if no more are wanted.
pub(crate) type SendBlock<'a, T> = &'a mut dyn FnMut(T) -> Option<()>;

/// Has all threads `work` on units, and gives `each` their blocks in order, with `None` after the
/// last of each unit. `work` is told when to stop, and gives `None` if it did.
pub(crate) fn blocks_in_order<T: Send, E: From<JobError>>(
    units: Range<u64>,
    control: &Control<'_>,
    work: impl Fn(u64, SendBlock<'_, T>, &dyn Fn() -> bool) -> Option<()> + Sync,
    each: impl FnMut(Option<T>) -> Result<(), E>,
) -> Result<(), E> {
    let count = units.clone().count();
    let threads = control.thread_count().min(count);
    let (announce, announced) = mpsc::sync_channel(threads * UNITS_AHEAD_PER_THREAD);
    let (units, is_abandoned) = (Mutex::new(units), AtomicBool::new(false));
    let stop = || is_abandoned.load(Relaxed) || control.is_stopped();

    let run_thread = |announce: mpsc::SyncSender<_>| -> Option<()> {
        while !stop() {
            let (send, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
            // Units are announced under the lock, so in their order.
            let mut units = units.lock().ok()?;
            let unit = units.next()?;
            announce.send(blocks).ok()?;
            drop(units);
            work(unit, &mut |block| send.send(Some(block)).ok(), &stop)?;
            send.send(None).ok()?;
        }
        None
    };
    thread::scope(|scope| {
        for started in 0..threads {
            let announce = announce.clone();
            let thread = thread::Builder::new().spawn_scoped(scope, || run_thread(announce));
            // If the system refuses a thread, the others do its share.
            if let (Err(error), 0) = (thread, started) {
                return Err(JobError::NoThreads(error.to_string()).into());
            }
        }
        drop(announce);
        let result = take_blocks(announced, count, each);
        is_abandoned.store(true, Relaxed);
        result
    })
}

/// A channel that closes before its unit has ended means that the work was stopped.
fn take_blocks<T, E: From<JobError>>(
    announced: Receiver<Receiver<Option<T>>>,
    units: usize,
    mut each: impl FnMut(Option<T>) -> Result<(), E>,
) -> Result<(), E> {
    for _ in 0..units {
        let blocks = announced.recv().map_err(|_| JobError::Stopped)?;
        while let Some(block) = blocks.recv().map_err(|_| JobError::Stopped)? {
            each(Some(block))?;
        }
        each(None)?;
    }
    Ok(())
}
