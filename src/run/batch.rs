//! A batch to CSV, resumable and in shards.

use std::io::BufRead;
use std::sync::{OnceLock, mpsc};

use serde::{Deserialize, Serialize};

use super::checkpoint::{Destination, Identify, JobOutput};
use super::checksum::Checksum;
use super::counts::{Counts, Gaps};
use super::error::RunError;
use super::inputs::Inputs;
use super::part::{JobKind, Part};
use super::shard::Shard;
use crate::batch::{Batch, GameEntry, Games, Notice, Rows};
use crate::game::RandomGames;
use crate::job::Control;

/// The games of a batch.
pub(crate) enum Supply {
    Read(Inputs),
    Random { games: RandomGames, count: u64 },
}

impl Supply {
    /// How many games a shard has. For files it is a guess, from the games done so far.
    pub(crate) fn games_in_all(&self, shard: Shard, done: u64) -> Option<u64> {
        match self {
            Self::Read(inputs) => inputs.extrapolate(done),
            Self::Random { count, .. } => Some(shard.share_of(*count)),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    bookmark: Bookmark,
    counts: Counts,
}

/// How far a supply has been read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Bookmark {
    /// Entries read, other shards' included; or random games drawn.
    entries: u64,
    /// Of the games from pipes, which cannot be read again to check them, as files can.
    piped: Checksum,
}

impl Bookmark {
    #[inline]
    fn pass(&mut self, entry: &GameEntry, is_piped: bool) {
        self.entries += 1;
        match &entry.game {
            _ if !is_piped => {}
            Ok(game) => {
                self.piped.add(game.board().numbers());
                self.piped.add(&game.start().to_bits().to_le_bytes());
            }
            Err(_) => self.piped.add(b"error"),
        }
    }
}

/// Writes a batch's rows, and tells `hear` of its notices in order.
pub(crate) fn write(
    batch: &Batch,
    supply: &Supply,
    identify: Identify<'_>,
    destination: &Destination,
    control: &Control<'_>,
    mut hear: impl FnMut(Notice) + Send,
) -> Result<Counts, RunError> {
    let all_piped = OnceLock::<Checksum>::new();
    let identify = || match all_piped.get().filter(|piped| piped.bytes > 0) {
        Some(piped) => identify().with("the piped input", piped),
        None => identify(),
    };
    let header = Rows::CSV_HEADER.as_bytes();
    let mut output: JobOutput<'_, Progress> =
        destination.open(JobKind::Batch, &identify, header, Progress::default())?;
    let (shard, start) = (destination.share(), output.progress.bookmark);

    // The reader runs ahead of the rows, so with a pipe it sends the checksum at each entry.
    let (mut read, (checksums, checksums_due)) = (Bookmark::default(), mpsc::channel());
    let games = match supply {
        Supply::Random { games, count } => {
            let indexes = shard.positions(start.entries, *count).map(|position| position + 1);
            Games::random(games.clone(), indexes)
        }
        Supply::Read(inputs) => {
            let mut reader = inputs.reader();
            for entry in reader.by_ref().take(start.entries as usize) {
                read.pass(&entry, inputs.is_in_pipe());
            }
            if read != start {
                let cause = "the piped input differs from the unfinished run's";
                return Err(RunError::CannotResume(cause.into()));
            }
            let ours = reader.filter(|entry| {
                read.pass(entry, inputs.is_in_pipe());
                let is_ours = shard.takes(read.entries - 1);
                if is_ours && inputs.has_pipe() {
                    let _ = checksums.send(read.piped);
                }
                is_ours
            });
            let earlier = shard.share_of(start.entries);
            Games::read(ours).estimated_by(move |taken| {
                Some(inputs.extrapolate(earlier + taken)?.saturating_sub(earlier))
            })
        }
    };

    let convert = |rows: &Rows| {
        let notices = rows.notices();
        (rows.to_csv(), Counts::of_rows(batch, rows, &notices), notices)
    };
    let (games_before, writer) = (output.progress.counts.games, &mut output);
    let each = move |(csv, counts, notices): (Vec<u8>, Counts, Vec<Notice>)| {
        writer.write(&csv)?;
        notices.into_iter().for_each(&mut hear);
        let Progress { bookmark, counts: sums } = &mut writer.progress;
        *sums += counts;
        bookmark.entries = match supply {
            Supply::Random { .. } => sums.entries(),
            Supply::Read(_) => shard.position(sums.entries() - 1) + 1,
        };
        let checksum = checksums_due.try_iter().take(counts.entries() as usize).last();
        bookmark.piped = checksum.unwrap_or_default();
        writer.checkpoint()
    };
    let work =
        control.resuming(games_before, |control| batch.stream(games, control, convert, each));
    output.save_if_stopped(work)?;
    all_piped.get_or_init(|| read.piped);
    Ok(output.finish()?.counts)
}

/// Joins parts by taking one game's rows from each in turn, as they were dealt.
pub(crate) fn merge(
    parts: &[Part],
    rows_per_game: usize,
    mut write: impl FnMut(&[u8]) -> Result<(), RunError>,
) -> Result<Gaps, RunError> {
    let mut bodies: Vec<_> = parts.iter().map(|part| (part, part.body())).collect();
    for (part, body) in &mut bodies {
        body.skip_until(b'\n').map_err(RunError::reading(&part.path))?;
    }
    let (mut csv, mut gaps) = (Vec::from(Rows::CSV_HEADER), Gaps::default());
    loop {
        let before = csv.len();
        for (part, body) in &mut bodies {
            for _ in 0..rows_per_game {
                let start = csv.len();
                body.read_until(b'\n', &mut csv).map_err(RunError::reading(&part.path))?;
                gaps.add_row(&csv[start..]);
            }
        }
        if csv.len() == before {
            return write(&csv).map(|()| gaps);
        }
        if csv.len() > 1 << 18 {
            write(&csv)?;
            csv.clear();
        }
    }
}
