//! `stackloop hunt` over several sizes, piece counts or rule sets, which writes a table of records.

use std::io::Write;
use std::sync::atomic::Ordering;

use super::{Args, CERTIFICATES};
use crate::cli::files::FileKind;
use crate::cli::{Failure, Status, flags, signals, terminal};
use crate::engine::decide::Outcome;
use crate::engine::game::Rules;
use crate::formats::text::{counted, grouped};
use crate::jobs::hunt::{Goal, Hunt, HuntResult, hunt_records};

const HEADER: &str = "rules,n,k,end_turn,game\n";
const RECORDS: FileKind =
    FileKind { name: "a table of records", matches: |lines| lines.are_csv(HEADER) };

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    if args.goal != Goal::LongestGame || args.board.is_some() {
        return Err(Failure::with_hint(
            "a table of hunts is only for longest-game, and keeps no --board",
            "for one hunt, give one --size, one --pieces and one rule set",
        ));
    }
    let known = args.games_to_start_from()?;
    let [sizes, piece_counts] = args.shapes(&known, None);
    let shapes = sizes.iter().flat_map(|&size| piece_counts.iter().map(move |&k| (size, k)));
    let rule_sets = args.rules.as_ref().map_or(&Rules::BOTH[..], |sets| &sets.0);
    let plan = |rules| shapes.clone().map(|(size, k)| args.plan(rules, size, k)).collect();
    let tables: Vec<Vec<Hunt>> = rule_sets.iter().copied().map(plan).collect();
    tables.iter().flatten().try_for_each(Hunt::validate)?;

    let guard = args.overwrite.guard(args.inputs()?);
    let mut output = guard.file(args.output.as_deref(), RECORDS)?;
    let mut cert = args.cert.as_deref().map(|it| guard.file(Some(it), CERTIFICATES)).transpose()?;
    let seed = flags::seed_or_new(args.seed);
    let count = tables.iter().flatten().count() as u64;
    if let Some(time) = args.time() {
        terminal::note(format_args!("{} of {time:?} each", counted(count, "hunt")));
    }

    let interrupted = signals::catch_interrupts();
    let stop = || interrupted.load(Ordering::Relaxed);
    let control = args.threads.control().stop_when(&stop);
    let (bar, mut rows) = (terminal::progress_bar(Some(count), "hunts"), Vec::new());
    output.write(HEADER.as_bytes())?;
    for (rules, hunts) in rule_sets.iter().zip(tables) {
        let write_row = |found: HuntResult| -> Result<(), Failure> {
            bar.inc(1);
            let (Some(game), [Outcome::Ends { turn }]) = (found.game, &found.outcomes[..]) else {
                return Ok(());
            };
            let (size, pieces, code) = (game.board().size(), game.piece_count(), game.code());
            bar.set_message(format!("{rules}, {size}×{size}, K = {pieces}: {}", grouped(turn)));
            let row = format!("{rules},{size},{pieces},{turn},{code}\n");
            bar.suspend(|| output.write(row.as_bytes()))?;
            if let Some(cert) = &mut cert {
                cert.write(format!("{}\n", found.certificates[0]).as_bytes())?;
            }
            rows.push(row);
            Ok(())
        };
        let hunts = Vec::from_iter(hunts.into_iter().map(|hunt| hunt.seed(seed)));
        hunt_records(&hunts, known.clone(), args.time(), &control, write_row)?;
    }
    bar.finish_and_clear();

    let gaps = count - rows.len() as u64;
    if gaps > 0 {
        let hunts = counted(gaps, "hunt");
        terminal::warning(format_args!("{hunts} found no game that ends, so the table has gaps"));
    }
    if let Some(name) = cert.map(|cert| cert.finish_or_leave(gaps == 0)).transpose()?.flatten() {
        terminal::warning(format_args!("{name} is left as it was"));
    }
    if let Some(name) = output.finish_or_leave(gaps == 0)? {
        terminal::warning(format_args!("{name} is left as it was, and the new table is printed"));
        write!(std::io::stdout(), "{HEADER}{}", rows.concat())?;
    }
    Ok(match (stop(), gaps == 0) {
        (true, _) => Status::interrupted("that was the best so far; --from goes on from it"),
        (false, true) => Status::Done,
        (false, false) => Status::Incomplete,
    })
}
