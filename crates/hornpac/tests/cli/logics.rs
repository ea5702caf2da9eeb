//! What `datalog` and `axioms` have from the path of `learn`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn check_names_the_individuals_that_break_a_rule() {
    let sandbox = Sandbox::new();
    let triples = "a\teats\tb\na\trdf:type\tAnimal\nb\trdf:type\tPlant\n";
    sandbox.write("old.tsv", triples);
    sandbox.write("new.tsv", format!("{triples}trap\teats\tb\n"));
    for (command, file) in
        [("datalog", "r.dl"), ("datalog", "r.json"), ("axioms", "a.txt"), ("axioms", "a.json")]
    {
        sandbox.run(&format!("{command} old.tsv -o {file}")).exits(0);
        sandbox.run(&format!("check old.tsv {file}")).exits(0);
        let checked = sandbox.run(&format!("check new.tsv {file} --format json")).exits(1).json();
        let invalid = checked["invalid"].as_array().unwrap();
        let names_it = |rule: &serde_json::Value| {
            rule["individuals"].as_array().unwrap().contains(&json!("trap"))
        };
        assert!(invalid.iter().any(names_it), "{file}: {checked}");
    }
}

#[test]
fn the_header_has_the_promise_and_any_cut() {
    let sandbox = Sandbox::new();
    let cut = sandbox.run("axioms data/pond.ttl --min-support 2").exits(0).out;
    assert!(cut.starts_with("# exact: all valid rules with a support of at least 2"), "{cut}");
    let command = "axioms --expert data/pond-expert.ofn -e 0.25 --trace trace.jsonl";
    let sampled = sandbox.run(command).exits(0).out;
    assert!(sampled.starts_with("# pac: ") && sampled.contains("0.25"), "{sampled}");
    assert!(sandbox.read("trace.jsonl").lines().count() > 0);
}

#[test]
fn a_command_names_the_one_that_is_for_its_input() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze data/pond.ttl").exits(2).says("hornpac axioms");
    sandbox.run("associations data/family.tsv").exits(2).says("datalog --closed");
    sandbox.run("learn data/family.tsv --min-support 0.1").exits(2).says("datalog");
    sandbox.run("datalog data/pond-expert.ofn").exits(2).says("hornpac axioms");
    for command in [
        "datalog data/members.csv",
        "axioms data/bike.cnf",
        "compile data/family.tsv",
        "associations data/bike.cnf",
    ] {
        sandbox.run(command).exits(2).says("hornpac learn");
    }
}

#[test]
fn a_resumed_run_replaces_its_file_only_if_nothing_is_lost() {
    for (first, second, code) in [
        ("axioms data/pond.ttl", "--ontology data/pond.ttl", 2),
        ("axioms data/pond.ttl", "--depth 2", 0),
        ("axioms data/pond.ttl --attributes complete", "--attributes complete", 0),
        ("axioms data/pond.ttl --ontology data/pond.ttl", "--ontology data/pond.ttl", 0),
        ("datalog data/family.tsv --facts", "", 2),
        ("datalog data/family.tsv --facts", "--facts", 0),
        ("datalog data/family.tsv --facts --predicates spouse", "--facts --predicates parent", 2),
        ("datalog data/family.tsv --facts --predicates spouse", "--facts", 0),
        ("datalog data/family.tsv", "--distinct", 2),
        ("datalog data/family.tsv --constraints", "", 2),
        ("datalog data/family.tsv --form canonical", "", 2),
        ("datalog data/family.tsv --form canonical", "--form canonical", 0),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{first} -o rules")).exits(0);
        let before = sandbox.read("rules");
        let command = first.split(" --").next().unwrap();
        let ran = sandbox.run(&format!("{command} {second} --resume rules -o rules"));
        assert_eq!(ran.code, code, "{first}, then {second}: {}", ran.err);
        assert!(code == 0 || sandbox.read("rules") == before);
    }
}

#[test]
fn a_line_that_the_result_would_lack_keeps_its_file() {
    for (command, line) in [
        ("datalog data/family.tsv --facts", "male(\"zed\")."),
        ("datalog data/family.tsv", "male(X) :- father(X,X)."),
        ("axioms data/pond.ttl", "Animal and Plant SubClassOf Fish"),
    ] {
        let sandbox = Sandbox::new();
        let text = format!("{}{line}\n", sandbox.run(command).exits(0).out);
        sandbox.write("rules", &text);
        let ran = sandbox.run(&format!("{command} --resume rules -o rules"));
        ran.exits(2).says(&format!("rules:{}: ", text.lines().count()));
        assert_eq!(sandbox.read("rules"), text);
    }
}

#[test]
fn a_resumed_axiom_beyond_the_attributes_stays() {
    let deep = "Fish and Predator SubClassOf eats some (Fish and eats some Plant)";
    for options in ["", "--depth 0", "--attributes @data/pond.attributes"] {
        let sandbox = Sandbox::new();
        let text = format!("{}{deep}\n", sandbox.run("axioms data/pond.ttl").exits(0).out);
        sandbox.write("before.txt", &text);
        let command = format!("axioms data/pond.ttl {options} --resume before.txt -o after.ofn");
        sandbox.run(&command).exits(0);
        sandbox.run("check after.ofn before.txt").exits(0);
    }
}

#[test]
fn resuming_a_finished_result_changes_no_axiom() {
    let sandbox = Sandbox::new();
    let edges = "a\tr\tc\nb\tr\ta\nc\tr\ta\nc\tr\tb\n";
    let types = "a\trdf:type\tA\na\trdf:type\tB\nb\trdf:type\tB\nb\trdf:type\tD\n";
    sandbox.write("g.tsv", format!("{edges}{types}"));
    sandbox.run("axioms g.tsv --attributes complete -o first").exits(0);
    sandbox.run("axioms g.tsv --attributes complete --resume first -o second").exits(0);
    assert_eq!(sandbox.read("first"), sandbox.read("second"));
}

#[test]
fn a_word_and_an_iri_that_ends_in_it_are_two_predicates() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "g.tsv",
        "a\thttp://example.org/p\tb\na\tq\tb\nc\tp\td\nc\tr\td\ne\tq\tf\ne\tr\tf\n",
    );
    for rules in ["r.dl", "r.json"] {
        sandbox.run(&format!("datalog g.tsv -o {rules}")).exits(0);
        sandbox.run(&format!("check g.tsv {rules}")).exits(0);
    }
}

#[test]
fn typed_datalog_is_read_whole_or_refused() {
    let sandbox = Sandbox::new();
    for (text, code) in [
        ("grandparent(X,Y) :- parent(X,Z), % first\n  parent(Z,Y).", 0),
        ("male(X)\n :- father(X,Y).\nmale(X) :-\n father(X,Y).\nmale(ben).\nmale(\"a :- b\").", 0),
        ("male(X) :- father(X,Y)\nparent(X,Y) :- father(X,Y)", 0),
        ("% male is a class\n{father(x,y)} --> {male(x)}\nfather(x,x) => ⊥", 0),
        ("% typed\nparent(x,z) & parent(z,y) -> grandparent(x,y)", 0),
        ("% typed\nparent(x,z) ∧ parent(z,y) -> father(x,y)", 1),
        ("male(X) :- parent(X,Y)\n  , parent(X,Z).", 1),
        ("male(X) :- father(X,Y).\nmale(X) <- parent(X,Y).", 2),
        ("male(X) :- father(X,Y).\nmale(X).", 2),
        ("male(X) :- father(X,Y). male(X) :- parent(X,Y).", 2),
        ("father(\"ben\",X) :- parent(X,\"ada\").", 2),
        ("% father is fat\nmale(X) :- father(X,Y).", 0),
        ("male(X) :- father(X,Y),", 2),
        ("male(X) :- father(X,Y) &.", 2),
        ("male(X) :- parent(X,Y), male(x).", 2),
        (":- parent(X,Y), X != X.", 2),
        (":- parent(X,Y), X != Z.", 2),
        ("X != Y :- parent(X,Y).", 2),
    ] {
        sandbox.write("typed.dl", text);
        let ran = sandbox.run("check data/family.tsv typed.dl");
        assert_eq!(ran.code, code, "{text}: {}", ran.err);
    }
}

#[test]
fn typed_axioms_are_all_checked() {
    let sandbox = Sandbox::new();
    for (text, code) in [
        ("Fish SubClassOf: Animal", 0),
        ("Fish\tSubClassOf\tAnimal", 0),
        ("Fish & Plant SubClassOf ⊥", 0),
        ("True SubClassOf Animal", 1),
        ("Animal SubClassOf &", 2),
        ("Animal SubClassOf ,", 2),
        ("Fish & SubClassOf Animal", 2),
        ("Fish SubClassOf Animal\nPlant SubClassOf Animal # pike Types: Fish", 1),
    ] {
        sandbox.write("typed.txt", text);
        sandbox.run("check data/pond.ttl typed.txt").exits(code);
    }
}

#[test]
fn a_saved_predicate_is_found_by_its_full_name_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("father.tsv", "a\t父\tb\na\t親\tb\nc\t親\td\n");
    sandbox.write("mother.tsv", "a\t母\tb\na\t親\tb\nc\t親\td\n");
    let triples =
        "<urn:a> <urn:x#p> <urn:b> . <urn:a> <urn:x#q> <urn:b> . <urn:c> <urn:x#q> <urn:d> .";
    sandbox.write("one.ttl", triples);
    sandbox.write("two.ttl", format!("{triples} <urn:e> <urn:y#p> <urn:f> ."));
    for rules in ["r.dl", "r.json"] {
        sandbox.run(&format!("datalog father.tsv -o {rules}")).exits(0);
        sandbox.run(&format!("check mother.tsv {rules}")).exits(2).says("`父/2`");
        sandbox.run(&format!("datalog one.ttl -o {rules}")).exits(0);
        sandbox.run(&format!("check two.ttl {rules}")).exits(0);
    }
}

#[test]
fn three_columns_are_a_table_for_whatever_needs_one() {
    let sandbox = Sandbox::new();
    sandbox.write("t.tsv", "red\tround\tapple\nyellow\tlong\tbanana\nred\tround\tred\n");
    sandbox.run("learn t.tsv --header no --exact -o t.json").exits(0);
    assert!(sandbox.read("t.json").contains("1=red"));
    sandbox.run("check t.tsv t.json").exits(0);
    sandbox.run("apply t.json t.tsv").exits(0);
}

#[test]
fn a_value_that_is_the_name_of_its_column_makes_no_graph() {
    let sandbox = Sandbox::new();
    for rows in [
        "sex,smoker,outcome m,smoker,ill f,nonsmoker,well f,smoker,ill m,nonsmoker,well",
        "smoker,sex,outcome smoker,m,ill nonsmoker,f,well smoker,f,ill nonsmoker,m,well",
        "age,smoker,outcome 31,smoker,ill 45,nonsmoker,well 52,smoker,ill 29,nonsmoker,well",
    ] {
        sandbox.write("t.tsv", rows.replace(',', "\t").replace(' ', "\n"));
        sandbox.run("query t.tsv \"smoker=smoker -> outcome=ill\"").exits(0);
    }
}

#[test]
fn a_name_that_looks_like_notation_reads_back() {
    let sandbox = Sandbox::new();
    let names = [
        "Élève",
        "True",
        "false",
        "a.",
        "predicates",
        "%a",
        "#a",
        "a->b",
        "a:-b",
        "a != b",
        "f(x), g",
    ];
    for name in names {
        let facts =
            format!("a\trdf:type\t{name}\na\trdf:type\tP\nb\trdf:type\tP\nc\trdf:type\tD\n");
        sandbox.write("old.tsv", &facts);
        sandbox.write("new.tsv", format!("{facts}d\trdf:type\t{name}\n"));
        for command in ["axioms", "datalog", "datalog --form canonical"] {
            for file in ["r.txt", "r.json"] {
                sandbox.run(&format!("{command} old.tsv -o {file}")).exits(0);
                let codes = ["old", "new"]
                    .map(|data| sandbox.run(&format!("check {data}.tsv {file}")).code);
                assert_eq!(codes, [0, 1], "{}", sandbox.read(file));
            }
        }
    }
}

#[test]
fn a_result_in_a_logic_is_not_taken_for_plain_rules() {
    let sandbox = Sandbox::new();
    for command in ["axioms data/pond.ttl", "datalog data/family.tsv"] {
        sandbox.run(&format!("{command} -o r.json")).exits(0);
        sandbox.run("learn r.json").exits(2).says("which only `check");
    }
}

#[test]
fn three_columns_that_may_be_a_table_or_a_graph_are_refused() {
    let sandbox = Sandbox::new();
    let family = sandbox.read("data/family.tsv");
    for rows in [
        "red,round,apple yellow,long,banana red,small,cherry",
        "employee,manager,boss ann,dev,bob bob,manager,cy dan,dev,bob",
        "zed,parent,zoe ann,parent,bob ann,parent,cy bob,parent,dan bob,knows,cy ann,knows,dan",
    ] {
        sandbox.write("t.tsv", rows.replace(',', "\t").replace(' ', "\n"));
        sandbox.run("learn t.tsv").exits(2).says("--header").says("--input-format triples");
        sandbox.run("learn t.tsv --input-format triples").exits(0);
        sandbox.run("learn t.tsv --header yes").exits(0);
    }
    sandbox.write("t.tsv", format!("zed\trdf:type\tRobot\n{family}"));
    assert!(sandbox.run("info t.tsv").exits(0).out.contains("triples"));
}
