//! Each form that DIMACS files take in the wild.

use std::io::Write;

use hornpac_formats::{Dimacs, Source};
use itertools::Itertools;

const CLEAN: &str = "c 1 a\nc 2 größe\nc 3 c\np cnf 3 2\n-1 2 0\n1 -2 3 0\n";

fn read(text: &str) -> Dimacs {
    Dimacs::read(&Source::new("f.cnf", text)).unwrap()
}

fn names(text: &str) -> Vec<String> {
    read(text).vocabulary.names().map(str::to_owned).collect()
}

fn open(name: &str, bytes: &[u8]) -> hornpac_formats::Result<Dimacs> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Dimacs::read(&Source::open(&folder.path().join(name))?)
}

#[test]
fn layouts_do_not_change_the_clauses() {
    for text in [
        "p cnf 3 2\n-1 2 0\n1 -2 3 0\n%\n0\n",
        "p  cnf\t3 2 \n-1\n2\n0 1\t-2\n\n3 0",
        "c p cnf 9 9\np cnf 3 2\n-1\n   c between\n2 0\n1 -2 +3 0 c the end\n",
        "p cnf 3 2\np cnf 3 2\n-1 2 0 1 -2 3 0\n",
        "c t pmc\np cnf 3 2\nc p weight 1 0.5 0\nc ind is no projection\n-1 2 0\n1 -2 3 0\n",
    ] {
        let formula = read(text);
        assert_eq!(
            (formula.cnf, formula.warnings, formula.vocabulary.len()),
            (read(CLEAN).cnf, vec![], 3),
            "{text}"
        );
    }
}

#[test]
fn ways_of_saving_do_not_change_the_formula() {
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bz2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), Default::default()).unwrap();
    for packer in [&mut gz as &mut dyn Write, &mut bz2, &mut xz] {
        packer.write_all(CLEAN.as_bytes()).unwrap();
    }
    for (name, bytes) in [
        ("crlf.cnf", CLEAN.replace('\n', " \r\n").into_bytes()),
        ("cr.CNF", CLEAN.replace('\n', "\r").into_bytes()),
        ("bom-ü.cnf", format!("\u{feff}{CLEAN}").into_bytes()),
        (
            "utf16.cnf",
            format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("latin1-prose.cnf", [b"c Kn\xfcppel\n", CLEAN.as_bytes()].concat()),
        ("f.cnf.GZ", gz.finish().unwrap()),
        ("f.cnf.bz2", bz2.finish().unwrap()),
        ("f.cnf.xz", xz.finish().unwrap()),
    ] {
        let formula = open(name, &bytes).unwrap();
        assert_eq!(formula.cnf, read(CLEAN).cnf, "{name}");
        assert_eq!(formula.vocabulary.names().collect_vec(), ["a", "größe", "c"], "{name}");
    }
    assert!(open("f.cnf.gz", CLEAN.as_bytes()).unwrap_err().cause.contains("cannot unpack"));
    let error = open("f.cnf", b"c 1 a\nc 2 gr\xf6\xdfe\np cnf 2 0\n").unwrap_err();
    assert!(error.line == Some(2) && error.cause.contains("UTF-8"), "{error}");
}

#[test]
fn slips_that_change_no_answer_get_a_warning() {
    for (text, warning) in [
        ("-1 2 0\n1 -2 3 0\n", "no `p cnf` header"),
        ("p cnf 3 1\n-1 2 0\n1 -2 3 0\n", "declares 1 clauses, but there are 2"),
        ("p cnf 2 2\n-1 2 0\n1 -2 3 0\n", "declares 2 variables, but they go up to 3"),
        ("p cnf 3 2\n-1 2 0\n1 -2 3\n", "on line 3, does not end with 0"),
    ] {
        let formula = read(text);
        assert_eq!(formula.cnf, read(CLEAN).cnf);
        assert!(
            formula.warnings.len() == 1 && formula.warnings[0].contains(warning),
            "{:?}",
            formula.warnings
        );
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    for (text, message) in [
        (" \n", "f.cnf: the file is empty"),
        ("c only a comment\n", "f.cnf: found no `p cnf` header"),
        ("p cnf 3 2\np cnf 3 3\n", "f.cnf:2: this header differs from that on line 1"),
        ("p cnf 3\n", "f.cnf:1: expected `p cnf VARIABLES CLAUSES`"),
        ("p cnf 3 3\n1 2 0\n1 3", "f.cnf:3: the last clause does not end with 0"),
        ("1 3 5\n1 4\n", "f.cnf:1: the last clause does not end with 0"),
        ("p cnf 2 1\n1 two 0\n", "f.cnf:2: expected a literal of a DIMACS clause, found `two`"),
        ("p wcnf 2 1 9\n", "f.cnf:1: this seems to be weighted CNF"),
        ("p dnf 2 1\n", "f.cnf:1: this seems to be a formula in DNF"),
        ("p cnf 2 1\na 1 0\n", "f.cnf:2: this seems to be a quantified formula"),
        ("p cnf 2 1\nx-1 2 0\n", "f.cnf:2: this seems to be an XOR clause"),
        ("<?xml version=\"1.0\"?>\n", "f.cnf:1: this seems to be XML"),
        ("p cnf 2000000000 1\n", "f.cnf:1: `2000000000` is beyond the limit"),
        (
            "p cnf 2 1\n99999999999999999999 0\n",
            "f.cnf:2: `99999999999999999999` is beyond the limit",
        ),
        ("p cnf 2 1\n-2147483648 0\n", "f.cnf:2: `-2147483648` is beyond the limit"),
        ("p cnf 2 0\nc ind 1 -2 0\n", "f.cnf:2: expected a variable to project on"),
    ] {
        let error = Dimacs::read(&Source::new("f.cnf", text)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn names_are_told_from_prose() {
    assert_eq!(
        names("c 1 Core i7, [boxed]\nc 2 b bool\np cnf 3 0\n"),
        ["Core i7, [boxed]", "b bool", "3"]
    );
    assert_eq!(names("c 1 A nonbool \"x bool\"\nc 2 B choice_bool\np cnf 2 0\n"), ["A", "B"]);
    assert_eq!(names("c varname 4 x(1,2)\np cnf 5 0\n"), ["1", "2", "3", "x(1,2)", "5"]);
    assert_eq!(names("c 5 variables\nc 3 clauses\np cnf 5 0\n"), ["1", "2", "3", "4", "5"]);
    assert_eq!(names("c 3 c\nc 4 d\np cnf 4 0\n"), ["1", "2", "c", "d"]);
    assert_eq!(names("c 1 a\nc 2 b\nc 3 c\nc 2 clauses\np cnf 3 0\n"), ["a", "b", "c"]);
    assert_eq!(names("c 1 x\nc 2 x\nc 3 4\np cnf 4 0\n"), ["x@1", "x@2", "4@3", "4"]);
    assert_eq!(names("p cnf 0 0\n"), [""; 0]);
}

#[test]
fn projection_lines_and_marks_choose_the_vocabulary() {
    assert_eq!(names("c ind 1 3 0\np cnf 5 0\nc p show 4\nc ind 3 0\n"), ["1", "3", "4"]);
    let marked = read("c 1 a\nc 2$ _X1\nc 3 c\np cnf 3 0\n");
    assert_eq!(marked.vocabulary.numbers(), [1, 3]);
    assert_eq!(marked.vocabulary.whole().names().collect_vec(), ["a", "_X1", "c"]);
    assert!(marked.projection.unwrap().contains("2 of 3"));
}

#[test]
fn users_choose_by_name_number_and_pattern() {
    let all = read("c 1 alpha\nc 2 b, c\nc 3 _X1\nc 4 _X2\np cnf 4 0\n").vocabulary;
    assert_eq!(all.project("4, \"b, c\"").unwrap().numbers(), [2, 4]);
    assert_eq!(all.project("b, c").unwrap().numbers(), [2]);
    assert_eq!(
        all.project_from(&Source::new("list", "b, c\r\n\r\n1\r\n")).unwrap().numbers(),
        [1, 2]
    );
    assert_eq!(all.exclude("_X*,alpha").unwrap().numbers(), [2]);
    assert!(all.project("Alpa").unwrap_err().cause.ends_with("did you mean `alpha`?"));
    assert!(all.project("alpha#1").is_err() && all.project("5").is_err());
}
