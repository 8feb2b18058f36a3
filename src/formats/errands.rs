//! Lets threads that wait for their turn at a source do the work of the one whose turn it is.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Each errand may hold a file and its answer file open, and some systems allow only 256.
const MOST_POSTED: usize = 64;

/// The turn at a source, and the errands that its holders have posted.
pub(crate) struct Errands {
    threads: usize,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    posted: VecDeque<Box<dyn FnOnce() + Send>>,
    is_turn_taken: bool,
}

/// The result of an errand that may not have been run yet.
pub(crate) struct Errand<T>(Receiver<T>);

impl Errands {
    pub(crate) fn among(threads: usize) -> Self {
        Self { threads, queue: Mutex::default(), changed: Condvar::new() }
    }

    /// How many errands keep all threads busy. A thread that is alone never works ahead.
    pub(crate) fn enough(&self) -> usize {
        (2 * self.threads - 1).min(MOST_POSTED)
    }

    pub(crate) fn post<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Errand<T> {
        let (result, errand) = mpsc::sync_channel(1);
        self.queue().posted.push_back(Box::new(move || drop(result.send(shareable(work)))));
        self.changed.notify_one();
        Errand(errand)
    }

    /// Runs errands until this one is done.
    pub(crate) fn finish<T>(&self, Errand(result): Errand<T>) -> T {
        loop {
            if let Ok(done) = result.try_recv() {
                return done;
            }
            let Some(errand) = self.queue().posted.pop_front() else {
                return result.recv().expect("no errand panics");
            };
            errand();
        }
    }

    /// Runs errands until no other thread has the turn, and then keeps it while `work` runs.
    pub(crate) fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut queue = self.queue();
        while std::mem::replace(&mut queue.is_turn_taken, true) {
            queue = match queue.posted.pop_front() {
                Some(errand) => {
                    drop(queue);
                    errand();
                    self.queue()
                }
                None => self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner),
            };
        }
        drop(queue);
        let _pass_on = OnExit(|| {
            self.queue().is_turn_taken = false;
            self.changed.notify_one();
        });
        work()
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs when its scope is left, even by a panic.
pub(crate) struct OnExit<F: Fn()>(pub(crate) F);

impl<F: Fn()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

thread_local! {
    /// The time spent on shareable work, while a benchmark asks for it.
    static SHAREABLE_TIME: Cell<Option<Duration>> = const { Cell::new(None) };
}

/// Marks work that many threads can do at once, for [`serial_share`].
pub(crate) fn shareable<T>(work: impl FnOnce() -> T) -> T {
    let Some(before) = SHAREABLE_TIME.take() else { return work() };
    let (start, done) = (Instant::now(), work());
    SHAREABLE_TIME.set(Some(before + start.elapsed()));
    done
}

/// Runs a job that uses one thread, and gives the share of its time that more could not shorten.
pub fn serial_share(job: impl FnOnce()) -> f64 {
    SHAREABLE_TIME.set(Some(Duration::ZERO));
    let start = Instant::now();
    job();
    1.0 - SHAREABLE_TIME.take().unwrap_or_default().div_duration_f64(start.elapsed())
}

#[test]
fn a_thread_that_waits_for_its_turn_runs_an_errand() {
    let errands = Errands::among(2);
    std::thread::scope(|scope| {
        errands.in_turn(|| {
            let waiter = scope.spawn(|| errands.in_turn(|| ())).thread().id();
            let Errand(runner) = errands.post(|| std::thread::current().id());
            assert_eq!(runner.recv(), Ok(waiter));
        });
    });
}
