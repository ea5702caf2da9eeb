//! Results as a Graphviz drawing, with arrows pointing left, to what is required.

use std::io::{self, Write};

use hornpac_core::{Rule, VarSet};
use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::Document;
use crate::printable;

const CONFLICT: &str = "color=firebrick, style=dashed, arrowhead=none";

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    document.write_notes("//", document.scaling.as_ref().and_then(crate::Scaling::note), out)?;
    writeln!(out, "digraph rules {{\n  rankdir=RL;")?;
    writeln!(out, "  node [shape=box, style=rounded, fontname=\"sans-serif\"];")?;
    let n = document.vocabulary.len();
    let label = |title: Option<&str>, variables: &[usize]| {
        let names = title.into_iter().chain(variables.iter().map(|&v| document.vocabulary.name(v)));
        let escape =
            |name| printable(name).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        // Graphviz limits the length of one string.
        format!("\"{}\"", names.map(escape).join("\\n\" + \""))
    };

    let (facts, rules): (Vec<&Rule>, Vec<&Rule>) =
        document.rules.iter().partition(|rule| rule.literals() < 2);
    if facts.iter().any(|rule| rule.literals() == 0) {
        return writeln!(out, "  unsatisfiable;\n}}");
    }
    let always = facts.iter().flat_map(|rule| rule.heads().flatten()).collect_vec();
    let never = facts.iter().flat_map(|rule| rule.premise()).copied().collect_vec();
    for (title, variables, colour) in
        [("always", &always, "honeydew"), ("never", &never, "mistyrose")]
    {
        if !variables.is_empty() {
            let label = label(Some(&format!("{title}:")), variables);
            writeln!(out, "  {title} [label={label}, style=filled, fillcolor={colour}];")?;
        }
    }

    // The canonical form repeats the facts in every premise.
    let always = VarSet::of(n, always);
    let open =
        |rule: &Rule| rule.premise().iter().copied().filter(|&v| !always.contains(v)).collect_vec();
    let single =
        rules.iter().filter_map(|rule| Some((open(rule).into_iter().exactly_one().ok()?, rule)));
    let edges = single.flat_map(|(from, rule)| rule.heads().flatten().map(move |to| (from, to)));
    let mut node_of = (0..n).collect_vec();
    let mut members = (0..n).map(|variable| vec![variable]).collect_vec();
    for class in kosaraju_scc(&DiGraph::<(), (), usize>::from_edges(edges)) {
        let class = class.iter().map(|node| node.index()).sorted_unstable().collect_vec();
        let first = class[0];
        for &variable in &class {
            node_of[variable] = first;
        }
        members[first] = class;
    }
    let merged = rules.iter().map(|rule| {
        Rule::with_conclusion(open(rule), rule.conclusion().map(<[usize]>::to_vec))
            .rename(|v| node_of[v])
    });
    let merged = merged.unique().collect_vec();
    for node in merged.iter().flat_map(Rule::variables).sorted_unstable().dedup() {
        writeln!(out, "  v{node} [label={}];", label(None, &members[node]))?;
    }
    let lines = merged.iter().enumerate().flat_map(|(place, rule)| edges_of(rule, place));
    lines.unique().try_for_each(|line| writeln!(out, "  {line};"))?;
    writeln!(out, "}}")
}

fn edges_of(rule: &Rule, place: usize) -> Vec<String> {
    let arrows = |from: String| rule.heads().flatten().map(move |to| format!("{from} -> v{to}"));
    let (shape, style) = match (rule.premise(), rule.conclusion()) {
        (_, Some([])) => return Vec::new(),
        ([from], Some(_)) => return arrows(format!("v{from}")).collect(),
        ([a, b], None) => return vec![format!("v{a} -> v{b} [{CONFLICT}, constraint=false]")],
        (_, Some(_)) => ("shape=point, width=0.1", "arrowhead=none"),
        (_, None) => ("shape=plain, label=\"×\", fontcolor=firebrick", CONFLICT),
    };
    let inward = rule.premise().iter().map(|from| format!("v{from} -> j{place} [{style}]"));
    [format!("j{place} [{shape}]")]
        .into_iter()
        .chain(inward)
        .chain(arrows(format!("j{place}")))
        .collect()
}
