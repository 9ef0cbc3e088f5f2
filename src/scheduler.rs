//! The list of schedulers, and what each must supply.

use std::rc::Rc;

use crate::pace::{self, Pace, Work};
use crate::tree::NodeKind;
use crate::{Explanation, Finding, Settings, config, slurm, yarn_capacity, yarn_fair, yunikorn};

/// Every scheduler. Text that none recognises goes to the first, which says what is wrong.
pub static SCHEDULERS: &[&Scheduler] = &[
    &slurm::SCHEDULER,
    &yarn_capacity::SCHEDULER,
    &yarn_fair::SCHEDULER,
    &yunikorn::SCHEDULER,
];

/// One scheduler's way in.
pub struct Scheduler {
    /// Its name in JSON.
    pub key: &'static str,
    pub name: &'static str,
    /// The command that prints the best input.
    pub command: &'static str,
    /// Gives its [`examples`](Self::examples), which a browser may have to download first.
    pub fetch_examples: fn() -> Result<&'static [Example], Finding>,
    /// The text of a tree with nothing in it, to build on.
    pub empty: &'static str,
    /// A quick look at whether the text is meant for this scheduler.
    pub recognises: fn(&str) -> bool,
    /// Gives its reader, which a browser may have to download first: see [`lazy!`](crate::lazy!).
    pub reader: fn() -> Result<Reader, Finding>,
}

impl Scheduler {
    /// Trees to try.
    pub fn examples(&self) -> &'static [Example] {
        (self.fetch_examples)().unwrap_or_default()
    }
}

/// Reads and evaluates text. A config that its scheduler would refuse is still read: the refusals
/// are among its findings.
pub type Reader =
    for<'a> fn(&'a Rc<str>, &'a Settings, &'a dyn Pace) -> Work<'a, Result<Reading, Finding>>;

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
    fn reduced(&self, rename: Rename) -> String {
        pace::at_once(async |pace| self.reduced_paced(rename, pace).await)
    }

    /// As [`reduced`](Self::reduced), pausing whenever `pace` asks.
    fn reduced_paced<'a>(&'a self, rename: Rename<'a>, pace: &'a dyn Pace) -> Work<'a, String>;

    /// The key and value of a setting or an [`Edit::Set`](crate::Edit::Set), with every name in
    /// them passed through `rename`. With `None`, the values of `cluster` and `partition` are
    /// taken for names, and nothing else is.
    fn renamed(&self, _key: &str, _value: &str, _rename: Rename) -> Option<(String, String)> {
        None
    }

    /// The settings and inputs that it reads, but for those that take only a number. An anonymous
    /// link leaves out any other, as nothing tells which of its words are names.
    fn text_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// A name that an edit gives to a node, passed through `rename` as those in the text are.
    fn renamed_node(&self, kind: NameKind, name: &str, rename: Rename) -> String {
        rename(kind, name)
    }

    /// Whether the scheduler gives this name a meaning, so that an edit must keep it.
    fn is_reserved(&self, _name: &str) -> bool {
        false
    }

    /// How many bytes a packed part of the text inflated to.
    fn unpacked_bytes(&self) -> usize {
        0
    }

    /// What the text is called, if it is a config: one to show with the findings on their lines.
    fn file_name(&self) -> Option<&'static str> {
        None
    }
}

/// Gives what is to stand for a name.
pub type Rename<'a> = &'a mut dyn FnMut(NameKind, &str) -> String;

/// What a name belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Node(NodeKind),
    /// A group of users.
    Group,
    Partition,
    Cluster,
    /// An XML tag that the scheduler does not know.
    Tag,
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
    let opening = &text[..text.floor_char_boundary(80)];
    let named = (SCHEDULERS.iter()).find(|each| opening.contains(&config::reduced_for(each)));
    let by_ends = || recognising(&ends_of(text)?);
    let recognised = named
        .copied()
        .or_else(by_ends)
        .or_else(|| recognising(text));
    recognised.unwrap_or(SCHEDULERS[0])
}

/// `refusal` of `text`, or its true cause if that is a config which has lost its letter case.
pub(crate) fn or_letter_case(refusal: Finding, text: &str) -> Finding {
    let lower = text[..text.floor_char_boundary(4096)].to_ascii_lowercase();
    match recognising(&lower).filter(|it| refusal.code == "no-rows" && it.key != SCHEDULERS[0].key)
    {
        Some(meant) => {
            let message = [
                "This looks like a config for ",
                meant.name,
                " in the wrong letter case, which it would not read.",
            ];
            Finding::error("letter-case", message.concat())
                .with_hint("Write the keys and tags as its manual does.")
        }
        None => refusal,
    }
}

fn recognising(text: &str) -> Option<&'static Scheduler> {
    SCHEDULERS
        .iter()
        .copied()
        .find(|each| (each.recognises)(text))
}

/// Of a long text, the parts that nearly always tell what it is. To search it all takes no pause.
fn ends_of(text: &str) -> Option<String> {
    const END: usize = 128 << 10;
    let middle = text.len().checked_sub(2 * END)?;
    let [from, to] = [END, END + middle].map(|at| text.floor_char_boundary(at));
    Some([&text[..from], "\n", &text[to..]].concat())
}
