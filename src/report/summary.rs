//! The CSV files that add up the table by set, by setting and by pool, and the list of inputs.

use super::columns;
use super::output::{Csv, MAX_LISTED, PageTable, cells};
use super::section::Section;
use super::setting::Setting;
use super::subset::Subset;
use super::table::{Pool, TableRow};
use crate::formats::text::{counted, grouped};

const COUNTS: &str = "games,ends,ends_late,loops,undecided";
const STATISTICS: &str = "ends_share,ends_low,ends_high,ends_late_share,ends_late_low,\
    ends_late_high,loops_share,loops_low,loops_high,undecided_share,undecided_low,undecided_high,\
    end_turn_mean,end_turn_median,end_turn_p90,end_turn_p99,end_turn_max,\
    tail_mean,tail_median,tail_p90,tail_p99,tail_max,\
    period_mean,period_median,period_p90,period_p99,period_max";
const MISSED: &str = "missed_by_cap_share,missed_by_cap_low,missed_by_cap_high";
const MINUS_ONE: &str = "minus_one_ends_share,minus_one_ends_low,minus_one_ends_high";

pub(super) fn section(all: &Subset<'_>) -> Section {
    let mut section = Section::new("Inputs and notes", "");
    let sets = format!(
        "set,rules,{COUNTS},errors,exact,{STATISTICS},{MINUS_ONE},about,board,{MISSED},\
         boards,interval_over,from_files"
    );
    section.csv("sets.csv", columns::csv(&sets, all.by_set_and_rules()));
    let settings = format!(
        "rules,from,n,k,red,blue,{COUNTS},set,ends_share,ends_low,ends_high,{MISSED},boards,\
         interval_over,{MINUS_ONE}"
    );
    let known = all.played().filter(|row| row.setting != Setting::default());
    section
        .csv("settings.csv", columns::csv(&settings, known.by_set().iter().flat_map(by_setting)));
    // One unnamed set would only add the name of its file.
    let set = if all.table.has_given_names || all.table.sets.len() > 1 { ",set" } else { "" };
    let name = if all.table.boards.all.len() > 1 { ",name" } else { "" };
    let columns = format!("rules,{COUNTS},errors,of,exact,{STATISTICS}{set}{name}");
    let pools = all.without_copies().split(|row| (row.pool, row.rules));
    section.csv("summary.csv", columns::csv(&columns, pools));

    let (mut csv, mut rows) = (Csv::new("file,kind,results,contents"), Vec::new());
    for input in &all.table.files {
        csv.row([cells![input.name, input.kind.name(), input.results, input.contents]]);
        rows.push(cells![input.name, input.kind.name(), grouped(input.results), input.contents]);
    }
    section.csv("inputs.csv", csv);
    let caption = "The files that were read. A result is one game under one rule set.";
    let columns = "File,Kind,Results,Contents";
    section.tables.extend(PageTable::new(caption, columns, rows, "inputs.csv"));
    section.notes.extend(all.table.notes.iter().take(MAX_LISTED).cloned());
    if let more @ 1.. = all.table.notes.len().saturating_sub(MAX_LISTED) {
        section.notes.push(format!("The command printed {}.", counted(more, "more note")));
    }
    section
}

/// Boards that were given for study are not parted by their colours.
fn by_setting<'a>(set: &Subset<'a>) -> Vec<Subset<'a>> {
    let are_given = set.is_of_given_boards();
    let is_given = |row: &TableRow| are_given || row.pool != Pool::Sample;
    set.split(|row| (if is_given(row) { row.setting.chosen() } else { row.setting }, row.rules))
}
