//! What can be typed. The doc comments are the help text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use sharetree::link::PUBLIC_ADDRESS;
use sharetree::{Settings, scheduler};

/// Explains a cluster scheduler's shares
#[derive(Parser)]
#[command(version, after_help = "Try: sshare -alP | sharetree explain - $USER")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the tree with its values
    Show(Show),
    /// Say why NAME has its values, or why one of two is ahead
    Explain(Explain),
    /// Print the findings, and exit with 1 if the scheduler would refuse the tree
    Check(Source),
    /// Print a link that opens the tree in the page
    Link(Link),
    /// Print the picture of a step as SVG
    Svg(Svg),
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub source: Source,
    /// Print one object with every value and finding
    #[arg(long, group = "format")]
    pub json: bool,
    /// Print the table for a spreadsheet
    #[arg(long, group = "format")]
    pub csv: bool,
    /// Print the table for a ticket or a wiki
    #[arg(long, group = "format")]
    pub markdown: bool,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub subject: Subject,
    /// Answer only this question. Each heading ends in its key
    #[arg(long, value_name = "KEY")]
    pub topic: Option<String>,
}

#[derive(Args)]
pub struct Link {
    #[command(flatten)]
    pub subject: Subject,
    /// Keep only the rows that the answer about NAME and OTHER needs, for a short link
    #[arg(long)]
    pub answer: bool,
    /// Replace every name, and change no value
    #[arg(long)]
    pub anonymous: bool,
    /// Print a file to send in place of a link
    #[arg(long, conflicts_with = "base")]
    pub file: bool,
}

#[derive(Args)]
pub struct Svg {
    #[command(flatten)]
    pub source: Source,
    /// Whom to select
    pub name: Option<String>,
    /// Whom to compare with
    pub other: Option<String>,
    /// first, last or a number from 1. Without it, a link's step or else the last
    #[arg(long)]
    pub step: Option<String>,
    /// The width to fill. A tree that cannot fit is drawn wider
    #[arg(long, value_name = "PIXELS")]
    pub width: Option<u16>,
    /// Draw light on dark
    #[arg(long)]
    pub dark: bool,
}

/// A tree, and whom to look at in it.
#[derive(Args)]
pub struct Subject {
    #[command(flatten)]
    pub source: Source,
    /// A name, a path or a path's end, as in ada, physics/ada or ada@gpu
    pub name: Option<String>,
    /// Whom to compare with
    pub other: Option<String>,
    /// Change an assumption that an answer lists
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    pub set: Vec<(String, String)>,
    /// The web address of the page that links lead to
    #[arg(long, value_name = "URL")]
    base: Option<String>,
}

/// A tree, and what its text leaves out.
#[derive(Args)]
pub struct Source {
    /// A file, - for standard input, or a link
    pub input: PathBuf,
    /// fair-tree, classic or depth-oblivious. For the Fair Scheduler, instantaneous or steady
    #[arg(long, value_name = "NAME", help_heading = "Settings")]
    algorithm: Option<String>,
    /// Slurm's FairShareDampeningFactor
    #[arg(long, value_name = "N", help_heading = "Settings")]
    dampening: Option<String>,
    /// How many user associations the whole cluster has
    #[arg(long, value_name = "N", help_heading = "Settings")]
    users: Option<String>,
    /// With "none", usage that the input lacks counts as 0
    #[arg(long, value_name = "WORD", help_heading = "Settings")]
    usage: Option<String>,
    /// The columns of a table without a header, as in Account,User,RawShares,RawUsage
    #[arg(long, value_name = "LIST", help_heading = "Settings")]
    columns: Option<String>,
    /// The cluster's size, as in memory=102400,vcores=100. For Slurm, which of several to read
    #[arg(long, value_name = "SIZE|NAME", help_heading = "Settings")]
    cluster: Option<String>,
    /// The partition to show, such as a YARN node label
    #[arg(long, value_name = "NAME", help_heading = "Settings")]
    partition: Option<String>,
    /// YARN's smallest container, as in memory=1024,vcores=1
    #[arg(long, value_name = "SIZE", help_heading = "Settings")]
    minimum_allocation: Option<String>,
    /// YARN's largest container, as in memory=8192,vcores=4
    #[arg(long, value_name = "SIZE", help_heading = "Settings")]
    maximum_allocation: Option<String>,
    /// The Fair Scheduler's queues that have an application, as in etl,teams.web, or none
    #[arg(long, value_name = "LIST", help_heading = "Settings")]
    busy: Option<String>,
    /// With "always", the Fair Scheduler creates root.default as it did before Hadoop 3.4
    #[arg(long, value_name = "WORD", help_heading = "Settings")]
    default_queue: Option<String>,
    /// The user whose YuniKorn limits to show
    #[arg(long, value_name = "NAME", help_heading = "Settings")]
    user: Option<String>,
    /// That user's groups, as in dev,ops
    #[arg(long, value_name = "LIST", help_heading = "Settings")]
    groups: Option<String>,
    /// The one YuniKorn resource type to show, as in nvidia.com/gpu
    #[arg(long, value_name = "TYPE", help_heading = "Settings")]
    resource: Option<String>,
}

impl Command {
    pub fn source(&self) -> &Source {
        match self {
            Self::Show(Show { source, .. })
            | Self::Svg(Svg { source, .. })
            | Self::Check(source) => source,
            Self::Explain(Explain { subject, .. }) | Self::Link(Link { subject, .. }) => {
                &subject.source
            }
        }
    }
}

impl Subject {
    pub fn base(&self) -> Option<&str> {
        self.base.as_deref().or(PUBLIC_ADDRESS)
    }
}

impl Source {
    /// The `settings` of `text`, overridden by the flags that were given.
    pub fn over(&self, settings: Settings, text: &str) -> Settings {
        let flags = [
            ("algorithm", &self.algorithm),
            ("dampening", &self.dampening),
            ("users", &self.users),
            ("usage", &self.usage),
            ("columns", &self.columns),
            ("cluster", &self.cluster),
            ("partition", &self.partition),
            ("minimum-allocation", &self.minimum_allocation),
            ("maximum-allocation", &self.maximum_allocation),
            ("busy", &self.busy),
            ("default-queue", &self.default_queue),
            ("resource", &self.resource),
        ];
        // No other scheduler reads these, so its anonymous link would not replace the names.
        let names = [("user", &self.user), ("groups", &self.groups)];
        let takes_names = scheduler::for_text(text).key == "yunikorn";
        (flags.into_iter())
            .chain(names.into_iter().filter(|_| takes_names))
            .filter_map(|(key, value)| Some((key, value.as_ref()?)))
            .fold(settings, |settings, (key, value)| settings.with(key, value))
    }
}

/// The flag that gives a setting, ready for a shell.
pub fn flag(key: &str, value: &str) -> String {
    format!("--{key} {}", quoted(value))
}

/// `word` as a shell reads it back.
pub fn quoted(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_-+.,/@=".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().into(), value.into()))
}
