//! What a page shows is what was found.

use itertools::Itertools;

use crate::sandbox::Sandbox;

/// For each ε, the errors of nine runs.
const CELLS: [(&str, [f64; 9]); 4] = [
    ("0.05", [0.0; 9]),
    ("0.1", [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0036]),
    ("0.2", [1e-7, 1e-7, 1e-7, 1e-7, 2e-7, 2e-7, 3e-7, 4e-7, 5e-7]),
    ("0.4", [0.02; 9]),
];

/// Reports on a sweep whose errors are those of `cells`.
fn report(sandbox: &Sandbox, cells: &[(&str, [f64; 9])]) -> String {
    let epsilons = cells.iter().map(|(epsilon, _)| epsilon).join(",");
    sandbox.run(&format!("sweep data/cases.cnf -e {epsilons} --seeds 9 -o runs.csv")).exits(0);
    let runs = sandbox.read("runs.csv");
    let mut rows =
        runs.lines().map(|line| line.split(',').map(str::to_owned).collect_vec()).collect_vec();
    let column = |name| rows[0].iter().position(|cell| cell == name).unwrap();
    let [epsilon, seed, error, low, high] =
        ["epsilon", "seed", "error", "error_low", "error_high"].map(column);
    for row in &mut rows[1..] {
        let (_, errors) = cells.iter().find(|(own, _)| *own == row[epsilon]).unwrap();
        let value = errors[row[seed].parse::<usize>().unwrap()];
        for column in [error, low, high] {
            row[column] = value.to_string();
        }
    }
    sandbox.write("runs.csv", rows.iter().map(|row| row.join(",") + "\n").join(""));
    sandbox.run("report runs.csv --svg plots").exits(0).out
}

fn number(element: &str, attribute: &str) -> f64 {
    element
        .split(&format!(" {attribute}=\""))
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

/// The means of the error plot from left to right, read off its axis as a reader would.
fn plotted_means(svg: &str) -> Vec<f64> {
    let labels = svg.split("<text").filter(|text| text.contains("text-anchor=\"end\""));
    let tick = |text: &str| {
        let value = text.lines().nth(1).unwrap().trim_start_matches('≤').parse::<f64>().unwrap();
        (number(text, "y"), value)
    };
    let ticks = labels.map(tick).collect_vec();
    let ((zero, _), (low, least), (high, most)) = (ticks[0], ticks[1], ticks[ticks.len() - 1]);
    let means =
        svg.lines().filter(|line| line.starts_with("<circle") && line.contains("opacity=\"1\""));
    let value = |y: f64| {
        if y == zero { 0.0 } else { least * (most / least).powf((low - y) / (low - high)) }
    };
    means.map(|circle| value(number(circle, "cy"))).collect()
}

fn tabled_means(page: &str) -> Vec<f64> {
    let table = page.split("<table>").nth(1).unwrap().split("</table>").next().unwrap();
    let column = table.split("<th>").position(|cell| cell.starts_with("error<")).unwrap();
    let mean = |row: &str| {
        row.split("<td>").nth(column).unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    table.split("<tr>").skip(2).map(mean).collect()
}

#[test]
fn each_plotted_mean_is_that_of_the_table() {
    for cells in [&CELLS[..], &CELLS[..2], &[CELLS[1], CELLS[3]]] {
        let sandbox = Sandbox::new();
        let tabled = tabled_means(&report(&sandbox, cells));
        let plotted = plotted_means(&sandbox.read("plots/error.svg"));
        for ((plotted, tabled), (_, errors)) in plotted.into_iter().zip_eq(tabled).zip_eq(cells) {
            assert!((tabled - errors.iter().sum::<f64>() / 9.0).abs() <= 0.005 * tabled);
            // One pixel is up to 7% on the longest of these axes.
            assert!((plotted - tabled).abs() <= 0.1 * tabled, "{plotted} for {tabled}");
        }
    }
}

#[test]
fn equal_runs_show_their_number() {
    let sandbox = Sandbox::new();
    report(&sandbox, &[CELLS[1], CELLS[3]]);
    let svg = sandbox.read("plots/error.svg");
    assert_eq!(svg.lines().filter(|line| line.starts_with('×')).collect_vec(), ["×8", "×9"]);
}

#[test]
fn every_format_of_an_analysis_says_what_was_left_out() {
    let sandbox = Sandbox::new();
    let analyze = |format| {
        sandbox.run(&format!("analyze data/scooter.uvl --exclude Trailer --format {format}"))
    };
    assert!(analyze("text").out.contains("left out, and not examined (1): Trailer"));
    let found = analyze("json").json();
    assert!(found["left_out"]["features"] == 1 && found["unexamined"][0] == "Trailer");
    let page = analyze("html").out;
    assert!(
        page.contains("leaves out 1 feature")
            && page.contains("Trailer</span><span class=\"mark left-out\">")
    );
}
