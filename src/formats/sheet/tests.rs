use serde::Deserialize;

use super::{Sheet, SheetError};
use crate::engine::game::Rng;

#[derive(Deserialize)]
struct Cells {
    key: Option<String>,
    note: Option<String>,
}

/// Adds each row with its line, up to the first error.
fn read<R: std::io::Read>(mut sheet: Sheet<R>, rows: &mut Vec<String>) -> Result<(), SheetError> {
    while sheet.advance()? {
        let Cells { key, note } = sheet.read()?;
        rows.push(format!("{} {key:?} {note:?}", sheet.line()));
    }
    Ok(())
}

#[test]
fn blocks_give_the_rows_lines_and_errors_of_the_whole_file() {
    let lines =
        ["a,b,c", "", "d,\"e\nf\",g", "h,i\"j,k", "note,x,KEY", "Key,note,y", "\"l\",,\"\"\"\""];
    for seed in 0..500 {
        let mut rng = Rng::new(&[seed]);
        let (end, variety) = (rng.pick(&["\n", "\r\n", "\r"]), 1 + rng.below(lines.len()));
        let mut text = format!("A title{end}{end}key,note,other");
        for _ in 0..rng.below(300) {
            let rare = if rng.below(400) == 0 { "m,\"open,1" } else { rng.pick(&lines[..variety]) };
            text += end;
            text += if rng.below(10) == 0 { rare } else { "1,2,3" };
        }
        let open = || Sheet::open(text.as_bytes(), &["key"]).unwrap();
        let (mut whole, mut cut) = (Vec::new(), Vec::new());
        let expected = read(open(), &mut whole).map_err(|error| error.to_string());
        let found = open().into_blocks().unwrap().try_for_each(|block| read(block?, &mut cut));
        assert_eq!((cut, found.map_err(|error| error.to_string())), (whole, expected), "{seed}");
    }
}
