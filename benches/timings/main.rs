//! Times the `hornpac` binary as a whole process, and prints Markdown tables.

mod exploration;
mod process;
mod targets;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, Parser};
use hornpac_testkit::generate::{Formula, clauses, product_family, rng};
use itertools::Itertools;
use process::time;
use rand::Rng;

/// With these, the time shows how the learner grows and not how choices are drawn.
const UNIFORM_AND_SCALES: [&str; 2] = ["--distribution", "uniform+scales"];

const TIME_LIMIT: u32 = 60;

#[derive(Parser)]
enum Benchmark {
    /// `learn` on files, or on all files of folders
    Files(Files),
    /// `learn` on large public formulas, against the speeds that they must keep
    Targets(targets::Targets),
    /// A sweep of 240 runs on formulas of 12 to 18 variables, errors included
    Sweep,
    /// `learn` on product families of growing size
    Growth,
    /// `learn` on longer and longer chains of implications, and on larger groups of alternatives
    Shapes,
    /// `learn --exact` on a long ordinal scale, a wide table and a nearly full one
    Tables,
    /// An exploration with more and more answers
    Exploration,
    /// `learn` on random tables with more and more rows
    Rows,
    /// One thread against two, on a run that is mostly sampling
    Threads,
}

#[derive(Args)]
struct Files {
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A shell command to compare with, in which "$1" is the file
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// The command to time in place of `learn`, such as `compile`
    #[arg(long, default_value = "learn")]
    command: String,
    /// Seconds after which a run is stopped
    #[arg(long, default_value_t = TIME_LIMIT)]
    time_limit: u32,
    /// Options for the command
    #[arg(last = true)]
    options: Vec<String>,
}

fn main() -> Result<()> {
    let benchmark = Benchmark::parse();
    let built =
        Command::new(env!("CARGO")).args(["build", "--release", "-p", "hornpac"]).status()?;
    ensure!(built.success(), "cannot build hornpac");
    let folder = tempfile::tempdir()?;
    match benchmark {
        Benchmark::Files(files) => files.run(),
        Benchmark::Targets(targets) => targets.run(),
        Benchmark::Sweep => sweep(folder.path()),
        Benchmark::Growth => growth(folder.path()),
        Benchmark::Shapes => shapes(folder.path()),
        Benchmark::Tables => tables(folder.path()),
        Benchmark::Exploration => exploration::run(),
        Benchmark::Rows => rows(folder.path()),
        Benchmark::Threads => threads(folder.path()),
    }
}

fn binary() -> Result<PathBuf> {
    let name = format!("../release/hornpac{}", std::env::consts::EXE_SUFFIX);
    Ok(std::env::current_exe()?.with_file_name(name))
}

fn hornpac(name: &str, file: &Path, time_limit: u32) -> Result<Command> {
    let mut command = Command::new(binary()?);
    command.args([name, "--quiet", "--time-limit", &time_limit.to_string()]).arg(file);
    Ok(command)
}

fn learn(file: &Path) -> Result<Command> {
    hornpac("learn", file, TIME_LIMIT)
}

fn save(folder: &Path, name: &str, text: String) -> Result<PathBuf> {
    fs::write(folder.join(name), text)?;
    Ok(folder.join(name))
}

impl Files {
    fn run(self) -> Result<()> {
        let mut files = Vec::new();
        for path in &self.paths {
            match path.read_dir() {
                Ok(entries) => files.extend(entries.flatten().map(|entry| entry.path()).sorted()),
                Err(_) => files.push(path.clone()),
            }
        }
        let (more, rule) =
            if self.against.is_some() { (" other, s | ratio |", "---|---|") } else { ("", "") };
        println!("| file | s | MB |{more}\n|---|---|---|{rule}");
        let mut ratios = Vec::new();
        for file in files {
            let own = time(hornpac(&self.command, &file, self.time_limit)?.args(&self.options))?;
            let mut line =
                format!("| {} | {own} |", file.file_name().unwrap_or_default().display());
            if let Some(other) = &self.against {
                let other = time(Command::new("sh").args(["-c", other, "sh"]).arg(&file))?.seconds;
                line += &format!(" {other:.3} | {:.1} |", other / own.seconds);
                ratios.push((other / own.seconds).ln());
            }
            println!("{line}");
        }
        if !ratios.is_empty() {
            let mean = (ratios.iter().sum::<f64>() / ratios.len() as f64).exp();
            println!("\ngeometric mean of the ratios: {mean:.1}");
        }
        Ok(())
    }
}

fn sweep(folder: &Path) -> Result<()> {
    for n in [12, 15, 18] {
        let formula = Formula::new(n, clauses(&mut rng(1), n, 2 * n, &[2, 3, 3, 3]));
        save(folder, &format!("{n}.cnf"), formula.dimacs())?;
    }
    let grid = "-e 0.2,0.1,0.05,0.01 -d 0.1,0.01 --learner closure,horn1 --seeds 5";
    let script = format!("rm -f runs.csv; \"$1\" sweep --quiet *.cnf {grid} -o runs.csv");
    let timing =
        time(Command::new("sh").current_dir(folder).args(["-c", &script, "sh"]).arg(binary()?))?;
    let runs = fs::read_to_string(folder.join("runs.csv"))?.lines().count() - 1;
    println!("| runs | s | MB |\n|---|---|---|\n| {runs} | {timing} |");
    Ok(())
}

fn growth(folder: &Path) -> Result<()> {
    println!("| variables | rules | s | MB |\n|---|---|---|---|");
    let mut seconds = Vec::new();
    for n in [1_000, 3_000, 10_000] {
        let (file, out) =
            (save(folder, "f.cnf", product_family(n, 1).dimacs())?, folder.join("r.csv"));
        let timing = time(learn(&file)?.args(UNIFORM_AND_SCALES).arg("-o").arg(&out))?;
        println!("| {n} | {} | {timing} |", fs::read_to_string(out)?.lines().count() - 1);
        seconds.push(timing.seconds);
    }
    println!(
        "\nten times the variables take {:.0} times as long, of 40 allowed",
        seconds[2] / seconds[0]
    );
    Ok(())
}

fn shapes(folder: &Path) -> Result<()> {
    println!("| shape | variables | s | MB |\n|---|---|---|---|");
    let chain = |n: i32| ("chain", n, (1..n).map(|v| vec![-v, v + 1]).collect());
    let group =
        |n: i32| ("group", n, (1..=n).tuple_combinations().map(|(a, b)| vec![-a, -b]).collect());
    let chains = [25_000, 100_000].into_iter().map(chain);
    for (shape, n, clauses) in chains.chain([1_000, 2_500, 5_000].into_iter().map(group)) {
        let file = save(folder, "f.cnf", Formula::new(n as usize, clauses).dimacs())?;
        println!("| {shape} | {n} | {} |", time(learn(&file)?.args(UNIFORM_AND_SCALES))?);
    }
    Ok(())
}

fn tables(folder: &Path) -> Result<()> {
    println!("| table | s | MB |\n|---|---|---|");
    let file = save(folder, "t.csv", format!("size\n{}", (0..400).join("\n")))?;
    let timing =
        time(learn(&file)?.args(["--exact", "--header", "yes", "--scale", "size=ordinal"]))?;
    println!("| one ordinal column of 400 values | {timing} |");
    let mut rng = rng(1);
    for (rows, columns, percent) in [(6, 1_000, 50), (24, 70, 93)] {
        let mut row = |_| (0..columns).map(|_| u8::from(rng.random_ratio(percent, 100))).join(",");
        let header = (0..columns).map(|column| format!("c{column}")).join(",");
        let file =
            save(folder, "t.csv", format!("{header}\n{}", (0..rows).map(&mut row).join("\n")))?;
        let timing = time(learn(&file)?.arg("--exact"))?;
        println!("| {rows} rows of {columns} random bits, {percent}% of them set | {timing} |");
    }
    Ok(())
}

fn rows(folder: &Path) -> Result<()> {
    println!("| rows | `--exact`, s | MB | `frequent`, s | MB |\n|---|---|---|---|---|");
    let mut rng = rng(1);
    // Eight columns of four values each. The last two depend on the first two.
    let mut row = |_| {
        let free = [(); 6].map(|()| rng.random_range(0..4));
        let cells = free.into_iter().chain([free[0].min(free[1]), (free[0] + free[1]) % 4]);
        cells.map(|value| format!("v{value}")).join(",")
    };
    for rows in [10_000, 100_000, 1_000_000] {
        let file = save(
            folder,
            "t.csv",
            format!("a,b,c,d,e,f,g,h\n{}", (0..rows).map(&mut row).join("\n")),
        )?;
        let exact = time(learn(&file)?.arg("--exact"))?;
        let sampled = time(learn(&file)?.args(["--distribution", "frequent", "-e", "0.01"]))?;
        println!("| {rows} | {exact} | {sampled} |");
    }
    Ok(())
}

fn threads(folder: &Path) -> Result<()> {
    let formula = Formula::new(20, clauses(&mut rng(1), 20, 20, &[3]));
    let file = save(folder, "f.cnf", formula.dimacs())?;
    let on = |threads| time(learn(&file)?.args(["-e", "0.00001", "--threads", threads]));
    let (one, two) = (on("1")?.seconds, on("2")?.seconds);
    println!(
        "| one thread, s | two, s | ratio |\n|---|---|---|\n| {one:.3} | {two:.3} | {:.2} |",
        one / two
    );
    Ok(())
}
