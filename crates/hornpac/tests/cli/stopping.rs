//! Time limits, Ctrl-C and closed pipes. Each run here would take days if it were not stopped.

use hornpac_testkit::generate::pigeonhole;

use crate::sandbox::{Ran, Sandbox};

#[test]
fn a_time_limit_keeps_the_rules_so_far() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    let result = sandbox
        .run("learn hard.cnf --time-limit 0.2 --format json")
        .exits(3)
        .says("stopped early")
        .json();
    assert!(result["status"] == "stopped" && result["guarantee"].is_null());
    assert!(!result["rules"].as_array().unwrap().is_empty());
}

#[test]
fn a_time_limit_ends_a_hard_query() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    let ran = sandbox.pipe("-> false\n1\n", "query hard.cnf --time-limit 0.2");
    assert_eq!(ran.exits(3).out, "stopped: -> false\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_rules_so_far() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    let child = sandbox.command("learn hard.cnf --trace started").spawn().unwrap();
    while !sandbox.path("started").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {0}; sleep 0.01; kill -INT {0}", child.id())])
        .status()
        .unwrap();
    let out = Ran::from(child.wait_with_output().unwrap()).exits(130).out;
    assert!(out.starts_with("# stopped") && out.contains("-> false"), "{out}");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
    drop(reader);
    let ran = Ran::from(sandbox.command("learn data/bike.cnf").stdout(writer).output().unwrap());
    assert_eq!(ran.exits(0).err, "");
}
