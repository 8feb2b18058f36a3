//! How a solution logs its states.

/// Each language, a word that is in the commands that run it, and its way to log a state.
/// A line needs no import beyond what reads the input, so that it works as it is pasted.
pub(crate) const LOGGING_LINES: [(&str, &str, &str); 3] = [
    (
        "Python",
        ".py",
        r#"print("state", turn, [(r[i], c[i], d[i], stacks[r[i]][c[i]].index(i)) for i in range(K)], file=__import__("sys").stderr)"#,
    ),
    (
        "Java",
        "java",
        r#"String s = "state " + turn; for (int i = 0; i < K; i++) s += " " + r[i] + " " + c[i] + " " + d[i] + " " + stacks[r[i]][c[i]].indexOf(i); System.err.println(s);"#,
    ),
    (
        "C++",
        "a.out",
        r#"fprintf(stderr, "state %d", turn); for (int i = 0; i < K; i++) { int h = 0; while (stacks[r[i]][c[i]][h] != i) h++; fprintf(stderr, " %d %d %d %d", r[i], c[i], d[i], h); } fputs("\n", stderr);"#,
    ),
];
