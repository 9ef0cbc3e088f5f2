//! Collects findings, and lets one stand for many that are alike.

use super::Queues;
use crate::finding::Severity;
use crate::prose::{Prose, Tone};
use crate::{Finding, NodeId, prose};

/// Up to so many that are alike are each listed.
const MOST_ALIKE: usize = 5;
/// Past so many wordings of one code, all further ones count as alike.
const MOST_WORDINGS: usize = 25;
/// How many of the other queues are named.
const NAMED: usize = 3;

/// Every error keeps its place.
#[derive(Default)]
pub struct Findings {
    found: Vec<Option<Finding>>,
    groups: Vec<Group>,
}

/// Warnings or notes that are alike.
struct Group {
    code: &'static str,
    wording: Option<String>,
    /// Where the first few stand in `found`.
    places: Vec<usize>,
    count: usize,
    /// Whether each is about another queue than the one before.
    is_by_queue: bool,
    last: Option<NodeId>,
}

impl Findings {
    pub fn push(&mut self, finding: Finding) {
        if finding.severity != Severity::Error {
            let place = self.found.len();
            let group = self.group_of(&finding);
            group.count += 1;
            group.is_by_queue &= finding.node.is_some() && finding.node != group.last;
            group.last = finding.node;
            if group.count > MOST_ALIKE {
                return;
            }
            group.places.push(place);
        }
        self.found.push(Some(finding));
    }

    pub fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }

    fn group_of(&mut self, finding: &Finding) -> &mut Group {
        let code = finding.code;
        let mut wording = Some(wording(&finding.message));
        let kin = || (self.groups.iter()).filter(|group| group.code == code);
        if kin().count() >= MOST_WORDINGS && kin().all(|group| group.wording != wording) {
            wording = None;
        }
        let known = (self.groups.iter()).position(|it| it.code == code && it.wording == wording);
        let place = known.unwrap_or(self.groups.len());
        self.groups.extend(known.is_none().then(|| Group {
            code,
            wording,
            places: Vec::new(),
            count: 0,
            is_by_queue: true,
            last: None,
        }));
        &mut self.groups[place]
    }

    /// The findings by severity. Within one, those about queues that were just edited come first,
    /// then all go by `rank`, then by the order in which they came.
    pub fn finish(mut self, queues: &Queues, rank: fn(&Finding) -> u32) -> Vec<Finding> {
        for group in self.groups.iter().filter(|group| group.count > MOST_ALIKE) {
            let others = group.places[1..].iter();
            let others: Vec<NodeId> = others
                .filter_map(|&at| self.found[at].take()?.node)
                .collect();
            let sentence = match group.is_by_queue {
                true => {
                    let names = others.iter().take(NAMED).map(|&node| queues.mention(node));
                    prose!("The same goes for {}.", Prose::list(names, group.count - 1))
                }
                false => prose!("There are {} more like this.", group.count - 1),
            };
            let first = &mut self.found[group.places[0]];
            *first = first.take().map(|first| first.then(sentence));
        }
        let mut found: Vec<Finding> = self.found.into_iter().flatten().collect();
        found.sort_by_cached_key(|finding| {
            let is_edited = finding
                .node
                .is_some_and(|node| queues.was_just_edited(node));
            (finding.severity, !is_edited, rank(finding))
        });
        found
    }
}

/// "Remove the weight element", for a button. A `name` that would not fit on one is left out.
pub fn removal_label(name: &str, kind: &str) -> String {
    const LONGEST: usize = 40;
    match name.len() {
        1..=LONGEST => format!("Remove the {name} {kind}"),
        _ => format!("Remove this {kind}"),
    }
}

/// A message without what differs from queue to queue: names, numbers and the paths in keys.
fn wording(message: &Prose) -> String {
    let mut wording = String::new();
    for span in &message.0 {
        match span.tone {
            Tone::Plain => wording.extend(span.text.chars().filter(char::is_ascii_alphabetic)),
            Tone::Code if !span.text.contains(|each: char| each.is_alphabetic()) => {}
            Tone::Code => wording.extend(span.text.rsplit('.').next()),
            _ => {}
        }
    }
    wording
}
