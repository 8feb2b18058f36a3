//! `stackloop census` on a set of boards.

use std::io::IsTerminal;

use indicatif::ProgressDrawTarget;

use super::Args;
use crate::cli::{Failure, Status, long_run, terminal};
use crate::format::text::counted;
use crate::game::RandomGames;
use crate::run::boards::SetCensus;
use crate::run::census::Style;
use crate::run::{self, BoardSet, JobKind};

impl Args {
    /// Refuses at once if the largest of the boards would be refused.
    pub(super) fn random_boards(&self) -> Result<BoardSet, Failure> {
        let (red, blue, seed) = (self.red.to_f64(), self.blue.to_f64(), self.long.seed(self.seed)?);
        let draw = |sizes| RandomGames::new(sizes, self.pieces..=self.pieces, red, blue, seed);
        let games = draw(self.size.clone())?;
        let largest = draw(*self.size.end()..=*self.size.end())?.game(1);
        if self.endings_only {
            drop(self.plan_endings(largest.board())?);
        } else {
            drop(self.plan_table(largest.board())?);
        }
        Ok(BoardSet::Random { games, count: self.count })
    }

    pub(super) fn set_of_boards(&self, boards: &BoardSet) -> Result<Status, Failure> {
        let (long, style) = (&self.long, self.style());
        if self.tables.is_some() {
            return Err(Failure::new(
                "--tables is for one board under one rule set, or for --all-boards",
            ));
        } else if style == Style::Json {
            long.mark.refuse()?;
        }
        let seed =
            if let BoardSet::Random { games, .. } = boards { Some(games.seed) } else { None };
        let identity = (long.mark.identify(self.identity()))
            .with(run::boards::IDENTITY_KEY, boards.identity())
            .with_optional("--seed", seed)
            .with_optional("--memory", (!self.endings_only).then_some(self.memory));
        let identify = || identity.clone();
        if let Some(part) = long.finished_part(JobKind::Census, &identify) {
            let gaps = run::boards::merge(&[part], 1, style == Style::Json, |_| Ok(()))?;
            return Ok(long_run::already_done(gaps));
        }

        let Self { pieces, endings_only, memory, .. } = *self;
        let (rules, instructions) = (self.rules.0.clone(), long.instructions()?);
        let census = SetCensus { rules, pieces, endings_only, memory, instructions, style };
        let bar = terminal::progress_bar(Some(long.shard().share_of(boards.len())), "boards");
        if long.output.is_none() && std::io::stdout().is_terminal() {
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        match long.run(&bar, |destination, control| {
            census.write(boards, &identify, destination, control)
        })? {
            None => Ok(Status::Interrupted),
            Some(0) => Ok(Status::Done),
            Some(errors) => {
                terminal::error(format_args!("the result has {}", counted(errors, "error row")));
                if !endings_only && boards.any(|board| self.plan_table(board).is_err()) {
                    terminal::hint("--endings-only takes boards that are too large for a table");
                }
                Ok(Status::Trouble)
            }
        }
    }
}
