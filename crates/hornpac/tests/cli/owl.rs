//! What is understood of OWL, and what is said about the rest.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn individuals_get_all_that_is_entailed() {
    let sandbox = Sandbox::new();
    for (file, axioms) in [
        (
            "o.ofn",
            "EquivalentClasses(:A ObjectIntersectionOf(:Pet ObjectComplementOf(:B))) ClassAssertion(:A :x)",
        ),
        ("o.ttl", ":Pet owl:equivalentClass [ owl:unionOf (:A :B) ] . :x a :A ."),
        ("o.ttl", ":Pet owl:oneOf (:x :y) ."),
        ("o.ttl", ":feeds rdfs:subPropertyOf :keeps . :keeps rdfs:range :Pet . :y :feeds :x ."),
        (
            "o.ofn",
            "InverseObjectProperties(:keeps :of) ObjectPropertyDomain(:of :Pet) ObjectPropertyAssertion(:keeps :y :x)",
        ),
        (
            "o.ofn",
            "ObjectPropertyRange(ObjectInverseOf(:of) :Pet) ObjectPropertyAssertion(ObjectInverseOf(:of) :y :x)",
        ),
        ("o.ttl", ":near a owl:SymmetricProperty ; rdfs:domain :Pet . :y :near :x ."),
        ("o.ttl", ":of rdfs:subPropertyOf :by . :by rdfs:domain :Pet . :x :of :y . :z :by 7 ."),
        ("o.ttl", ":by a owl:ObjectProperty ; rdfs:domain :Pet . :x :by 7 ."),
        ("o.ttl", ":x owl:sameAs :y . :y a :Pet ."),
        ("o.ttl", ":tag rdfs:subPropertyOf :chip . :chip rdfs:domain :Pet . :x :tag 7 ."),
        ("o.ofn", "DataPropertyDomain(:chip :Pet) DataPropertyAssertion(:chip :x \"7\"^^xsd:int)"),
        ("o.ofn", "ClassAssertion(ObjectMinCardinality(2 :of) :x) ObjectPropertyDomain(:of :Pet)"),
        (
            "o.ofn",
            "ClassAssertion(ObjectAllValuesFrom(:keeps :Pet) :y) ObjectPropertyAssertion(:keeps :y :x)",
        ),
        (
            "o.ofn",
            "ClassAssertion(ObjectSomeValuesFrom(:r ObjectHasValue(:s :x)) :y) ObjectPropertyRange(:s :Pet)",
        ),
        ("o.ttl", ":t owl:propertyChainAxiom (:r :s) ; rdfs:range :Pet . :z :r :y . :y :s :x ."),
        (
            "o.ttl",
            ":keeps a owl:FunctionalProperty . :y :keeps :x ; a [ owl:onProperty :keeps ; owl:someValuesFrom :Pet ] .",
        ),
        (
            "o.ttl",
            ":of a owl:ObjectProperty, owl:AnnotationProperty ; rdfs:domain :Pet . :x :of :y .",
        ),
        ("o.ttl", ":x a owl:Class, :Breed ; :of :y . :of rdfs:domain :Pet ."),
    ] {
        sandbox.write_owl(file, axioms);
        let facts = sandbox.run(&format!("datalog {file} --facts")).sentences();
        assert!(facts.contains(&"pet(\"x\").".into()), "{axioms}: {facts:?}");
    }
}

#[test]
fn an_individual_can_be_anonymous_or_have_only_values() {
    let sandbox = Sandbox::new();
    sandbox.write_owl("o.ttl", ":x a :Owl, [ owl:onProperty :eats ; owl:someValuesFrom :Vole ] .");
    let found = sandbox.run("axioms o.ttl").exits(0);
    assert!(found.out.contains("Owl SubClassOf eats some Vole  # 1 individual\n"), "{}", found.out);
    assert!(found.sentences().iter().all(|axiom| !axiom.starts_with(['T', 'V'])));
    sandbox.write_owl("o.ttl", ":x a :Owl . :y :weight 3 . :Owl :source \"a book\" .");
    assert!(sandbox.run("axioms o.ttl").sentences().is_empty());
    sandbox.write_owl("o.ttl", ":x a :Owl . :Owl :source \"a book\" .");
    assert_eq!(sandbox.run("axioms o.ttl").sentences(), ["Thing SubClassOf Owl"]);
}

#[test]
fn an_expert_finds_the_inclusion_and_says_what_it_may_miss() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "A\nB\n");
    for (axioms, left_out) in [
        (
            "SubClassOf(:A ObjectHasValue(:r :i)) ClassAssertion(:C :i) SubClassOf(ObjectSomeValuesFrom(:r :C) :B)",
            json!(null),
        ),
        ("ReflexiveObjectProperty(:r) SubClassOf(ObjectSomeValuesFrom(:r :A) :B)", json!(null)),
        ("SubClassOf(ObjectUnionOf(:A :C) :B) DisjointClasses(:C :D :E)", json!(null)),
        ("DisjointUnion(:B :A :C) DisjointUnion(:B :A :C)", json!({"unions": 1})),
        (
            "SubClassOf(:A ObjectAllValuesFrom(:r :C)) SubClassOf(ObjectAllValuesFrom(:r :C) :B)",
            json!({"universal_restrictions": 2}),
        ),
        (
            "InverseObjectProperties(:r :s) InverseObjectProperties(:s :r) ObjectPropertyRange(:s :B) SubClassOf(:A ObjectSomeValuesFrom(:r :C))",
            json!({"inverse_properties": 1}),
        ),
        (
            "SubClassOf(:A ObjectHasValue(:r :i)) ObjectPropertyRange(:r :C) SubClassOf(ObjectSomeValuesFrom(:r :C) :B)",
            json!({"ranges_of_values": 1}),
        ),
        (
            "SubObjectPropertyOf(ObjectPropertyChain(:r :s) :t) ObjectPropertyRange(:t :C) SubClassOf(ObjectSomeValuesFrom(:t :C) :B) \
             SubClassOf(:A ObjectSomeValuesFrom(:r ObjectSomeValuesFrom(:s :D)))",
            json!({"ranges_of_chains": 1}),
        ),
    ] {
        sandbox.write_owl("o.ofn", axioms);
        let found =
            sandbox.run("axioms --expert o.ofn --attributes @list --format json").exits(0).json();
        assert_eq!(
            found["rules"],
            json!([{"premise": ["A"], "conclusion": ["B"], "support": null}]),
            "{axioms}"
        );
        assert_eq!(
            (&found["left_out"], found["status"] == "exact"),
            (&left_out, left_out.is_null()),
            "{axioms}"
        );
    }
}

#[test]
fn an_inverse_is_whole_only_where_everything_has_a_name() {
    let sandbox = Sandbox::new();
    for (more, status) in [
        ("", "exact"),
        (":Unused a owl:Class .", "partial"),
        (":y a [ owl:onProperty :r ; owl:someValuesFrom :A ] .", "partial"),
    ] {
        sandbox.write_owl("o.ttl", &format!(":r owl:inverseOf :s . :x a :A ; :r :y . {more}"));
        assert_eq!(sandbox.run("axioms o.ttl --format json").exits(0).json()["status"], status);
    }
}

#[test]
fn a_rule_is_counted_and_is_no_data() {
    let sandbox = Sandbox::new();
    let rule = "@prefix s: <http://www.w3.org/2003/11/swrl#> . :v a s:Variable . \
        [] a s:Imp ; :enabled true ; s:body ( [ a s:ClassAtom ; s:classPredicate :A ; s:argument1 :v ] ) .";
    sandbox.write_owl("o.ttl", &format!(":x a :A . {rule}"));
    let found = sandbox.run("axioms o.ttl --format json").exits(0).json();
    assert_eq!(
        (&found["left_out"], &found["attributes"]),
        (&json!({"SWRL_rules": 1}), &json!(["A"]))
    );
    assert_eq!(found["rules"][0]["premise"], json!([]));
}

#[test]
fn a_fault_in_a_file_has_its_line() {
    let sandbox = Sandbox::new();
    for (file, axioms, cause) in [
        ("o.ofn", "SubClassof(:A :B)", "did you mean `SubClassOf`"),
        (
            "o.ofn",
            "SubClassOf(:A ObjectUnionOf(:B ObjectSomeValueFrom(:r :C)))",
            "ObjectSomeValuesFrom",
        ),
        ("o.ofn", "SubClassOf(A B)", "expected a name"),
        ("o.ofn", "SubClassOf(:A)", "wrong operands"),
        ("o.ttl", ":A rdfs:subclassOf :B .", "did you mean `subClassOf`"),
        ("o.ttl", ":r a owl:TransitiveProprety .", "TransitiveProperty"),
        ("o.ofn", "SubClassOf(:Caf~ :B)", "UTF-8"),
        ("o.ttl", ":Caf~ rdfs:subClassOf :B .", "UTF-8"),
    ] {
        sandbox.write_owl(file, axioms);
        let latin = sandbox
            .read(file)
            .bytes()
            .map(|byte| if byte == b'~' { 0xe9 } else { byte })
            .collect::<Vec<_>>();
        sandbox.write(file, latin);
        sandbox
            .run(&format!("axioms --expert {file}"))
            .exits(2)
            .says(&format!("{file}:2:"))
            .says(cause);
    }
    sandbox.write("o.ofn", b"# caf\xe9\nSubClassOf(<urn:t#A> <urn:t#B>)");
    sandbox.run("axioms --expert o.ofn").exits(0);
    sandbox.write("empty.ofn", "");
    sandbox
        .run("axioms data/pond.ttl --ontology empty.ofn")
        .exits(2)
        .says("empty.ofn: the file is empty");
}

#[test]
fn an_import_is_found_among_the_files_or_through_a_catalog() {
    let sandbox = Sandbox::new();
    sandbox.write_owl("top.ttl", "<urn:top> owl:imports <urn:base> . :A rdfs:subClassOf :B .");
    sandbox.write_owl("data/the base.ofn", "<urn:base> Import(<urn:top>) SubClassOf(:B :C)");
    sandbox.write_owl("x.ttl", ":x a :A . :y a :D .");
    sandbox.write("list", "A\nC\n");
    let status = |options: &str| {
        sandbox.run(&format!("axioms {options} --format json")).exits(0).json()["left_out"].clone()
    };
    assert_eq!(status("x.ttl --ontology top.ttl"), json!({"imports": 1}));
    sandbox.write_owl(
        "top.ttl",
        "<urn:top> a owl:Ontology ; owl:imports <urn:base> . :A rdfs:subClassOf :B .",
    );
    assert_eq!(status("x.ttl --ontology top.ttl --ontology 'data/the base.ofn'"), json!(null));
    let catalog =
        |place| format!("<catalog><group><uri name='urn:base' uri='{place}'/></group></catalog>");
    sandbox.write("catalog-v001.xml", catalog("http://localhost/base.ofn"));
    assert_eq!(status("x.ttl --ontology top.ttl"), json!({"imports": 1}));
    sandbox.write("catalog-v001.xml", catalog("data/the%20base.ofn"));
    assert_eq!(
        sandbox.run("axioms --expert top.ttl --attributes @list").sentences(),
        ["A SubClassOf C"]
    );
    sandbox.run("axioms --expert top.ttl -o 'data/the base.ofn'").exits(2);
}

#[test]
fn large_groups_and_long_paths_are_cheap_or_refused() {
    let sandbox = Sandbox::new();
    let classes = (0..5000).map(|it| format!(":C{it} ")).collect::<String>();
    sandbox.write_owl("o.ofn", &format!("DisjointClasses({classes})"));
    sandbox.write("list", "C1\nC4999\n");
    assert_eq!(
        sandbox.run("axioms --expert o.ofn --attributes @list").sentences(),
        ["C1 and C4999 SubClassOf Nothing"]
    );
    assert!(sandbox.run("info o.ofn").exits(0).out.contains("5,000"));
    let path =
        |length| (0..length).map(|it| format!(":i{it} :r :i{} .", it + 1)).collect::<String>();
    sandbox.write_owl("o.ttl", &format!(":r a owl:TransitiveProperty . {}", path(400)));
    assert!(sandbox.run("info o.ttl").exits(0).out.contains("80,200"));
    sandbox.write_owl("o.ttl", &format!(":r a owl:TransitiveProperty . {}", path(6000)));
    sandbox.run("axioms o.ttl").exits(2).says("limit");
    let doubled = (0..50)
        .map(|it| format!("_:b{it} owl:unionOf (_:b{0} _:b{0}) .", it + 1))
        .collect::<String>();
    sandbox.write_owl("o.ttl", &format!(":A rdfs:subClassOf _:b0 . {doubled}"));
    sandbox.run("axioms --expert o.ttl").exits(2).says("limit");
}

#[test]
fn what_has_no_meaning_in_owl_is_counted() {
    let sandbox = Sandbox::new();
    for triples in [
        ":A rdfs:subClassOf [ owl:onProperty :r ; owl:someValuesFrom :B, :C ] .",
        ":A rdfs:subClassOf [ owl:onProperty :r, :s ; owl:someValuesFrom :B ] .",
        "[] a owl:DisjointClasses ; owl:members (:A :B) .",
        ":r a owl:TransitiveObjectProperty .",
        ":kind rdfs:subPropertyOf rdfs:subClassOf .",
    ] {
        sandbox.write_owl("o.ttl", &format!(":A a owl:Class . {triples}"));
        let found = sandbox.run("axioms --expert o.ttl --format json").exits(0).json();
        assert_eq!(
            (&found["left_out"], &found["rules"]),
            (&json!({"other_axioms": 1}), &json!([])),
            "{triples}"
        );
    }
}
