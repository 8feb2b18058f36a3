//! The examples in the READMEs print what they are shown to print.

use crate::support::{Scratch, repository};

#[test]
fn the_examples_are_true() {
    for readme in ["README.md", "README.ko.md"] {
        let scratch = Scratch::new();
        for example in std::fs::read_dir(repository("examples")).unwrap().map(Result::unwrap) {
            let name = format!("examples/{}", example.file_name().display());
            scratch.write(&name, std::fs::read(example.path()).unwrap());
        }
        let text = std::fs::read_to_string(repository(readme)).unwrap().replace('\r', "");
        let sessions =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        let examples: Vec<&str> =
            sessions.flat_map(|session| session.split("\n$ ").skip(1)).collect();
        assert!(examples.len() >= 3, "{readme}");
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let words = command
                .strip_prefix("stackloop ")
                .or(command.strip_prefix("cargo run --release -- "));
            let printed = scratch.run(words.unwrap()).exits(0).stdout.replace('\\', "/");
            // A last line of "…" stands for the rest.
            match shown.strip_suffix('…') {
                Some(start) => assert!(printed.starts_with(start), "{command}:\n{printed}"),
                None => assert_eq!(printed.trim_end(), shown, "{command}"),
            }
        }
    }
}
