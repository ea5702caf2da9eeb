//! The manual's `console` blocks show what the commands really print on standard output.

use std::fs;

use crate::sandbox::{Sandbox, root};

const EXAMPLES: usize = 43;

#[test]
fn examples_in_the_manual_are_real() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (mut examples, mut commands) = (0, 0);
    for page in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), Sandbox::new());
        commands += text.lines().filter(|line| line.starts_with("$ ")).count();
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            for example in block.split("\n$ hornpac ").skip(1) {
                let (arguments, shown) = example.split_once('\n').unwrap_or((example, ""));
                let ran = sandbox.run(arguments);
                assert!(ran.code <= 1, "{page:?}: {arguments}: {}", ran.err);
                assert_eq!(ran.out.trim_end(), shown.trim_end(), "{page:?}: {arguments}");
                examples += 1;
            }
        }
    }
    // The one other command is the transcript, which the next test runs.
    assert_eq!((examples, commands), (EXAMPLES, EXAMPLES + 1));
}

#[test]
fn the_transcript_in_the_manual_is_real() {
    let page = fs::read_to_string(root().join("docs/experts.md")).unwrap();
    let block = page.split("```dialogue\n$ hornpac ").nth(1).unwrap().split("```").next().unwrap();
    let (arguments, shown) = block.split_once('\n').unwrap();
    let prompts = ["(or help):", "or help:", "a counterexample:", "(or help)?", "it an exception:"];
    let typed = shown.lines().filter_map(|line| prompts.iter().find_map(|it| line.split_once(it)));
    let typed: String = typed.map(|(_, reply)| format!("{reply}\n")).collect();
    let ran = Sandbox::new().pipe(&typed, &format!("{arguments} --quiet"));
    let said = ran.err + &ran.out;
    assert!(said.lines().map(str::trim_end).eq(shown.lines()), "{said}");
}
