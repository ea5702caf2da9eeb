//! The readers of feature models.

use hornpac_formats::{Dimacs, InputFormat, ModelFile, Result, Source};
use hornpac_testkit::Domain;
use itertools::Itertools;

fn read(name: &str, text: &str, boolean_part: bool) -> Result<ModelFile> {
    let source = Source::new(name, text);
    ModelFile::read(&source, InputFormat::of(&source).unwrap(), boolean_part)
}

/// Each product as its sorted names.
fn products(name: &str, text: &str) -> Vec<String> {
    let Dimacs { cnf, vocabulary, .. } = read(name, text, false).unwrap().formula();
    let clauses = cnf.clauses().map(<[i32]>::to_vec).collect_vec();
    let domain = Domain::of_clauses(cnf.variables(), &clauses, vocabulary.numbers());
    let names = |model: &u32| {
        vocabulary
            .names()
            .enumerate()
            .filter(|(v, _)| model >> v & 1 == 1)
            .map(|it| it.1)
            .sorted()
            .join("")
    };
    domain.models.iter().map(names).sorted().dedup().collect()
}

const UVL: &str = "namespace n\ninclude\n  Boolean.group-cardinality\nfeatures // top\n  r {abstract, note 'a, \"b\" // c'}\n    mandatory\n      \"m\"\n        alternative\n          a\n          /* no\n c */\n          Boolean b\n    optional\n      o {\n more {x 1.5}, constraints [o => a]}\n        [1..*]\n          x\n          y\nconstraints\n  !(x &\n y)\n";

const FEATURE_IDE: &str = r#"<?xml version="1.0"?><featureModel><struct><and name="r"><description>a &amp; b</description>
<alt mandatory="true" name="m"><feature mandatory="true" name="a"/><feature name="b"/></alt>
<or name="o"><feature name="x"/><feature name="y"/></or></and></struct>
<constraints><rule><description/><imp><var>o</var><var> a </var></imp></rule>
<rule><atmost1><var>x</var><var>&#121;</var></atmost1></rule></constraints></featureModel>"#;

const SXFM: &str = "<!-- a model -->\n<feature_model name=\"n\">\n<feature_tree>\n:r r (_r)\n\t:m m\n\t\t:g (_g) [1,1]\n\t\t\t: a(_a)\n\t\t\t: b\n\t:o o (o)\n\t\t:g [1,*]\n\t\t\t: x (x 1)\n\t\t\t: y (y)\n</feature_tree>\n<constraints>\nc1: ~o or _a\nc2:~x 1 OR ~y\n</constraints>\n</feature_model>";

#[test]
fn the_three_formats_give_the_same_products() {
    for (name, text) in [("m.uvl", UVL), ("m.xml", FEATURE_IDE), ("m.xml", SXFM)] {
        assert_eq!(products(name, text), ["amorx", "amory", "amr", "bmr"], "{text}");
    }
}

#[test]
fn operators_bind_as_in_uvl() {
    let with = |constraint| {
        products(
            "m.uvl",
            &format!("features\n r\n  optional\n   a\n   b\n   c\nconstraints\n {constraint}"),
        )
    };
    for (bare, bracketed) in [
        ("!a & b | c", "((!a) & b) | c"),
        ("a | b & c", "a | (b & c)"),
        ("a | b => c", "(a | b) => c"),
        ("a => b <=> c", "(a => b) <=> c"),
        ("a => b => c", "(a => b) => c"),
    ] {
        assert_eq!(with(bare), with(bracketed));
    }
    assert_eq!(with("a <=> !b & c"), ["acr", "bcr", "br", "r"]);
}

#[test]
fn repeated_titles_of_sxfm_fall_back_on_ids_and_numbers() {
    let text = "<feature_model><feature_tree>\n:r top\n\t:o None (first)\n\t:o None\n</feature_tree></feature_model>";
    assert!(read("m.xml", text, false).unwrap().vocabulary.names().eq(["top", "first", "None@3"]));
}

#[test]
fn what_is_not_boolean_is_refused_or_left_out_with_a_warning() {
    let text = "features\n\tr\n\t\toptional\n\t\t\tInteger n\n\t\t\tType\nconstraints\n\tType => n > 3\n\tn\n";
    let error = read("m.uvl", text, false).unwrap_err();
    assert!(error.line == Some(4) && error.cause.contains("--boolean-part"));
    let model = read("m.uvl", text, true).unwrap();
    assert!(
        model.warnings[0].contains("1 constraint, on line 7")
            && model.encoding.model().constraints().len() == 1
    );
    let counted = read("m.uvl", "features\n\tr cardinality [1..3]\n", true).unwrap();
    assert_eq!(counted.left_out.to_string(), "feature cardinalities (1)");
}

#[test]
fn faults_name_their_line_and_cause() {
    let tree = "features\n\tr\n\t\toptional\n\t\t\ta\n";
    let xml = |inner: &str| {
        format!("<featureModel>\n<struct><feature name=\"r\"/></struct>\n{inner}</featureModel>")
    };
    let deep = 100_000;
    for (name, text, line, cause) in [
        ("m.uvl", format!("{tree}\t\t\ta\n"), 5, "already a feature, on line 4"),
        ("m.uvl", format!("{tree}\t\t\t2b\n"), 5, "starts with a digit"),
        ("m.uvl", format!("{tree}\t\t\tb c\n"), 5, "double quotes"),
        ("m.uvl", format!("{tree}\t\t\t\tb\n"), 5, "expected `mandatory`"),
        ("m.uvl", format!("{tree}      b\n"), 5, "tabs and spaces"),
        ("m.uvl", format!("{tree}\tb\n"), 5, "second root"),
        ("m.uvl", format!("{tree}\t\tor\n"), 5, "no feature is indented"),
        ("m.uvl", format!("{tree}\t\t[3..2]\n\t\t\tb"), 5, "lower bound"),
        ("m.uvl", format!("{tree}\t\t\tb {{abstract constraint a}}"), 5, "a comma"),
        ("m.uvl", format!("{tree}constraints\n\ta -> r\n"), 6, "`=>`"),
        ("m.uvl", format!("{tree}constraints\n\ta =>\n"), 6, "the end of the line"),
        ("m.uvl", format!("{tree}constraints\n\t(a\n\tr\n"), 6, "not closed"),
        ("m.uvl", format!("{tree}constraints\n\tb\n"), 6, "no feature is called `b`"),
        (
            "m.uvl",
            format!("{tree}constraints\n\t{}a{}", "(".repeat(deep), ")".repeat(deep)),
            6,
            "nested",
        ),
        ("m.uvl", format!("{tree}constraints\n\t{}a", "!".repeat(deep)), 6, "nested"),
        ("m.uvl", format!("{tree}constraints\n\t{}a", "a => ".repeat(deep)), 6, "nested"),
        ("m.xml", xml(&"<not>".repeat(deep)), 3, "nested"),
        (
            "m.xml",
            xml("<constraints><rule><imp><var>r</var></imp></rule></constraints>"),
            3,
            "1 operands",
        ),
        ("m.xml", xml("<constraints><rule><xor/></rule></constraints>"), 3, "`<xor>`"),
        ("m.xml", xml("&outside;"), 3, "entity"),
        ("m.xml", xml("<a></b>"), 3, "not well-formed"),
        (
            "m.xml",
            format!("<!DOCTYPE a [<!ENTITY x \"xx\"><!ENTITY y \"&x;&x;\">]>{}", xml("&y;")),
            1,
            "entities",
        ),
        ("m.xml", "<html/>".into(), 1, "`<html>`"),
        ("m.xml", SXFM.replace(": b", ":r b"), 8, "under a group"),
        ("m.xml", SXFM.replace("_a\n", "_z\n"), 15, "`_z`"),
    ] {
        let error = read(name, &text, false).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn nesting_just_within_the_limit_is_read() {
    let (open, close) = ("(a | !(r & ".repeat(330), "))".repeat(330));
    assert!(
        read(
            "m.uvl",
            &format!("features\n r\n  optional\n   a\nconstraints\n {open}a{close}"),
            false
        )
        .is_ok()
    );
    let tree: String = (0..990).map(|level| format!("<and name=\"f{level}\">")).collect();
    let text =
        format!("<featureModel><struct>{tree}{}</struct></featureModel>", "</and>".repeat(990));
    assert_eq!(read("m.xml", &text, false).unwrap().vocabulary.len(), 990);
}

#[test]
fn the_forms_of_model_counters_are_read() {
    for header in ["p cnf 3 2 2\nc p show 1 3 0", "p pcnf 3 2 2\nvp 1 3 0\nw 1 0.4\nw -1 0.6 0"] {
        let file =
            Dimacs::read(&Source::new("f.cnf", format!("{header}\n-1 2 0\n-2 3 0\n"))).unwrap();
        assert_eq!(
            (file.vocabulary.numbers(), file.cnf.clauses().len(), file.warnings.len()),
            (&[1, 3][..], 2, 0)
        );
    }
}
