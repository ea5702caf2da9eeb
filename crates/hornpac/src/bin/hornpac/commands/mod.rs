//! One module for each command.

mod info;
mod learn;

use anyhow::Result;
use clap::{CommandFactory, Subcommand};

use crate::output::Output;
use crate::{Cli, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Find the rules that hold in a formula
    Learn(Box<learn::Learn>),
    /// Show how an input is read
    Info(info::Info),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Learn(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "hornpac", &mut script);
                Output::Stdout.write(|out| out.write_all(&script)).map(|()| Exit::Done)
            }
        }
    }
}
