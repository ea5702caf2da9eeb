//! Feature models as the input of other commands, and choosing a part of one.

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn patterns_and_subtrees_choose_the_vocabulary() {
    let sandbox = Sandbox::new();
    let names = |options: &str| {
        let found =
            sandbox.run(&format!("learn data/scooter.uvl --format json {options}")).exits(0).json();
        found["variables"].to_string().replace('"', "")
    };
    assert_eq!(names("--project 'Dr*,Belt'"), "[Drive,Belt,Drum]");
    assert_eq!(
        names("--subtree Display --project Belt --exclude 'Nav*'"),
        "[Belt,Display,Speedometer]"
    );
    sandbox.run("learn data/scooter.uvl --project 'Z*'").exits(2).says("no variable matches `Z*`");
    sandbox.run("learn data/scooter.uvl --subtree Dsplay").exits(2).says("did you mean `Display`");
    sandbox.run("learn data/bike.cnf --subtree belt").exits(2).says("needs a feature model");
    let about = sandbox.run("learn data/bike.cnf --exact --about 'b?lt' --about 'cit*'").rules();
    assert_eq!(about, ["city -> rack", "belt -> hub_gears", "city, touring -> false"]);
}

#[test]
fn named_keeps_the_variables_with_names_unless_it_is_one() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", "c 1 a\nc 2 b\np cnf 3 2\n-1 3 0\n-3 2 0\n");
    sandbox.run("learn f.cnf").exits(0).says("--project named");
    assert_eq!(sandbox.run("learn f.cnf --project named").rules(), ["a -> b"]);
    sandbox.write("g.cnf", "c 1 a*\nc 2 named\nc 3 ab\np cnf 3 3\n1 0 2 0 3 0\n");
    assert_eq!(sandbox.run("learn g.cnf --project named").rules(), ["-> named"]);
    assert_eq!(sandbox.run("learn g.cnf --project 'a*'").rules(), ["-> a*"]);
}

#[test]
fn rules_as_constraints_change_no_product() {
    let sandbox = Sandbox::new();
    let model =
        sandbox.read("data/scooter.uvl").replace("Belt", "\"2 belts\"").replace("Disc", "Type");
    sandbox.write("m.uvl", &model);
    for options in ["", "--negated"] {
        let constraints =
            sandbox.run(&format!("learn m.uvl --exact --format uvl {options}")).exits(0).out;
        assert!(
            constraints.contains("\"2 belts\"") && constraints.contains("\"Type\""),
            "{constraints}"
        );
        sandbox.write("more.uvl", model.clone() + &constraints);
        assert!(sandbox.run("diff m.uvl more.uvl --products").exits(0).out.contains("refactoring"));
    }
}

#[test]
fn groups_read_back_as_the_same_rules() {
    let sandbox = Sandbox::new();
    sandbox.run("learn data/scooter.uvl --exact --groups -o short.rules").exits(0);
    assert!(sandbox.read("short.rules").contains("\nall or none of Display, Speedometer\n"));
    assert!(sandbox.run("check data/scooter.uvl short.rules").exits(0).out.contains("recall: 1 "));
}

#[test]
fn plain_dimacs_has_one_word_names_and_no_other_comment() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", "c 1 a b\nc 2 a_b\np cnf 3 1\n-1 2 0\n");
    let out = sandbox.run("learn f.cnf --format plain-dimacs").exits(0).out;
    assert_eq!(out, "c 1 a_b@1\nc 2 a_b@2\nc 3 3\np cnf 3 1\n-1 2 0\n");
}

#[test]
fn hidden_variables_stay_out_of_rules_and_in_compiled_clauses() {
    let sandbox = Sandbox::new();
    let members: String = (0..14).map(|it| format!("\t\t\tf{it}\n")).collect();
    sandbox.write("m.uvl", format!("features\n\t\"16\"\n\t\t[6..7]\n{members}"));
    assert!(!sandbox.run("info m.uvl").out.contains("(0 hidden)"));
    for project in ["all", "'*'"] {
        assert!(
            sandbox
                .run(&format!("info m.uvl --project {project}"))
                .out
                .contains("vocabulary: 15\n")
        );
    }
    sandbox.run("compile m.uvl -e 0.3 -o c.cnf").exits(0);
    sandbox.run("diff m.uvl c.cnf --products").exits(0);
    sandbox.run("check m.uvl c.cnf --negated --eval-samples 50").exits(0);
    let reason = sandbox.run("query m.uvl 'f0, f1, f2, f3, f4, f5, f6 -> not f7'").exits(0).out;
    assert!(
        reason.ends_with("16 allows at most 7 of f0, f1, f2 and 11 more, line 3; so not f7\n"),
        "{reason}"
    );
}

#[test]
fn imports_are_inputs_and_stay_below_the_folder() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("m/parts")).unwrap();
    let importing = |path: &str| {
        format!("imports\n\t{path} as p\nfeatures\n\tCar\n\t\toptional\n\t\t\tp.Radio\n")
    };
    let radio = "features\n\tRadio\n\t\tmandatory\n\t\t\tAntenna\n";
    sandbox.write("m/car.uvl", importing("parts.radio"));
    sandbox.write("m/parts/radio.uvl", radio);
    let out = sandbox.run("query m/car.uvl 'p.Radio -> p.Antenna'").exits(0).out;
    assert!(
        out.contains("p.Antenna is mandatory under p.Radio, line 4 of parts/radio.uvl"),
        "{out}"
    );
    sandbox.run("learn m/car.uvl -o m/parts/radio.uvl").exits(2);
    assert_eq!(sandbox.read("m/parts/radio.uvl"), radio);

    sandbox.write("radio.uvl", radio);
    sandbox.write("m/parts/loop.uvl", importing("loop"));
    for (path, cause) in [
        ("\"..\".radio", "car.uvl:2: cannot import `../radio.uvl`: it is outside"),
        ("\"../radio\"", "outside the model's folder"),
        ("parts.loop", "loop.uvl:2: the imports form a cycle"),
        ("nothing", "car.uvl:2: cannot import"),
    ] {
        sandbox.write("m/car.uvl", importing(path));
        sandbox.run("info m/car.uvl").exits(2).says(cause);
    }
}

#[test]
fn a_model_can_be_the_background() {
    let sandbox = Sandbox::new();
    sandbox.write("m.uvl", "features\n\tc\n\t\toptional\n\t\t\ta\n");
    assert_eq!(sandbox.run("learn data/cases.cnf --exact --background m.uvl").rules(), [""; 0]);
}
