//! The manual's `console` blocks show what the commands really print on standard output.

use std::fs;

use crate::sandbox::{Sandbox, root};

#[test]
fn examples_in_the_manual_are_real() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), Sandbox::new());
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
    assert!(examples > 3);
}
