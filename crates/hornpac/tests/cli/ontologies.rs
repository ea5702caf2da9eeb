//! `axioms` and `explore --ontology`.

use serde_json::json;

use crate::sandbox::Sandbox;

const EXPERT: &str = "axioms --expert data/pond-expert.ofn --attributes @data/pond.attributes";

#[test]
fn completion_leaves_nothing_to_add() {
    let sandbox = Sandbox::new();
    for file in ["all.ofn", "all.ttl"] {
        sandbox.run(&format!("{EXPERT} -o {file}")).exits(0).says("Found 3 axioms").says("queries");
        sandbox.run(&format!("{EXPERT} --ontology {file}")).exits(0).says("Found 0 axioms");
    }
    sandbox.run("sweep data/pond-expert.ofn --attributes @data/pond.attributes --ontology data/pond.ttl --seeds 2 -o runs.csv").exits(0);
    assert_eq!(sandbox.read("runs.csv").matches("pond-expert.ofn").count(), 2);
}

#[test]
fn what_cannot_be_used_is_named() {
    let sandbox = Sandbox::new();
    let pond = sandbox.read("data/pond.ttl");
    sandbox.write("clash.ttl", format!("{pond}:pike a :Plant .\n"));
    sandbox.run("axioms clash.ttl").exits(2).says("inconsistent").says("pike");
    sandbox.write(
        "more.ttl",
        format!("{pond}<urn:o> owl:imports <urn:other> .\n:eats a owl:IrreflexiveProperty .\n"),
    );
    for command in ["more.ttl", "data/pond.ttl --ontology more.ttl", "more.ttl --ontology more.ttl"]
    {
        let ran = sandbox
            .run(&format!("axioms {command} --format json"))
            .exits(0)
            .says("urn:other is not followed");
        assert_eq!(ran.json()["left_out"], json!({"imports": 1, "irreflexive_properties": 1}));
    }
    sandbox.write("xml.owl", "<?xml version=\"1.0\"?>\n<Ontology></Ontology>\n");
    sandbox.run("axioms --expert xml.owl").exits(2).says("OWL/XML");
    sandbox.write("list", "Animal\neats only Plant\n");
    sandbox
        .run("axioms data/pond.ttl --attributes @list")
        .exits(2)
        .says("list:2:")
        .says("outside EL");
    sandbox.write("open.ofn", "Ontology(\nSubClassOf(<urn:a> <urn:b>\n");
    sandbox.run("axioms --expert open.ofn").exits(2).says("open.ofn:2:");
    sandbox.write("wide.tsv", (0..40).map(|it| format!("a\tr{it}\tb\n")).collect::<String>());
    sandbox.run("axioms wide.tsv --depth 2").exits(2).says("1,640 attributes").says("--depth");
}

#[test]
fn a_person_is_asked_only_what_is_open_and_cannot_contradict_the_ontology() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "Fish\nAnimal\n");
    let explore = "explore j.jsonl --ontology data/pond.ttl --attributes @list --format json";
    let ran =
        sandbox.pipe("n tadpole: Animal, not Fish\n", explore).exits(0).says("Animal -> Fish");
    assert_eq!(
        ran.json()["individuals"],
        json!([{"iri": "urn:example:pond#tadpole", "is": ["Animal"], "is_not": ["Fish"]}])
    );
    assert_eq!(sandbox.run(explore).exits(0).json()["rules"], json!([]));
    let found = sandbox.pipe("y\n", &format!("{explore} --undo")).exits(0).json();
    assert_eq!(
        found["rules"],
        json!([{"premise": ["Animal"], "conclusion": ["Fish"], "support": null}])
    );
    sandbox
        .pipe(
            "n algae: Animal, not Fish\n",
            &format!("{explore} --take-back 'Animal SubClassOf Fish'"),
        )
        .says("algae cannot all be true");
    sandbox.run("explore j.jsonl").exits(2).says("--ontology");
}
