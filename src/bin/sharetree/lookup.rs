//! Finds the nodes that a person named.

use sharetree::answer::Question;
use sharetree::export::{full_name, printable};
use sharetree::prose::grouped;
use sharetree::tree::NodeKind;
use sharetree::{Explanation, NodeId};

use crate::arguments::{Subject, quoted};
use crate::failure::Failure;
use crate::input::Input;

/// Picks a node by its id, where even its full name is not its own.
const BY_ID: &str = "id=";
const MOST_CANDIDATES: usize = 20;
/// The Jaro similarity from which a name is offered as the one that was meant.
const ALIKE: f64 = 0.8;

/// Whether a node, with its full name, is one that was meant.
type Test<'a> = &'a dyn Fn(NodeId, &str) -> bool;

/// What the arguments ask, and for the rest what the link or the saved file asked.
pub fn question(input: &Input, subject: &Subject) -> Result<Question, Failure> {
    let mut question = about(input, subject.name.as_deref(), subject.other.as_deref())?;
    for (key, value) in &subject.set {
        question.inputs = question.inputs.with(key, value);
    }
    Ok(question)
}

/// The question about `name` and `other`, or without them that of the link or the saved file.
pub fn about(input: &Input, name: Option<&str>, other: Option<&str>) -> Result<Question, Failure> {
    let mut question = input.view.question.clone();
    if let Some(name) = name {
        let directory = Directory::new(input.explanation());
        question.node = Some(directory.find(name)?);
        question.other = other.map(|other| directory.find(other)).transpose()?;
    }
    Ok(question)
}

/// Every node with its full name.
pub struct Directory<'a> {
    explanation: &'a dyn Explanation,
    entries: Vec<(NodeId, String)>,
}

impl<'a> Directory<'a> {
    pub fn new(explanation: &'a dyn Explanation) -> Self {
        let rows = explanation.tree().rows().iter();
        let entries = (rows.map(|&node| (node, full_name(explanation, node)))).collect();
        Self {
            explanation,
            entries,
        }
    }

    /// What to type for `node` and for no other.
    pub fn argument(&self, node: NodeId) -> String {
        let name = full_name(self.explanation, node);
        let is_own = self.matching(&|_, other| other == name).len() == 1;
        if is_own && printable(&name) == name {
            quoted(&name)
        } else {
            format!("{BY_ID}{}", node.0)
        }
    }

    fn find(&self, wanted: &str) -> Result<NodeId, Failure> {
        let id = wanted.strip_prefix(BY_ID).and_then(|id| id.parse().ok());
        let lowered = wanted.to_lowercase();
        let readings: [Test; 3] = [
            &|node, name| name == wanted || Some(node.0) == id,
            &|node, name| self.ends_in(node, name, wanted),
            &|node, name| self.ends_in(node, &name.to_lowercase(), &lowered),
        ];
        let mut matches = readings.into_iter().map(|reading| self.matching(reading));
        match matches.find(|nodes| !nodes.is_empty()).as_deref() {
            Some(&[node]) => Ok(node),
            Some(nodes) => Err(self.refusal("More than one row is named", wanted, nodes)),
            None => Err(self.refusal("No row is named", wanted, &self.alike(&lowered))),
        }
    }

    /// Whether `wanted` is the last parts of the full `name`, with or without its qualifier.
    fn ends_in(&self, node: NodeId, name: &str, wanted: &str) -> bool {
        let is_qualified = self.explanation.node(node).qualifier.is_some();
        let path = name.rsplit_once('@').filter(|_| is_qualified);
        let mut spellings = [name].into_iter().chain(path.map(|path| path.0));
        let is_queue = self.explanation.node(node).kind == NodeKind::Queue;
        let separator = if is_queue { '.' } else { '/' };
        spellings.any(|spelling| {
            (spelling.strip_suffix(wanted))
                .is_some_and(|start| start.is_empty() || start.ends_with(separator))
        })
    }

    /// The nodes whose name is much like the end of `wanted`, holds it, or was cut from it.
    fn alike(&self, wanted: &str) -> Vec<NodeId> {
        let wanted = wanted.rsplit('/').next().unwrap_or(wanted);
        let mut scored: Vec<(f64, NodeId)> = (self.entries.iter())
            .map(|&(node, _)| {
                let name = self.explanation.node(node).name.to_lowercase();
                let stem = name.trim_end_matches('+');
                let overlaps =
                    name.contains(wanted) || (!stem.is_empty() && wanted.starts_with(stem));
                (
                    strsim::jaro(&name, wanted) + f64::from(u8::from(overlaps)),
                    node,
                )
            })
            .filter(|(score, _)| *score >= ALIKE)
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, node)| node).collect()
    }

    fn matching(&self, test: Test) -> Vec<NodeId> {
        (self.entries.iter())
            .filter_map(|(node, name)| test(*node, name).then_some(*node))
            .collect()
    }

    fn refusal(&self, fault: &str, wanted: &str, candidates: &[NodeId]) -> Failure {
        let advice = match candidates {
            [] => "`sharetree show` lists the rows.",
            _ => "Try one of these:",
        };
        let mut message = format!("error: {fault} \"{}\". {advice}", printable(wanted));
        for &node in candidates.iter().take(MOST_CANDIDATES) {
            let argument = self.argument(node);
            message += &format!("\n  {argument}");
            if argument.starts_with(BY_ID) {
                message += &format!("  ({})", printable(&full_name(self.explanation, node)));
            }
        }
        if let more @ 1.. = candidates.len().saturating_sub(MOST_CANDIDATES) {
            message += &format!("\n  and {} more", grouped(more as u64));
        }
        Failure::Refused(message)
    }
}
