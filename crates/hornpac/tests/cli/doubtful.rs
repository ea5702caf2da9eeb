//! A formula or a model that is not quite clean has its one sensible reading, or is refused.

use crate::sandbox::Sandbox;

fn rules(name: &str, content: impl AsRef<[u8]>, options: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write(name, content);
    sandbox.run(&format!("learn {name} --exact {options}")).rules()
}

fn sxfm(tree: &str, constraint: &str) -> String {
    format!(
        "<feature_model><feature_tree>\n:r Tent\n{tree}</feature_tree><constraints>\nc: {constraint}\n</constraints></feature_model>"
    )
}

#[test]
fn what_has_several_readings_is_refused_at_its_line() {
    let sandbox = Sandbox::new();
    let nested = "features\n\tTent\n\t\toptional\n\t\t\tPeg {notes [{constraint !Peg}]}\n";
    let tree = "<featureModel>\n<struct><and name='T'>\n<feature name='P'";
    for (name, content, line, cause) in [
        ("short.cnf", "p cnf 4 3\n1 2 0\n-3 4 0\n", 1, "if it is whole, correct its header"),
        ("percent.cnf", "p cnf 4 1\n1 2 0\n%\n-3 4 0\n", 3, "clauses follow"),
        ("torn.cnf", "p cnf 40 2\n1 2 0\n-3 4", 3, "may be cut off"),
        ("zero.cnf", "p cnf 4 2\n1 2 0\n0\n-3 4 0\n", 3, "lone 0"),
        ("bare-zero.cnf", "1 2 0 0\n", 1, "lone 0"),
        ("two.cnf", "p cnf 2 1\n1 2 0\np cnf 2 1\n-1 0\n", 3, "two files were joined"),
        ("names.cnf", "c 1 a\nc 2 b\nc 2 c\nc 3 d\np cnf 3 0\n", 3, "different names"),
        ("grid.txt", "1 1 0\n1 1 0\n", 1, "--input-format"),
        ("none.cnf", "p cnf 2 1\nc p show 0\n1 2 0\n", 2, "--project all"),
        ("typed.rules", "a -> b\na | b -> c\n", 2, "one name or several"),
        ("or.rules", "a -> b | c\n", 1, "one name or several"),
        ("bang.rules", "a -> b\n!a -> b\n", 2, "`not` for a negation"),
        ("nested.uvl", nested, 4, "inside another attribute"),
        ("count.uvl", "features\n\tTent cardinality [1..*]\n", 2, "--boolean-part"),
        (
            "yes.xml",
            &format!("{tree} mandatory='yes'/></and></struct></featureModel>"),
            3,
            "`true` or `false`",
        ),
        (
            "stray.xml",
            &format!("{tree}/></and></struct>\n<Constraints/></featureModel>"),
            4,
            "`<constraints>`",
        ),
        (
            "Config.in",
            "# a -> b\nmenuconfig NET\n\tbool \"Net\"\n",
            2,
            "Kconfig, which is not read; export it as DIMACS",
        ),
        (
            "f.smt2",
            "(declare-const p Bool)\n(assert p)\n",
            1,
            "SMT-LIB, which is not read; export it as DIMACS",
        ),
    ] {
        sandbox.write(name, content);
        for command in [
            format!("learn {name}"),
            format!("analyze {name} --fail-on dead"),
            format!("diff {name} {name}"),
        ] {
            sandbox.run(&command).exits(2).says(&format!("{name}:{line}: ")).says(cause);
        }
    }
    sandbox.run("learn grid.txt --input-format dimacs").exits(0);
    sandbox.pipe("1 1 0\n", "learn -").exits(0);
    sandbox.run("learn none.cnf --project all").exits(0);
    sandbox.run("info none.cnf").exits(0);
    sandbox.run("learn data/bike.cnf --exclude '*'").exits(2).says("leave no variable");
}

#[test]
fn prose_is_no_name() {
    assert_eq!(rules("f.cnf", "c 2 of these are hard\np cnf 2 1\n-1 2 0\n", ""), ["1 -> 2"]);
    assert_eq!(rules("f.cnf", "c 2 variables\np cnf 2 1\n-1 2 0\n", ""), ["1 -> 2"]);
    assert_eq!(rules("f.cnf", "c 1 solution expected\np cnf 1 1\n1 0\n", ""), ["-> 1"]);
    assert_eq!(rules("f.cnf", "c 1 a\nc 2 c\nc 4 d e\np cnf 5 1\n-1 4 0\n", ""), ["a -> d e"]);
}

#[test]
fn models_are_read_as_their_tools_write_them() {
    let children = "<feature name='Pole' mandatory='TRUE'/><feature name='Peg' mandatory='1'/><feature name='Mat' mandatory='0'/>";
    let xml =
        format!("<featureModel><struct><and name='Tent'>{children}</and></struct></featureModel>");
    assert_eq!(rules("m.xml", xml, ""), ["-> Tent, Pole, Peg"]);
    let latin = b"<?xml version='1.0' encoding='iso-8859-1'?><featureModel><struct><feature name='Gr\xf6\xdfe'/></struct></featureModel>";
    assert_eq!(rules("m.xml", latin, ""), ["-> Größe"]);
    let saved_again: String = latin.iter().copied().map(char::from).collect();
    assert_eq!(rules("m.xml", saved_again, ""), ["-> Größe"]);

    let two = "\t:o Pole (p)\n\t:o Mat (m)\n";
    for constraint in ["(~p) or m", "~(p) or ~~m", "(~p or (m))", "~~~p or ~(~m)"] {
        assert_eq!(rules("m.xml", sxfm(two, constraint), ""), ["-> Tent", "Pole -> Mat"]);
    }
    let group = "\t:g [1,1]\n\t\t:m Dome (d)\n\t\t:o Ridge (r)\n";
    assert_eq!(rules("m.xml", sxfm(group, "d or r"), ""), ["-> Tent", "Dome, Ridge -> false"]);

    let mixed = "features\n  Tent\n\tmandatory\n\t  Pole\n          Peg\n";
    assert_eq!(rules("m.uvl", mixed, ""), ["-> Tent, Pole, Peg"]);
}

#[test]
fn a_model_without_its_other_parts_gives_partial_results() {
    let sandbox = Sandbox::new();
    sandbox.write("m.uvl", "features\n\tTent\n\t\toptional\n\t\t\tPeg cardinality [2..8] {grams 9}\nconstraints\n\tPeg.grams < 5\n");
    let learned = sandbox.run("learn m.uvl --boolean-part -o r.txt").exits(0);
    assert!(
        sandbox
            .read("r.txt")
            .starts_with("# partial: left out constraints (1), feature cardinalities (1)")
    );
    learned.says("All is said of the rest");
    for command in [
        "learn m.uvl",
        "compile m.uvl",
        "analyze m.uvl",
        "check m.uvl r.txt",
        "diff m.uvl data/../m.uvl",
        "query m.uvl Peg",
    ] {
        let found = sandbox.run(&format!("{command} --boolean-part --format json")).exits(0).json();
        assert_eq!(found["status"], "partial", "{command}");
        assert!(found["left_out"]["constraints"].as_u64() >= Some(1), "{command}");
    }
    for file in ["r.txt", "r.json", "r.cnf"] {
        sandbox.run(&format!("learn m.uvl --boolean-part -o {file}")).exits(0);
        let again = sandbox.run(&format!("analyze {file} --format json")).json();
        assert_eq!(
            again["left_out"],
            serde_json::json!({"constraints": 1, "feature_cardinalities": 1})
        );
    }
    let found = sandbox.run("learn m.uvl --boolean-part --format json").json();
    assert_eq!(
        (&found["status_of_rest"], &found["guarantee"]["epsilon"]),
        (&"pac".into(), &0.05.into())
    );
}

#[test]
fn constraints_to_paste_fit_their_model() {
    let uvl = |name, content: &str| {
        let lines = rules(name, content, "--format uvl");
        lines.into_iter().skip(1).collect::<Vec<_>>()
    };
    assert_eq!(uvl("m.uvl", "features\n  Tent\n    optional\n      Peg\n"), ["  Tent"]);
    assert_eq!(uvl("m.uvl", "features\n  Tent\nconstraints\n   Tent\n"), ["   Tent"]);
    let dotted = "c 1 v2.0\nc 2 or\np cnf 2 2\n-1 0\n2 0\n";
    assert_eq!(uvl("m.cnf", dotted), ["\t\"or\"", "\t// UVL has no way to write v2.0 -> false"]);
}

#[cfg(unix)]
#[test]
fn zeros_after_a_packed_file_are_no_damage() {
    let sandbox = Sandbox::new();
    let expected = sandbox.run("learn data/bike.cnf").rules();
    let script = "(head -n 20 data/bike.cnf | gzip; tail -n +21 data/bike.cnf | gzip; head -c 777 /dev/zero) > b.cnf.gz";
    let packing = std::process::Command::new("sh")
        .args(["-c", script])
        .current_dir(sandbox.path(""))
        .status();
    assert!(packing.unwrap().success());
    assert_eq!(sandbox.run("learn b.cnf.gz").rules(), expected);
    let padded = std::fs::read(sandbox.path("b.cnf.gz")).unwrap();
    sandbox.write("junk.cnf.gz", [&padded[..], b"junk after the zeros"].concat());
    sandbox.run("learn junk.cnf.gz").exits(2).says("cannot unpack");
}
