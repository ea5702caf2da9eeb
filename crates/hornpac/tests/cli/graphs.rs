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
