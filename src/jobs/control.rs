//! How a job runs, and why it may stop short.

use std::collections::TryReserveError;
use std::fmt;
use std::num::NonZeroUsize;

/// The threads of a job, and its callbacks for progress and stopping. None changes a result.
///
/// ```
/// use stackloop::{Batch, Control, Games, JobError, RandomGames, Rules};
///
/// let games = RandomGames::new(12..=12, 10..=10, 0.2, 0.1, 1)?;
/// let control = Control::new().threads(2).stop_when(&|| true);
/// let result = Batch::new(&Rules::BOTH).tally(Games::random(games, 1..), &control);
/// assert!(matches!(result, Err(JobError::Stopped)));
/// # Ok::<(), stackloop::RandomGamesError>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Control<'a> {
    threads: Option<NonZeroUsize>,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
}

/// Why a job gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// The callback of [`Control::stop_when`] said so.
    #[error("interrupted")]
    Stopped,
    /// The system refused the memory.
    #[error("cannot get the memory: {0}")]
    NoMemory(#[from] TryReserveError),
    /// The system refused the threads, for this reason.
    #[error("cannot start the threads: {0}")]
    NoThreads(String),
}

impl<'a> Control<'a> {
    /// A thread for each core, and no callbacks.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most threads that a job uses.
    pub const MOST_THREADS: usize = 1024;

    /// Uses this many threads, up to [the most](Self::MOST_THREADS), or with 0, one for each core.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: NonZeroUsize::new(count.min(Self::MOST_THREADS)), ..self }
    }

    /// Stops the job soon after `stop` turns true, which it must then stay. All threads ask very
    /// often, so it should be as quick as reading an atomic flag.
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Now and then tells `progress` how many games or starts are done.
    pub fn on_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// The threads as a pool, for work that is split with rayon.
    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool, JobError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).build();
        pool.map_err(|error| JobError::NoThreads(error.to_string()))
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }

    pub(crate) fn report(&self, done: u64) {
        self.progress.inspect(|progress| progress(done));
    }

    /// Runs the rest of a job of which an earlier run did `done`, so that progress counts both.
    #[cfg(feature = "cli")]
    pub(crate) fn resuming<T>(&self, done: u64, job: impl FnOnce(&Control<'_>) -> T) -> T {
        self.report(done);
        job(&self.on_progress(&|more| self.report(done + more)))
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("threads", &self.threads).finish_non_exhaustive()
    }
}
