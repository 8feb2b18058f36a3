//! Work on all threads, with the results taken in order and few of them waiting.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::{Control, RunError};

/// How many games to hand a thread next. Large units keep the vector lanes full; they shrink
/// towards the end of a job so that the threads finish together.
pub(crate) fn unit_size(control: &Control<'_>, games_left: u64, largest: u64) -> u64 {
    match control.pool.current_num_threads() as u64 {
        1 => largest,
        threads => (games_left / (2 * threads)).clamp(largest / 8, largest),
    }
}

/// Every thread makes a worker, then repeats: `take` a unit of work, one thread at a time, and
/// `work` on it. Each result goes to `absorb` in the order in which the units were taken.
///
/// After an interrupt no unit is taken, but those in hand are still absorbed.
pub(crate) fn in_order<Worker, Unit, Done: Send>(
    control: &Control<'_>,
    new_worker: impl Fn() -> Worker + Sync,
    take: impl FnMut(&mut Worker) -> Option<Unit> + Send,
    work: impl Fn(&mut Worker, Unit) -> Done + Sync,
    absorb: impl FnMut(Done) -> Result<(), RunError> + Send,
) -> Result<(), RunError> {
    let most_waiting = 2 * control.pool.current_num_threads();
    let source = Mutex::new((0_u64, take));
    let sink = Mutex::new(Sink { absorb, next: 0, waiting: BTreeMap::new(), result: Ok(()) });
    let moved_on = Condvar::new();

    control.pool.broadcast(|_| -> Option<()> {
        let _wake_others = OnExit(|| {
            // A thread that panicked leaves a gap, which the others must not wait for.
            if std::thread::panicking() {
                sink.lock().unwrap_or_else(PoisonError::into_inner).result =
                    Err(RunError::Interrupted);
            }
            moved_on.notify_all();
        });
        let mut worker = new_worker();
        while !control.is_interrupted() {
            let (ticket, unit) = {
                let (taken, take) = &mut *source.lock().ok()?;
                let unit = take(&mut worker)?;
                (std::mem::replace(taken, *taken + 1), unit)
            };
            let done = work(&mut worker, unit);
            let mut sink = sink.lock().ok()?;
            sink.deliver(ticket, done);
            moved_on.notify_all();
            let is_full =
                |sink: &mut Sink<_, _>| sink.result.is_ok() && sink.waiting.len() >= most_waiting;
            moved_on.wait_while(sink, is_full).ok()?.result.as_ref().ok()?;
        }
        None
    });

    sink.into_inner().unwrap_or_else(PoisonError::into_inner).result?;
    // Ctrl-C also cuts off a pipe that feeds the job, and that must not pass for the input's end.
    if control.is_interrupted() { Err(RunError::Interrupted) } else { Ok(()) }
}

struct Sink<Absorb, Done> {
    absorb: Absorb,
    next: u64,
    waiting: BTreeMap<u64, Done>,
    result: Result<(), RunError>,
}

impl<Absorb: FnMut(Done) -> Result<(), RunError>, Done> Sink<Absorb, Done> {
    fn deliver(&mut self, ticket: u64, done: Done) {
        self.waiting.insert(ticket, done);
        while self.result.is_ok()
            && let Some(done) = self.waiting.remove(&self.next)
        {
            self.result = (self.absorb)(done);
            self.next += 1;
        }
    }
}

struct OnExit<F: Fn()>(F);

impl<F: Fn()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
