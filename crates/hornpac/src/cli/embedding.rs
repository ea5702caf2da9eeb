//! The commands for a front end that has keywords instead of a command line.

use std::path::PathBuf;

use clap::{ArgAction, FromArgMatches};
use hornpac_tasks::{Ending, Error, ExploreOptions, ReadOptions, Result};

use super::Host;
use super::commands::{Cli, Command, parser};

fn parse(arguments: &[String]) -> Result<Command> {
    let words = ["hornpac"].into_iter().chain(arguments.iter().map(String::as_str));
    let cli = parser().try_get_matches_from(words).and_then(|found| Cli::from_arg_matches(&found));
    cli.map(|cli| cli.command).map_err(|error| {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        Error::Invalid(cause.split_whitespace().collect::<Vec<_>>().join(" "))
    })
}

/// Runs the command that `arguments` start with.
pub fn run(arguments: &[String], host: &dyn Host) -> Result<Ending> {
    parse(arguments)?.run(host)
}

/// The journal and the options, if `arguments` are those of `explore`.
pub fn exploration(arguments: &[String]) -> Result<(PathBuf, ExploreOptions)> {
    match parse(arguments)? {
        Command::Explore(explore) => Ok((explore.journal, explore.options)),
        _ => Err(Error::Invalid("expected the command `explore`".into())),
    }
}

/// The input and how to read it, if `arguments` are those of `query`.
pub fn queried(arguments: &[String]) -> Result<(PathBuf, ReadOptions)> {
    match parse(arguments)? {
        Command::Query(query) => Ok((query.input, query.reading)),
        _ => Err(Error::Invalid("expected the command `query`".into())),
    }
}

/// An option of a command: its name, what its value is called if it has one, whether it can be
/// repeated, and its help unless the command does not list it.
pub type Flag = (String, Option<String>, bool, Option<String>);

/// Each command with its options.
pub fn flags() -> Vec<(String, Vec<Flag>)> {
    let command = |command: &clap::Command| {
        (command.get_name().into(), command.get_arguments().filter_map(flag).collect())
    };
    parser().get_subcommands().map(command).collect()
}

fn flag(option: &clap::Arg) -> Option<Flag> {
    let name = option.get_value_names().and_then(<[_]>::first).map(ToString::to_string);
    let value = option.get_action().takes_values().then(|| name.unwrap_or_default());
    let repeats = matches!(option.get_action(), ArgAction::Append);
    let help = option.get_help().filter(|_| !option.is_hide_set()).map(ToString::to_string);
    Some((option.get_long()?.into(), value, repeats, help))
}
