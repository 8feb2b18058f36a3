//! Work on all threads, with the results taken in order and few of them waiting.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::control::{Control, JobError};

/// Every thread makes a worker, then repeats: `take` a unit of work, one thread at a time, and
/// `work` on it. Each result goes to `absorb` in the order in which the units were taken.
///
/// `work` gives `None` if it was stopped, and then no later result is absorbed.
pub(crate) fn in_order<Worker, Unit, Done: Send, Error: From<JobError> + Send>(
    control: &Control<'_>,
    new_worker: impl Fn() -> Worker + Sync,
    take: impl FnMut(&mut Worker) -> Option<Unit> + Send,
    work: impl Fn(&mut Worker, Unit) -> Option<Done> + Sync,
    absorb: impl FnMut(Done) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let threads = control.thread_count();
    let source = Mutex::new((0_u64, take));
    let sink = Sink::new(absorb, 2 * threads);

    let run_thread = || -> Option<()> {
        // A thread that panicked leaves a gap, which the others must not wait for.
        let _on_panic = OnExit(|| {
            if thread::panicking() {
                sink.fail(JobError::Stopped.into());
            }
        });
        let mut worker = new_worker();
        while !control.is_stopped() {
            let (ticket, unit) = {
                let (taken, take) = &mut *source.lock().ok()?;
                // The job may have failed while this thread waited for the lock.
                if sink.queue().error.is_some() {
                    return None;
                }
                let unit = take(&mut worker)?;
                (std::mem::replace(taken, *taken + 1), unit)
            };
            sink.deliver(ticket, work(&mut worker, unit))?;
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

    sink.queue().error.take().map_or(Ok(()), Err)?;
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
    in_order(&control, || (), |_| units.next(), work, absorb).expect("nothing stops it");
    all
}

/// Takes results in any order, and absorbs them in the order of their tickets.
struct Sink<Absorb, Done, Error> {
    absorb: Mutex<Absorb>,
    queue: Mutex<Queue<Done, Error>>,
    moved_on: Condvar,
    most_waiting: usize,
}

struct Queue<Done, Error> {
    next: u64,
    waiting: BTreeMap<u64, Option<Done>>,
    error: Option<Error>,
}

impl<Absorb, Done, Error> Sink<Absorb, Done, Error>
where
    Absorb: FnMut(Done) -> Result<(), Error>,
    Error: From<JobError>,
{
    fn new(absorb: Absorb, most_waiting: usize) -> Self {
        let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), error: None });
        Self { absorb: Mutex::new(absorb), queue, moved_on: Condvar::new(), most_waiting }
    }

    /// Returns once there is room for another result, or with `None` if the job has failed.
    ///
    /// The thread that brings the next result absorbs it, and all that come meanwhile. The queue is
    /// free during that, so that the others can deliver and work on.
    fn deliver(&self, ticket: u64, done: Option<Done>) -> Option<()> {
        let mut queue = self.queue();
        queue.waiting.insert(ticket, done);
        while let Queue { next, waiting, error: None } = &mut *queue
            && let Some(done) = waiting.remove(next)
        {
            drop(queue);
            let absorbed =
                done.map_or(Err(JobError::Stopped.into()), &mut *self.absorb.lock().ok()?);
            absorbed.map_err(|error| self.fail(error)).ok()?;
            queue = self.queue();
            queue.next += 1;
            self.moved_on.notify_all();
        }
        let is_full = |queue: &mut Queue<_, _>| {
            queue.error.is_none() && queue.waiting.len() >= self.most_waiting
        };
        self.moved_on.wait_while(queue, is_full).ok()?.error.is_none().then_some(())
    }

    fn fail(&self, error: Error) {
        self.queue().error.get_or_insert(error);
        self.moved_on.notify_all();
    }

    fn queue(&self) -> MutexGuard<'_, Queue<Done, Error>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs a function when its scope is left, even by a panic.
struct OnExit<F: Fn()>(F);

impl<F: Fn()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
