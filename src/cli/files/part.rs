//! The file that a shard writes: a header line, the job's usual output, and a trailer line that
//! says which run it belongs to. Users store parts, so version 1 only gains keys.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::error::RunError;
use super::identity::Identity;
use super::kind::FileLines;
use super::output::Output;
use super::shard::Shard;
use super::summary::Summary;
use super::target::Target;

const VERSION: u32 = 1;
const HEADER_START: &str = "#stackloop-part ";
const TRAILER_START: &str = "#stackloop-end ";
const LONGEST_TRAILER: u64 = 1 << 20;

/// Which shard of which command a part is from.
#[derive(Clone, Copy)]
pub(crate) struct PartLabel<'a> {
    pub(crate) command: &'a str,
    pub(crate) shard: Shard,
}

impl PartLabel<'_> {
    pub(crate) fn header(self) -> String {
        let Self { command, shard } = self;
        format!("{HEADER_START}{shard} of a {command}; join the parts with `stackloop merge`\n")
    }

    /// Completes "the file is not …".
    pub(super) fn kind(self) -> String {
        format!("part {} of a {}", self.shard.number, self.command)
    }

    /// Whether the file is an earlier part with this number, either unedited or cut short.
    pub(super) fn may_replace(self, path: &Path, lines: FileLines) -> bool {
        lines.first().starts_with(&format!("{HEADER_START}{}/", self.shard.number))
            && lines.first().contains(&format!(" of a {};", self.command))
            && (Part::open(path).is_ok() || !lines.iter().any(|it| it.starts_with(TRAILER_START)))
    }

    pub(crate) fn trailer(
        self,
        identity: Identity,
        content: Checksum,
        summary: &Summary,
    ) -> String {
        let (command, shard, summary) = (self.command.into(), self.shard, Some(summary.clone()));
        let trailer = Trailer { version: VERSION, command, shard, identity, content, summary };
        let json = serde_json::to_string(&trailer).expect("the keys are strings");
        format!("{TRAILER_START}{json}\n")
    }
}

#[derive(Serialize, Deserialize)]
struct Trailer {
    version: u32,
    command: String,
    shard: Shard,
    identity: Identity,
    /// Of all that comes before the trailer.
    content: Checksum,
    summary: Option<Summary>,
}

impl Trailer {
    fn run_identity(&self) -> Identity {
        self.identity
            .clone()
            .with("the command", &self.command)
            .with("the shard count", self.shard.count)
    }
}

/// A finished, undamaged part.
pub(crate) struct Part {
    pub(crate) path: PathBuf,
    trailer: Trailer,
    body_start: u64,
}

impl Part {
    pub(crate) fn open(path: &Path) -> Result<Self, RunError> {
        let refuse = |cause: &str| RunError::CannotMerge(format!("{} {cause}", path.display()));
        let unfinished = || RunError::UnfinishedPart(path.into());
        if !path.exists() && Target::hidden_file(path, "partial").is_some_and(|it| it.exists()) {
            return Err(unfinished());
        }
        if path.exists() && !path.is_file() {
            return Err(refuse("is no ordinary file"));
        }
        let unreadable = RunError::reading(path);
        let mut file = File::open(path).map_err(&unreadable)?;
        let mut header = Vec::new();
        BufReader::new((&file).take(256)).read_until(b'\n', &mut header).map_err(&unreadable)?;
        if !header.starts_with(HEADER_START.as_bytes()) {
            return Err(refuse("is not a part that a shard wrote"));
        }

        let line = last_line(&mut file).map_err(&unreadable)?;
        let json = line.strip_prefix(TRAILER_START.as_bytes()).filter(|json| json.ends_with(b"\n"));
        let trailer: Trailer = serde_json::from_slice(json.ok_or_else(unfinished)?)
            .map_err(|_| refuse("has a damaged last line"))?;
        if trailer.version != VERSION {
            return Err(refuse("is from a later release"));
        }
        let content_len = file.stream_position().map_err(&unreadable)? - line.len() as u64;
        let content = file.rewind().and_then(|()| Checksum::of(file.take(content_len)));
        let label = PartLabel { command: &trailer.command, shard: trailer.shard };
        if content.map_err(&unreadable)? != trailer.content || header != label.header().as_bytes() {
            return Err(refuse("was damaged or edited after its shard wrote it"));
        }
        Ok(Self { path: path.into(), trailer, body_start: header.len() as u64 })
    }

    /// Whether a file starts as a part does, so that it is one or else a damaged one.
    pub(crate) fn may_be_at(path: &Path) -> bool {
        let mut start = [0; HEADER_START.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start == HEADER_START.as_bytes()
    }

    pub(crate) fn is_from(&self, label: PartLabel<'_>, identity: &Identity) -> bool {
        (&*self.trailer.command, self.trailer.shard, &self.trailer.identity)
            == (label.command, label.shard, identity)
    }

    pub(crate) fn summary(&self) -> Result<Summary, RunError> {
        let counted = || Summary::of_body(self.body()).map_err(|error| self.malformed(error));
        self.trailer.summary.clone().map_or_else(counted, Ok)
    }

    /// The job's own output. It holds the file open only while it reads, since a merge can have
    /// more parts than a process may have open files.
    pub(crate) fn body(&self) -> BufReader<impl Read + '_> {
        let reader = Reopening { path: &self.path, position: self.body_start };
        BufReader::with_capacity(1 << 15, reader.take(self.trailer.content.bytes - self.body_start))
    }

    /// The error for a body that is not what its job writes.
    pub(crate) fn malformed(&self, cause: impl fmt::Display) -> RunError {
        RunError::CannotMerge(format!("{}: {cause}", self.path.display()))
    }
}

fn last_line(file: &mut File) -> io::Result<Vec<u8>> {
    let len = file.metadata()?.len();
    file.seek(SeekFrom::Start(len.saturating_sub(LONGEST_TRAILER)))?;
    let mut end = Vec::new();
    file.take(LONGEST_TRAILER).read_to_end(&mut end)?;
    Ok(end.split_inclusive(|&byte| byte == b'\n').next_back().unwrap_or_default().into())
}

/// A reader that opens its file anew for each read.
struct Reopening<'a> {
    path: &'a Path,
    position: u64,
}

impl Read for Reopening<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(self.path)?;
        file.seek(SeekFrom::Start(self.position))?;
        let len = file.read(buffer)?;
        self.position += len as u64;
        Ok(len)
    }
}

/// Every part of one run, once each, in order.
pub(crate) struct Parts {
    pub(crate) command: String,
    pub(crate) identity: Identity,
    pub(crate) parts: Vec<Part>,
}

impl Parts {
    pub(crate) fn open(paths: &[PathBuf]) -> Result<Self, RunError> {
        let refuse = |cause: String| Err(RunError::CannotMerge(cause));
        let mut parts =
            paths.iter().map(|path| Part::open(path)).collect::<Result<Vec<Part>, RunError>>()?;
        let Some(first) = parts.first() else { return refuse("there are no parts".into()) };
        let (command, identity) = (first.trailer.command.clone(), first.trailer.identity.clone());
        let count = first.trailer.shard.count;
        for part in &parts {
            if let Some(differences) =
                first.trailer.run_identity().differences(&part.trailer.run_identity())
            {
                let (path, first) = (part.path.display(), first.path.display());
                return refuse(format!("{path} is from another run than {first}: {differences}"));
            }
        }

        parts.sort_by_key(|part| part.trailer.shard.number);
        if let Some([a, b]) =
            parts.array_windows().find(|[a, b]| a.trailer.shard == b.trailer.shard)
        {
            let (shard, a, b) = (a.trailer.shard, a.path.display(), b.path.display());
            return refuse(format!("shard {shard} is given twice, as {a} and {b}"));
        }
        let missing: Vec<String> = (1..=count)
            .filter(|number| {
                parts.binary_search_by_key(number, |part| part.trailer.shard.number).is_err()
            })
            .map(|number| Shard { number, count }.to_string())
            .collect();
        match missing.as_slice() {
            [] => Ok(Self { command, identity, parts }),
            [one] => refuse(format!("shard {one} is missing")),
            many if many.len() <= 20 => refuse(format!("shards {} are missing", many.join(", "))),
            many => {
                let (first, more) = (many[..10].join(", "), many.len() - 10);
                refuse(format!("shards {first} and {more} more are missing"))
            }
        }
    }

    /// What the unsharded run would have found.
    pub(crate) fn summary(&self) -> Result<Summary, RunError> {
        let none = Summary { has_no_result: true, ..Summary::default() };
        self.parts.iter().try_fold(none, |sum, part| Ok(sum.plus(part.summary()?)))
    }

    /// Writes the lines of one part after another, without their headers, and at most so many.
    pub(crate) fn concatenate(
        &self,
        header_lines: usize,
        mut most_lines: u64,
        output: &mut Output,
    ) -> Result<(), RunError> {
        let mut text = Vec::new();
        for part in &self.parts {
            let (mut body, unreadable) = (part.body(), RunError::reading(&part.path));
            (0..header_lines)
                .try_for_each(|_| body.skip_until(b'\n').map(drop))
                .map_err(&unreadable)?;
            while most_lines > 0 && body.read_until(b'\n', &mut text).map_err(&unreadable)? > 0 {
                most_lines -= 1;
                if text.len() > 1 << 18 {
                    output.write(&text)?;
                    text.clear();
                }
            }
        }
        output.write(&text)
    }

    /// Writes the header that the parts share, and then takes one item's lines from each part in
    /// turn, as the items were dealt.
    pub(crate) fn interleave(
        &self,
        header_lines: usize,
        lines_per_item: usize,
        output: &mut Output,
    ) -> Result<(), RunError> {
        let mut bodies = Vec::from_iter(self.parts.iter().map(|part| (part, part.body())));
        let take = |(part, body): &mut (&Part, BufReader<_>), lines: usize, text: &mut Vec<u8>| {
            let read = (0..lines).try_for_each(|_| body.read_until(b'\n', text).map(drop));
            read.map_err(RunError::reading(&part.path))
        };
        let mut text = Vec::new();
        for body in &mut bodies {
            text.clear();
            take(body, header_lines, &mut text)?;
        }
        loop {
            let before = text.len();
            bodies.iter_mut().try_for_each(|body| take(body, lines_per_item, &mut text))?;
            if text.len() == before {
                return output.write(&text);
            } else if text.len() > 1 << 18 {
                output.write(&text)?;
                text.clear();
            }
        }
    }
}
