//! `validate`

use crate::support::Scratch;

const VALID: &str = "4 4\n0 0 0 0\n0 1 0 0\n0 0 2 0\n0 0 0 1\n1 1 1\n2 2 2\n3 3 3\n4 4 4\n";

#[test]
fn each_kind_of_breach_is_named_once_with_its_line() {
    let scratch = Scratch::new();
    scratch.pipe("validate", VALID).exits(0).prints("1 of 1 input valid");
    for (old, new, message) in [
        ("4 4\n0", "\u{feff}4 4\n0", "1: the input starts with a byte order mark"),
        ("\n", "\r\n", "1: every line ends with CR LF, not LF alone"),
        ("4 4\n0", "4 4 1\n0", "1: the line `N K` has 3 values, not 2"),
        ("4 4\n0", "04 4\n0", "1: N is written 04, with a leading zero"),
        ("4 4\n0", "9999999999 4\n0", "1: N is 9999999999, not 4 to 12"),
        (VALID, "", "1: the input is empty"),
        ("0 1 0 0", "0 3 0 0", "3: the colour in column 2 is 3, not 0 to 2"),
        ("0 1 0 0", "0 \x1b 0 0", "3: the colour in column 2 is `\\u{1b}`, not 0 to 2"),
        ("0 1 0 0", "0 1 0", "3: row 2 of the board has 3 values, not 4"),
        ("0 1 0 0", "0 1  0 0", "3: more than one space between values"),
        ("0 1 0 0", "0 1\t0 0", "3: '\\t' where only a space is allowed"),
        ("0 1 0 0", " 0 1 0 0", "3: the line starts with a space"),
        ("0 1 0 0", "0 1 0 0 ", "3: the line ends with a space"),
        ("0 1 0 0", "0 1 0 0\r", "3: the line ends with CR LF, not LF alone"),
        ("0 1 0 0", "0 1 \0 0", "3: a zero byte: this is UTF-16 or binary, not ASCII text"),
        ("1 1 1", "\n1 1 1", "6: 1 blank line before piece 1"),
        ("2 2 2", "2 5 2", "7: the column of piece 2 is 5, not 1 to 4"),
        ("2 2 2", "2 2 0", "7: the direction of piece 2 is 0, not 1 to 4"),
        ("3 3 3", "1 1 3", "8: piece 3 starts on the cell of piece 1"),
        ("4 4 4\n", "", "9: the input ends before piece 4"),
        ("4 4 4\n", "4 4 4", "9: the last line has no line feed"),
        ("4 4 4\n", "4 4 4\n\n", "10: a blank line after the last piece"),
        ("4 4 4\n", "4 4 4\n7\n", "10: text after the last piece; an input is one game"),
    ] {
        let run = scratch.pipe("validate", VALID.replace(old, new)).exits(1);
        assert_eq!(run.stdout, format!("stdin:{message}\n0 of 1 input valid\n"));
    }
}

#[test]
fn every_breach_of_every_file_is_named() {
    let scratch = Scratch::new();
    scratch.write("a.in", VALID.replace("0 1 0 0", "0 1 0 7").replace("3 3 3", "3 3 5"));
    scratch.write("b.in", VALID);
    let run = scratch.run("validate a.in b.in n2k1-3i-11d").exits(1);
    let run = run.prints("a.in:3: ").prints("a.in:8: ").prints("1 of 3 inputs valid");
    run.prints("code:1: N is 2, not 4 to 12").prints("code:1: K is 1, not 4 to 10");
}

#[test]
fn a_file_that_cannot_be_read_is_trouble() {
    Scratch::new().run("validate absent.in").exits(2).says("absent.in");
}
