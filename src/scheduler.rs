//! The list of schedulers, and what each must supply.

use std::rc::Rc;

use crate::pace::{Pace, Work};
use crate::tree::NodeKind;
use crate::{Explanation, Finding, Settings, slurm};

/// Every scheduler. Text that none recognises goes to the first, which says what is wrong.
pub static SCHEDULERS: &[&Scheduler] = &[&slurm::SCHEDULER];

/// One scheduler's way in.
pub struct Scheduler {
    /// Its name in JSON.
    pub key: &'static str,
    pub name: &'static str,
    /// The command that prints the best input.
    pub command: &'static str,
    /// Trees to try. The page opens on the first.
    pub examples: &'static [Example],
    /// The text of a tree with nothing in it, to build on.
    pub empty: &'static str,
    /// A quick look at whether the text is meant for this scheduler.
    pub recognises: fn(&str) -> bool,
    pub read: Reader,
}

/// Reads and evaluates text.
pub type Reader =
    for<'a> fn(&'a str, &'a Settings, &'a dyn Pace) -> Work<'a, Result<Reading, Finding>>;

/// What reading gives.
#[derive(Clone)]
pub struct Reading {
    pub source: Rc<dyn Source>,
    pub explanation: Rc<dyn Explanation>,
}

/// What was taken from the text.
pub trait Source {
    /// Text that reads as the same tree, with the same ids, values and findings, and holds
    /// nothing else. Every name passes through `rename`, which must keep their order.
    fn reduced(&self, rename: &mut dyn FnMut(NameKind, &str) -> String) -> String;
}

/// What a name belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Node(NodeKind),
    Partition,
    Cluster,
}

/// A tree to try.
#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    pub title: &'static str,
    pub text: &'static str,
    /// The name of the node to select at first.
    pub focus: &'static str,
}

/// The scheduler that `text` is meant for.
pub fn for_text(text: &str) -> &'static Scheduler {
    let recognised = SCHEDULERS.iter().find(|each| (each.recognises)(text));
    recognised.unwrap_or(&SCHEDULERS[0])
}
