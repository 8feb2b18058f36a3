//! Runs work on all threads, and passes on the results in the order of the work. Only a few results
//! may wait for an earlier one, which bounds the memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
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
    run(control, 2, new_worker, take, |worker, unit, _| work(worker, unit), absorb)
}

/// Passes on a block of a unit's results. Gives `None` if no more are wanted.
pub(crate) type SendBlock<'a, T> = &'a mut dyn FnMut(T) -> Option<()>;

/// As [`in_order`], for numbered units that each send any number of blocks. `absorb` gets `None`
/// after the last block of each unit. `work` also gets a callback that says when to stop.
pub(crate) fn blocks_in_order<T: Send, Error: From<JobError> + Send>(
    mut units: Range<u64>,
    control: &Control<'_>,
    work: impl Fn(u64, SendBlock<'_, T>, &dyn Fn() -> bool) -> Option<()> + Sync,
    mut absorb: impl FnMut(Option<T>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let has_failed = AtomicBool::new(false);
    let stop = || has_failed.load(Relaxed) || control.is_stopped();
    let work = |_: &mut (), unit, send: SendBlock<'_, Option<T>>| {
        work(unit, &mut |block| send(Some(block)), &stop).map(|()| None)
    };
    let absorb = |block| absorb(block).inspect_err(|_| has_failed.store(true, Relaxed));
    // Units differ a thousandfold in length, so a thread may finish many behind a long one.
    run(control, 256, || (), |_| units.next(), work, absorb)
}

/// Runs the threads. Besides its last result, `work` may send earlier ones on the way.
fn run<Worker, Unit, Done: Send, Error: From<JobError> + Send>(
    control: &Control<'_>,
    waiting_per_thread: usize,
    new_worker: impl Fn() -> Worker + Sync,
    take: impl FnMut(&mut Worker) -> Option<Unit> + Send,
    work: impl Fn(&mut Worker, Unit, SendBlock<'_, Done>) -> Option<Done> + Sync,
    absorb: impl FnMut(Done) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let threads = control.thread_count();
    let source = Mutex::new((0_u64, take));
    let sink = Sink::new(absorb, waiting_per_thread * threads);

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
            let mut sent = 0;
            let last = work(&mut worker, unit, &mut |done| {
                sent += 1;
                sink.deliver((ticket, sent - 1), Some(done), (ticket, sent))
            });
            sink.deliver((ticket, sent), last, (ticket + 1, 0))?;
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

/// A result's place in the order: the number of its unit, and its number within that unit.
type Ticket = (u64, u64);

/// Takes results in any order, and absorbs them in the order of their tickets.
struct Sink<Absorb, Done, Error> {
    absorb: Mutex<Absorb>,
    queue: Mutex<Queue<Done, Error>>,
    moved_on: Condvar,
    most_waiting: usize,
}

struct Queue<Done, Error> {
    next: Ticket,
    /// Each result that waits, with the ticket that follows its own.
    waiting: BTreeMap<Ticket, (Option<Done>, Ticket)>,
    error: Option<Error>,
}

impl<Absorb, Done, Error> Sink<Absorb, Done, Error>
where
    Absorb: FnMut(Done) -> Result<(), Error>,
    Error: From<JobError>,
{
    fn new(absorb: Absorb, most_waiting: usize) -> Self {
        let queue = Mutex::new(Queue { next: (0, 0), waiting: BTreeMap::new(), error: None });
        Self { absorb: Mutex::new(absorb), queue, moved_on: Condvar::new(), most_waiting }
    }

    /// Returns once there is room for another result, or with `None` if the job has failed.
    ///
    /// The thread that brings the next result absorbs it, and all that come meanwhile. The queue is
    /// free during that, so that the others can deliver and work on.
    fn deliver(&self, ticket: Ticket, done: Option<Done>, following: Ticket) -> Option<()> {
        let mut queue = self.queue();
        queue.waiting.insert(ticket, (done, following));
        while let Queue { next, waiting, error: None } = &mut *queue
            && let Some((done, following)) = waiting.remove(next)
        {
            drop(queue);
            let absorbed =
                done.map_or(Err(JobError::Stopped.into()), &mut *self.absorb.lock().ok()?);
            absorbed.map_err(|error| self.fail(error)).ok()?;
            queue = self.queue();
            queue.next = following;
            self.moved_on.notify_all();
        }
        // A thread whose result is absorbed goes on, since all others may be waiting for its next.
        let is_full = |queue: &mut Queue<_, _>| {
            queue.error.is_none()
                && queue.next <= ticket
                && queue.waiting.len() >= self.most_waiting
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

#[test]
fn blocks_come_in_order_when_there_are_more_than_may_wait() {
    let (blocks_of, mut found) = (|unit: u64| unit % 4 * 700, Vec::new());
    let work = |unit, send: SendBlock<'_, _>, _: &dyn Fn() -> bool| {
        (0..blocks_of(unit)).try_for_each(|block| send((unit, block)))
    };
    let keep = |block| {
        found.push(block);
        Ok::<(), JobError>(())
    };
    blocks_in_order(0..9, &Control::new().threads(3), work, keep).unwrap();
    let of_unit = |unit| (0..blocks_of(unit)).map(move |block| Some((unit, block))).chain([None]);
    assert_eq!(found, Vec::from_iter((0..9).flat_map(of_unit)));
}
