//! Running the parts of a census, and merging their witnesses.

use std::cmp::Reverse;
use std::sync::Mutex;

use rayon::prelude::*;

use crate::game::Game;
use crate::job::{Control, JobError};

/// Works on parts on all threads, and gives each result to `each` as soon as it is there. Parts
/// differ a thousandfold in length, so threads that kept to their order would mostly wait.
pub(super) fn in_any_order<T, E: From<JobError> + Send>(
    parts: impl Iterator<Item = u64> + Send,
    control: &Control<'_>,
    work: impl Fn(u64, &dyn Fn() -> bool) -> Option<T> + Sync,
    each: impl FnMut(u64, T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let sink = Mutex::new((0, each));
    let stop = || control.is_stopped();
    control.pool()?.install(|| {
        parts.par_bridge().try_for_each(|part| {
            let result = if stop() { None } else { work(part, &stop) }.ok_or(JobError::Stopped)?;
            let (done, each) = &mut *sink.lock().map_err(|_| JobError::Stopped)?;
            *done += 1;
            control.report(*done);
            each(part, result)
        })
    })
}

/// Keeps the longer of two games. A tie goes to the least code, so the order makes no difference.
pub(super) fn keep_longer(ours: (&mut u64, &mut Option<Game>), theirs: (u64, Option<Game>)) {
    let rank =
        |turns: u64, game: &Option<Game>| game.as_ref().map(|game| (turns, Reverse(game.code())));
    if theirs.0 >= *ours.0 && rank(theirs.0, &theirs.1) > rank(*ours.0, ours.1) {
        (*ours.0, *ours.1) = theirs;
    }
}

/// Stores a witness under the same keys as the table census does.
pub(super) mod witnesses {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::game::Game;

    #[derive(Serialize, Deserialize)]
    struct Stored<T> {
        longest_game: T,
    }

    pub(crate) fn serialize<S: Serializer>(game: &Option<Game>, to: S) -> Result<S::Ok, S::Error> {
        Stored { longest_game: game }.serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Game>, D::Error> {
        Stored::deserialize(from).map(|stored| stored.longest_game)
    }
}
