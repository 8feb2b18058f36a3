//! Work on all threads, with the results taken in order and few of them waiting.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::control::{Control, JobError};
use crate::errands::{Errands, shareable};

/// Every thread makes a worker, then repeats: `take` a unit of work, one thread at a time, and
/// `work` on it. Each result goes to `absorb` in the order in which the units were taken.
/// Threads that wait to take a unit run the errands that `take` posts.
///
/// `work` gives `None` if it was stopped, and then no later result is absorbed.
pub(crate) fn in_order<Worker, Unit, Done: Send, Error: From<JobError> + Send>(
    control: &Control<'_>,
    new_worker: impl Fn() -> Worker + Sync,
    take: impl FnMut(&mut Worker, &Errands) -> Option<Unit> + Send,
    work: impl Fn(&mut Worker, Unit) -> Option<Done> + Sync,
    absorb: impl FnMut(Done) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let threads = control.thread_count();
    let (source, errands) = (Mutex::new((0_u64, take)), Errands::among(threads));
    let sink = Mutex::new(Sink { absorb, next: 0, waiting: BTreeMap::new(), result: Ok(()) });
    let moved_on = Condvar::new();

    let run_thread = || -> Option<()> {
        let _wake_others = OnExit(|| {
            // A thread that panicked leaves a gap, which the others must not wait for.
            if thread::panicking() {
                sink.lock().unwrap_or_else(PoisonError::into_inner).result =
                    Err(JobError::Stopped.into());
            }
            moved_on.notify_all();
        });
        let mut worker = new_worker();
        while !control.is_stopped() {
            let (ticket, unit) = errands.in_turn(|| {
                let (taken, take) = &mut *source.lock().ok()?;
                let unit = take(&mut worker, &errands)?;
                Some((std::mem::replace(taken, *taken + 1), unit))
            })?;
            let done = shareable(|| work(&mut worker, unit));
            let mut sink = sink.lock().ok()?;
            sink.deliver(ticket, done);
            moved_on.notify_all();
            let is_full =
                |sink: &mut Sink<_, _, _>| sink.result.is_ok() && sink.waiting.len() >= 2 * threads;
            moved_on.wait_while(sink, is_full).ok()?.result.as_ref().ok()?;
        }
        None
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, run_thread);
        }
        run_thread()
    });

    sink.into_inner().unwrap_or_else(PoisonError::into_inner).result?;
    // Ctrl-C also cuts off a pipe that feeds the job, and that must not pass for the input's end.
    if control.is_stopped() { Err(JobError::Stopped.into()) } else { Ok(()) }
}

/// Maps items on up to so many threads, which take `per_unit` of them at a time.
#[cfg(feature = "cli")]
pub(crate) fn map_in_order<T: Sync, U: Send>(
    items: &[T],
    per_unit: usize,
    threads: usize,
    map: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let (mut units, mut all) = (items.chunks(per_unit), Vec::new());
    let control = Control::new().threads(threads.min(units.len()).max(1));
    let work = |_: &mut (), unit: &[T]| Some(Vec::from_iter(unit.iter().map(&map)));
    let absorb = |mapped| {
        all.extend(mapped);
        Ok::<(), JobError>(())
    };
    in_order(&control, || (), |_, _| units.next(), work, absorb).expect("nothing stops it");
    all
}

struct Sink<Absorb, Done, Error> {
    absorb: Absorb,
    next: u64,
    waiting: BTreeMap<u64, Option<Done>>,
    result: Result<(), Error>,
}

impl<Absorb, Done, Error> Sink<Absorb, Done, Error>
where
    Absorb: FnMut(Done) -> Result<(), Error>,
    Error: From<JobError>,
{
    fn deliver(&mut self, ticket: u64, done: Option<Done>) {
        self.waiting.insert(ticket, done);
        while self.result.is_ok()
            && let Some(done) = self.waiting.remove(&self.next)
        {
            self.result = done.map_or(Err(JobError::Stopped.into()), &mut self.absorb);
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
