//! `datalog` and `explore --relations`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn every_syntax_gives_the_same_rules() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "g.tsv",
        "\u{feff}subject\tpredicate\tobject\r\na\tknows\tb\r\nb\trdf:type\tPerson\r\n",
    );
    sandbox.write("g.ttl", "@prefix : <urn:x:/> .\n:a :knows :b ; :age 7 .\n:b a :Person .\n");
    sandbox.write("g.nt", "<urn:x:/a> <urn:x:/knows> <urn:x:/b> .\n<urn:x:/b> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <urn:x:/Person> .\n");
    sandbox.write("g.rdf", r#"<?xml version="1.0"?><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:x:/"><rdf:Description rdf:about="urn:x:/a"><knows><Person rdf:about="urn:x:/b"/></knows></rdf:Description></rdf:RDF>"#);
    sandbox.write("quoted.tsv", "\"a\"\t\"knows\"\t\"b\"\n\"b\"\t\"rdf:type\"\t\"Person\"\n");
    for file in ["g.tsv", "quoted.tsv", "g.ttl", "g.nt", "g.rdf"] {
        let found = sandbox.run(&format!("datalog {file} --format json")).exits(0).json();
        assert_eq!(
            found["rules"],
            json!([{"premise": [["knows", "y", "x"]], "conclusion": ["Person", "x"], "support": 1, "confidence": 1.0}]),
            "{file}"
        );
    }
    sandbox.run("datalog g.ttl").says("1 triple with a literal");
}

#[test]
fn bad_input_names_its_line_or_its_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tsv", "a\tr\tb\nb\tr\n");
    sandbox.write("g.ttl", "<urn:a> <urn:r> <urn:b> .\n<urn:a> <urn:r> .\n");
    sandbox.write("g.rdf", "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\n<no:prefix/>\n</rdf:RDF>\n");
    sandbox.write(
        "cut.rdf",
        "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\n<rdf:Bag/>\n",
    );
    for file in ["g.tsv", "g.ttl", "g.rdf", "cut.rdf"] {
        sandbox.run(&format!("datalog {file}")).exits(2).says(&format!("{file}:2:"));
    }
    sandbox.write("wide.tsv", (0..200).map(|it| format!("a\tr{it}\tb\n")).collect::<String>());
    sandbox.run("datalog wide.tsv -k 3").exits(2).says("1800 atoms").says("--predicates");
}

#[test]
fn a_near_miss_lists_what_is_missing() {
    let found = Sandbox::new().run("datalog data/family.tsv --closed --predicates spouse --min-confidence 0.8 --missing-facts --format json").json();
    assert_eq!(found["rules"][0]["missing_facts"], json!([["ida", "spouse", "dan"]]));
}

#[test]
fn a_person_explores_a_relation_and_goes_on_from_the_journal() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tsv", "a\tnear\tb\nb\tnear\ta\n");
    // It asks whether near(y,y) is impossible, and then whether nearness is mutual.
    let first = sandbox.pipe(
        "n: near(a,b)\nnear(c,c), no others\n",
        "explore j.jsonl --relations near/2 --examples g.tsv",
    );
    first.says("no choice of individuals").says("Noted: example 1 {near(c,c), no others}");
    let found = sandbox.pipe(&"y\n".repeat(5), "explore j.jsonl --format json").exits(0).json();
    assert_eq!(
        (&found["status"], &found["rules"][0]["conclusion"]),
        (&json!("exact"), &json!(["near", "x", "y"]))
    );
    sandbox.run("explore j.jsonl --relations near/2 -k 3").exits(2).says("other --relations");
    sandbox.run("merge j.jsonl j.jsonl").exits(2);
    sandbox.run("explore j.jsonl --take-back 'near(X,Y) :- near(Y,X).'").says("Taken back");
}

#[test]
fn a_schema_is_applied_and_is_no_data() {
    let sandbox = Sandbox::new();
    sandbox.write_owl(
        "facts.ttl",
        ":rex a :Dog . :tib a :Pet ; :note :rex . [] a owl:Axiom ; owl:annotatedSource :rex .",
    );
    sandbox.write_owl("schema.ofn", "SubClassOf(:Dog :Pet) Declaration(AnnotationProperty(:note))");
    sandbox
        .run("datalog facts.ttl schema.ofn --constraints -o rules.dl")
        .exits(0)
        .says("1 annotation between names");
    assert_eq!(
        sandbox.run("datalog facts.ttl schema.ofn --constraints").sentences(),
        ["pet(X) :- dog(X)."]
    );
    sandbox.run("check facts.ttl rules.dl --ontology schema.ofn").exits(0);
    sandbox.run("check facts.ttl rules.dl").exits(1);
}

#[test]
fn each_file_has_its_own_blank_nodes() {
    let sandbox = Sandbox::new();
    for schema in ["", ":A a owl:Class ."] {
        sandbox.write_owl("a.ttl", &format!("_:x a :A . {schema}"));
        sandbox.write_owl("b.ttl", "_:x a :B .");
        assert_eq!(
            sandbox.run("datalog a.ttl b.ttl --constraints").sentences(),
            [":- a(X), b(X)."]
        );
    }
}

#[test]
fn nobody_is_predicted_to_be_their_own_neighbour() {
    let sandbox = Sandbox::new();
    let triangle = "a near b\nb near a\na near c\nc near a\nb near c\nc near b\n";
    sandbox.write("g.tsv", triangle.replace(' ', "\t"));
    let closed = "datalog g.tsv --closed --min-confidence 0.5 --missing-facts";
    let found = sandbox.run(closed).exits(0).out;
    assert!(found.contains("near(X,Y) :- near(X,Z), near(Z,Y), X != Y.  % support 6\n"), "{found}");
    assert!(!found.contains("missing:"));
    for file in ["r.dl", "r.json", "r.csv"] {
        sandbox.run(&format!("{closed} -o {file}")).exits(0);
        sandbox.run(&format!("check g.tsv {file}")).exits(0);
        sandbox.write("more.tsv", format!("{triangle}c near d\nd near c\n").replace(' ', "\t"));
        sandbox.run(&format!("check more.tsv {file}")).exits(1);
    }
    assert!(sandbox.read("r.csv").starts_with("premise,conclusion,support,confidence,"));
    sandbox.run("learn r.csv").exits(2).says("Datalog");
    sandbox.write("g.tsv", format!("{triangle}a near a\n").replace(' ', "\t"));
    assert!(sandbox.run(closed).out.contains("missing: near(\"b\",\"b\")"));
}

#[test]
fn too_many_missing_facts_are_refused_unless_only_the_best_rules_are_kept() {
    let sandbox = Sandbox::new();
    let spokes = (0..1500).map(|it| format!("e{it}\tin\thub\n")).collect::<String>();
    sandbox.write("g.tsv", format!("{spokes}e0\tknows\te1\ne1\tknows\te0\n"));
    let closed = "datalog g.tsv --closed --min-confidence 0 --missing-facts";
    sandbox.run(closed).exits(2).says("--top");
    let best = sandbox.run(&format!("{closed} --top 1 --format json")).exits(0).json();
    assert_eq!(
        (best["rules"].as_array().unwrap().len(), best["filtered"].as_array().unwrap().len()),
        (1, 1)
    );
}

#[test]
fn too_many_closed_rules_are_refused() {
    let sandbox = Sandbox::new();
    let facts = (0..150).flat_map(|it| {
        ["a\tp#\tb\n", "b\tp#\tc\n", "a\tp#\tc\n"].map(|fact| fact.replace('#', &it.to_string()))
    });
    sandbox.write("g.tsv", facts.collect::<String>());
    sandbox.run("datalog g.tsv --closed").exits(2).says("--predicates");
}
