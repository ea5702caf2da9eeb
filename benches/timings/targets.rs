//! The speeds that large public formulas must keep, beside those of an earlier build.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;

use crate::binary;
use crate::process::time;

const DEFAULTS: &str = "--project all";
const PAIRS: &str = "--project all --max-literals 2";
/// The ratios are to be at least this, as a geometric mean for the defaults.
const RATIO: f64 = 3.0;
const TIME_LIMIT: &str = "300";

/// A file of the corpus, the options, and the seconds that it may take. Without those, it is compared.
const TARGETS: [(&str, &str, Option<u32>); 12] = [
    ("cnf/fm-buildroot.dimacs", DEFAULTS, None),
    ("large/freebsd-8.dimacs.xz", DEFAULTS, None),
    ("cnf/fm-financialservices01.dimacs", DEFAULTS, None),
    ("cnf/fm-automotive01.dimacs", DEFAULTS, None),
    ("cnf/satlib-logistics.a.cnf", DEFAULTS, Some(10)),
    ("large/freetz.dimacs.xz", DEFAULTS, Some(30)),
    ("large/linux-2013.dimacs.xz", DEFAULTS, Some(30)),
    ("large/linux-2018.dimacs.xz", DEFAULTS, Some(60)),
    ("cnf/fm-financialservices01.dimacs", PAIRS, None),
    ("large/freetz.dimacs.xz", PAIRS, Some(3)),
    ("large/linux-2013.dimacs.xz", PAIRS, Some(10)),
    ("large/linux-2018.dimacs.xz", "--project named --max-literals 2", Some(40)),
];

#[derive(Args)]
pub struct Targets {
    /// The folder of public inputs
    corpus: PathBuf,
    /// The command of version 0.2.0
    earlier: PathBuf,
}

impl Targets {
    pub fn run(&self) -> Result<()> {
        println!("| file | options | s | MB | target |\n|---|---|---|---|---|");
        let mut ratios = Vec::new();
        for (file, options, seconds) in TARGETS {
            let learn = |binary: &Path| {
                let mut command = Command::new(binary);
                command.args(["learn", "--quiet", "--time-limit", TIME_LIMIT]);
                time(command.arg(self.corpus.join(file)).args(options.split(' '))).context(file)
            };
            let own = learn(&binary()?)?;
            let target = match seconds {
                Some(seconds) => format!("{seconds} s, {}", verdict(own.seconds <= seconds.into())),
                None => {
                    let ratio = learn(&self.earlier)?.seconds / own.seconds;
                    if options == DEFAULTS {
                        ratios.push(ratio.ln());
                        format!("{ratio:.1} times as fast")
                    } else {
                        against_ratio(ratio)
                    }
                }
            };
            println!("| {file} | `{options}` | {own} | {target} |");
        }
        let mean = (ratios.iter().sum::<f64>() / ratios.len() as f64).exp();
        println!("\ngeometric mean for the defaults: {}", against_ratio(mean));
        Ok(())
    }
}

fn against_ratio(ratio: f64) -> String {
    format!("{ratio:.1} times as fast of {RATIO}, {}", verdict(ratio >= RATIO))
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "missed" }
}
