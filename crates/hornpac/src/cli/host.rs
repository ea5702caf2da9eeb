//! Who runs a command: the console, or a program that wants the result as a value.

use std::time::Duration;

use clap::{ArgAction, CommandFactory, Parser};

use super::commands::Cli;
use crate::tasks::{Context, Ending, Error, Findings, Result, Terminal};

/// What a command needs from its surroundings.
pub trait Host {
    /// A context whose signal also fires after `limit`.
    fn context(&self, limit: Option<Duration>) -> Context;

    /// Whether a result that has no file goes to standard output.
    fn prints(&self) -> bool;

    /// Gets a result, after it has been written.
    fn take(&self, findings: Box<dyn Findings + Send + Sync>);

    /// Where a person answers.
    fn terminal(&self) -> Box<dyn Terminal>;
}

/// Runs the command that `arguments` start with.
pub fn run(arguments: &[String], host: &dyn Host) -> Result<Ending> {
    let refuse = |error: clap::Error| {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        Error::Invalid(cause.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    Cli::try_parse_from(["hornpac"].into_iter().chain(arguments.iter().map(String::as_str)))
        .map_err(refuse)?
        .command
        .run(host)
}

/// An option of a command: its name, what its value is called if it has one, whether it can be
/// repeated, and its help.
pub type Flag = (String, Option<String>, bool, String);

/// Each command with its options.
pub fn flags() -> Vec<(String, Vec<Flag>)> {
    let flag = |argument: &clap::Arg| {
        let name = argument.get_value_names().and_then(<[_]>::first).map(ToString::to_string);
        let value = argument.get_action().takes_values().then(|| name.unwrap_or_default());
        let repeats = matches!(argument.get_action(), ArgAction::Append);
        Some((
            argument.get_long()?.into(),
            value,
            repeats,
            argument.get_help().map(ToString::to_string).unwrap_or_default(),
        ))
    };
    let command = |command: &clap::Command| {
        (command.get_name().into(), command.get_arguments().filter_map(flag).collect())
    };
    Cli::command().get_subcommands().map(command).collect()
}
