//! Lets the workers of a batch read files side by side.
//!
//! Opening a file takes longer than deciding its game. So a worker that takes a chunk also takes the
//! names of some later files, reads them once it has let go of the stream, and leaves their games
//! for a later chunk. It stops when it has enough games. The rest of a long file then goes to all
//! workers as the blocks of a [`LongFile`]. What cannot be cut is parsed under the stream's lock.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};

use super::entry::EntryList;
use super::long_file::{BlockTask, LongFile};
use super::reader::GameReader;

/// A worker takes so many files while nothing is known of how many games they hold.
const FIRST_FILES: usize = 16;
/// Each task may hold a file and its answer file open, and some systems allow only 256 in all.
const MOST_TASKS: usize = 64;

/// The games of a reader, in order, of which workers read some ahead of time.
pub(super) struct ReadAhead {
    /// The rest of a task's files, if it stopped because it had enough entries. They come before
    /// those of any later task.
    unfinished: Option<GameReader>,
    /// The file that `unfinished` stopped in, while it is being cut into blocks.
    long_file: Option<LongFile>,
    /// The tasks that have been handed out, in order.
    tasks: VecDeque<Receiver<Findings>>,
    /// The sources that come after those of every task.
    rest: GameReader,
    /// How many files the last task opened, and how many entries it found in them.
    last_task: Option<(usize, usize)>,
}

/// Some files for one worker to read.
pub(super) struct ReadTask {
    files: GameReader,
    most_entries: usize,
    /// An empty list, which saves allocating one.
    entries: EntryList,
    findings: SyncSender<Findings>,
}

struct Findings {
    entries: EntryList,
    files_opened: usize,
    unfinished: Option<GameReader>,
}

impl ReadAhead {
    pub(super) fn new(reader: GameReader) -> Self {
        let tasks = VecDeque::new();
        Self { unfinished: None, long_file: None, tasks, rest: reader, last_task: None }
    }

    /// The next block of a long file, with about `most` games. The caller must run the task at once,
    /// or call [`Self::fill`] if there is none.
    pub(super) fn next_block(&mut self, most: usize, spare: Vec<u8>) -> Option<BlockTask> {
        let source = &mut self.unfinished.as_mut()?.current;
        let mut file = self.long_file.take().or_else(|| LongFile::start(source))?;
        let task = file.next_block(most, spare);
        match task {
            Some(_) => self.long_file = Some(file),
            None => *source = Some(file.finish()),
        }
        task
    }

    /// Puts about `most` entries in an empty list, and may give a task. The caller must run the task
    /// at once, because other workers may be waiting for it. The stream has ended when the list
    /// stays empty and there is no task.
    pub(super) fn fill(
        &mut self,
        list: &mut EntryList,
        most: usize,
        workers: usize,
    ) -> Option<ReadTask> {
        let has_room = workers > 1 && self.tasks.len() < MOST_TASKS.min(2 * workers);
        // So many files should hold about `most` entries. Every file gives at least one.
        let count = self.last_task.map_or(FIRST_FILES, |(files, entries)| most * files / entries);
        let files = has_room.then(|| self.rest.split_off_files(count.max(1))).flatten();

        let mut spare = EntryList::default();
        while list.len() == 0 {
            if let Some(reader) = &mut self.unfinished {
                if !reader.fill(list, most) {
                    self.unfinished = None;
                }
            } else if let Some(found) = self.next_findings(files.is_none()) {
                self.last_task = Some((found.files_opened, found.entries.len()));
                self.unfinished = found.unfinished;
                spare = std::mem::replace(list, found.entries);
            } else {
                if files.is_none() {
                    self.rest.fill(list, most);
                }
                break;
            }
        }

        let (files, (findings, task)) = (files?, mpsc::sync_channel(1));
        self.tasks.push_back(task);
        Some(ReadTask { files, most_entries: most, entries: spare, findings })
    }

    /// What the earliest task has found. A worker waits for that only if it has nothing else to do.
    fn next_findings(&mut self, waits: bool) -> Option<Findings> {
        let task = self.tasks.front()?;
        let found = match waits {
            true => task.recv().expect("no worker panics while it reads"),
            false => task.try_recv().ok()?,
        };
        self.tasks.pop_front();
        Some(found)
    }
}

impl ReadTask {
    pub(super) fn run(self) {
        let Self { mut files, most_entries, mut entries, findings } = self;
        let before = files.unopened_sources();
        let has_more = files.fill(&mut entries, most_entries);
        let files_opened = before - files.unopened_sources();
        let unfinished = has_more.then_some(files);
        // The stream is gone only if the batch has already failed.
        let _ = findings.send(Findings { entries, files_opened, unfinished });
    }
}
