//! Tables and files of rules as inputs.

use serde_json::json;

use crate::sandbox::{Sandbox, digraph_oracle};

pub const THEOREMS: [&str; 8] = [
    "strongly connected -> rooted",
    "disconnected -> transitive",
    "rooted -> weakly connected",
    "tournament -> rooted",
    "transitive -> acyclic",
    "strongly connected, acyclic -> tournament",
    "weakly connected, disconnected -> false",
    "tournament, acyclic -> transitive",
];

const PETS: &str = ",fur,barks,purrs\ndog,x,x,\ncat,x,,x\nfish,,,\nfox,x,x,\n";

#[test]
fn every_learner_finds_the_graph_theorems_through_every_oracle() {
    let sandbox = Sandbox::new();
    for oracle in ["data/digraphs.csv", "data/digraphs.cnf", &digraph_oracle()] {
        for method in ["--learner closure", "--learner horn1", "--learner exploration", "--exact"] {
            let ran = sandbox.run(&format!("learn {oracle} {method} -e 0.001"));
            assert_eq!(ran.rules(), THEOREMS, "{oracle} {method}");
        }
    }
    let lost = sandbox.run("diff data/digraphs.cnf data/digraphs-split.csv").exits(1).out;
    assert!(lost.ends_with("\nlost: disconnected -> transitive\n"), "{lost}");
}

#[test]
fn rules_carry_their_support_and_a_no_names_its_row() {
    let sandbox = Sandbox::new();
    sandbox.write("pets.csv", PETS);
    let rules = &sandbox.run("learn pets.csv --format json").json()["rules"];
    assert_eq!(rules[0], json!({"premise": ["barks"], "conclusion": ["fur"], "support": 2}));
    let frequent = sandbox.run("learn pets.csv --min-support 0.5 --format csv").out;
    assert_eq!(frequent, "premise,conclusion,support\nbarks,fur,2\n");
    assert!(sandbox.run("query pets.csv 'fur -> barks'").exits(1).out.contains("cat (line 3)"));
    sandbox.run("query pets.csv --negated 'fur, not barks -> purrs'").exits(0);
    sandbox.write("guess.rules", "fur -> purrs\n");
    assert!(sandbox.run("check pets.csv guess.rules").exits(1).out.contains("dog (line 2)"));
    sandbox.run("sweep pets.csv --distribution frequent --seeds 2 -o runs.csv").exits(0);
    assert_eq!(sandbox.read("runs.csv").lines().count(), 3);
    sandbox.run("learn data/bike.cnf --distribution frequent").exits(2).says("table");
}

#[test]
fn saved_rules_are_an_input_in_every_format() {
    let sandbox = Sandbox::new();
    for file in ["r.txt", "r.json", "r.csv", "r.cnf"] {
        sandbox
            .run(&format!("learn data/digraphs.csv --exact --form canonical -o {file}"))
            .exits(0);
        sandbox.run(&format!("diff data/digraphs.csv {file}")).exits(0);
    }
    sandbox.write("long.rules", "a -> b\nb -> c\na, b -> c\n");
    assert_eq!(sandbox.run("learn long.rules --exact").rules(), ["a -> b", "b -> c"]);
}

#[test]
fn associations_have_their_measures_and_top_keeps_the_best() {
    let sandbox = Sandbox::new();
    sandbox.write("pets.csv", PETS);
    let command = "associations pets.csv --min-support 0.5 --min-confidence 0.6";
    assert_eq!(sandbox.run(command).rules(), ["barks -> fur", "-> fur", "fur -> barks"]);
    let best = sandbox.run(&format!("{command} --by support --top 1 --format json")).json();
    let expected = json!({"premise": [], "conclusion": ["fur"], "support": 3, "confidence": 0.75, "lift": 1.0});
    assert_eq!(best["rules"], json!([expected]));
    sandbox.run("associations data/bike.cnf").exits(2).says("table");
}
