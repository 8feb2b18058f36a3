//! `batch`: a CSV row for each game and rule set, in input order.

use std::io::BufRead;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::counts::{Counts, Gaps};
use super::row::{Finding, HEADER, Row, SourceCell};
use super::supply::{Bookmark, Chunk, Cursor, Supply};
use crate::check::VerifyError;
use crate::decide::{Decider, Engine};
use crate::format::ReadError;
use crate::game::Rules;
use crate::run::{self, Control, Destination, Identity, JobKind, Output, Parts, RunError, Shard};

/// A batch to run.
pub(crate) struct Batch {
    pub(crate) supply: Supply,
    pub(crate) rules: Vec<Rules>,
    pub(crate) decider: Decider,
    /// Pass each verdict through the checker.
    pub(crate) verify: bool,
}

/// Something about one game that the user should hear.
pub(crate) enum Notice<'a> {
    Broken(ReadError),
    AnswerFault(ReadError),
    Stacked { source: &'a str, index: u64 },
    WrongAnswer { source: &'a str, index: u64, expected: i64, answer: i64 },
    Refuted { source: &'a str, index: u64, rules: Rules, error: VerifyError },
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    bookmark: Bookmark,
    counts: Counts,
}

struct Worker {
    engine: Engine,
    chunk: Chunk,
    findings: [Vec<Finding>; 2],
}

/// The rows of one chunk.
#[derive(Default)]
struct Rows<'a> {
    csv: Vec<u8>,
    counts: Counts,
    notices: Vec<Notice<'a>>,
}

impl Batch {
    /// `observe` hears, in order, a guess at the number of games in all and the latest notices.
    pub(crate) fn run(
        &self,
        destination: &Destination,
        control: &Control<'_>,
        mut observe: impl FnMut(Option<u64>, Vec<Notice<'_>>) + Send,
    ) -> Result<Counts, RunError> {
        run::refuse_overwrite(
            destination.path.as_deref(),
            self.supply.files().iter().map(PathBuf::as_path),
        )?;
        let identify = || {
            Ok(self
                .supply
                .identity()?
                .with_deciding(&self.rules, &self.decider)
                .with("--verify", self.verify))
        };
        let (mut output, resumed) =
            Output::for_job::<State>(destination, JobKind::Batch, &identify)?;
        if resumed.is_none() {
            output.write(HEADER.as_bytes())?;
        }
        let mut state = resumed.unwrap_or_default();
        let shard = destination.shard.unwrap_or(Shard::WHOLE);
        let mut cursor = Cursor::new(&self.supply, shard, state.bookmark)?;
        let sources: Vec<(SourceCell, String)> =
            self.supply.names().into_iter().map(|name| (SourceCell::new(&name), name)).collect();
        (control.progress)(state.counts.games);

        let largest = if self.verify { 1024 } else { self.decider.games_per_unit() };
        let work = run::in_order(
            control,
            || Worker {
                engine: Engine::new(self.decider),
                chunk: Chunk::default(),
                findings: Default::default(),
            },
            |worker| {
                let most = run::unit_size(control, cursor.games_left(), largest);
                // What was read as Ctrl-C came may have been cut short.
                let is_sound = cursor.fill(&mut worker.chunk, most) && !control.is_interrupted();
                is_sound.then(|| (cursor.bookmark, cursor.share_taken()))
            },
            |worker, place| {
                worker.chunk.draw(&self.supply, shard);
                (self.decide(worker, &sources), place)
            },
            |(rows, (bookmark, share))| {
                output.write(&rows.csv)?;
                state.bookmark = bookmark;
                state.counts += rows.counts;
                observe(
                    share.map(|share| (state.counts.games as f64 / share) as u64),
                    rows.notices,
                );
                (control.progress)(state.counts.games);
                output.reached(&state)
            },
        );
        output.settle(work, &state)?;
        let piped = cursor.bookmark.piped;
        output.finish_with(|identity: Identity| {
            if piped.bytes > 0 { identity.with("the piped input", piped) } else { identity }
        })?;
        Ok(state.counts)
    }

    fn decide<'a>(&self, worker: &mut Worker, sources: &'a [(SourceCell, String)]) -> Rows<'a> {
        let Worker { engine, chunk, findings } = worker;
        let mut refuted = Vec::new();
        for (&rules, findings) in self.rules.iter().zip(&mut *findings) {
            findings.resize(chunk.games.len(), Finding::UNDECIDED);
            engine.decide_each(&chunk.games, rules, &mut |place, verdict| {
                findings[place] = verdict.into();
                if self.verify
                    && let Some(certificate) = verdict.certificate(&chunk.games[place], rules)
                    && let Err(error) = certificate.verify_within(u64::MAX)
                {
                    refuted.push((place, rules, error));
                }
            });
        }

        const BYTES_PER_ROW: usize = 160;
        let mut rows = Rows::default();
        rows.csv.reserve(chunk.items.len() * self.rules.len() * BYTES_PER_ROW);
        rows.counts.games = chunk.games.len() as u64;
        for fault in chunk.answer_faults.drain(..).filter(|_| self.rules.len() == 1) {
            rows.counts.wrong_answers += 1;
            rows.notices.push(Notice::AnswerFault(fault));
        }
        let mut games = chunk.games.iter().enumerate();
        for item in chunk.items.drain(..) {
            let ((cell, source), index) = (&sources[item.source], item.index);
            let expected = match item.expected {
                Ok(expected) => expected.filter(|_| self.rules.len() == 1),
                Err(error) => {
                    for &rules in &self.rules {
                        Row::failed(source, index, rules, None, &error.to_string())
                            .push_csv(&mut rows.csv);
                    }
                    rows.counts.broken += 1;
                    rows.notices.push(Notice::Broken(error));
                    continue;
                }
            };
            let (place, game) = games.next().expect("each sound item has a game");
            rows.counts.answers += u64::from(expected.is_some());
            if game.starts_stacked() {
                rows.notices.push(Notice::Stacked { source, index });
            }
            for (set, &rules) in self.rules.iter().enumerate() {
                if let Some((.., error)) =
                    refuted.iter().find(|found| (found.0, found.1) == (place, rules))
                {
                    let cause = format!("the checker refused the verdict: {error}");
                    Row::failed(source, index, rules, Some(game), &cause).push_csv(&mut rows.csv);
                    rows.counts.refuted += 1;
                    rows.notices.push(Notice::Refuted {
                        source,
                        index,
                        rules,
                        error: error.clone(),
                    });
                    continue;
                }
                let finding = findings[set][place];
                cell.push_row(&mut rows.csv, index, rules, game, finding);
                rows.counts.outcomes[set].add(finding.outcome);
                if let Some((expected, answer)) = expected.zip(finding.outcome.judge_answer())
                    && expected != answer
                {
                    rows.counts.wrong_answers += 1;
                    rows.notices.push(Notice::WrongAnswer { source, index, expected, answer });
                }
            }
        }
        rows
    }

    /// Joins parts by taking one game's rows from each in turn, as they were dealt.
    pub(crate) fn merge(parts: &Parts, output: &mut Output<'_>) -> Result<Gaps, RunError> {
        let rows_per_game = parts.identity.get("--rules").unwrap_or_default().split(',').count();
        let mut bodies: Vec<_> = parts.parts.iter().map(|part| (part, part.body())).collect();
        for (part, body) in &mut bodies {
            body.skip_until(b'\n').map_err(RunError::reading(&part.path))?;
        }
        output.write(HEADER.as_bytes())?;
        let (mut csv, mut gaps) = (Vec::new(), Gaps::default());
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
                return output.write(&csv).map(|()| gaps);
            }
            if csv.len() > 1 << 18 {
                output.write(&csv)?;
                csv.clear();
            }
        }
    }
}
