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

/// What the arguments ask, and for the rest what the link or the saved file asked.
pub fn question(input: &Input, subject: &Subject) -> Result<Question, Failure> {
    let question = about(input, subject.name.as_deref(), subject.other.as_deref())?;
    Ok(assuming(question, subject))
}

/// As [`question`], but one for each row of a user who is in several accounts or partitions.
pub fn questions(input: &Input, subject: &Subject) -> Result<Vec<Question>, Failure> {
    let explanation = input.explanation();
    let (Some(name), None) = (&subject.name, &subject.other) else {
        return Ok(vec![question(input, subject)?]);
    };
    let directory = Directory(explanation);
    let rows = directory.matching(name);
    let is_same_user = |&row: &NodeId| {
        let node = explanation.node(row);
        node.kind == NodeKind::User && node.name == explanation.node(rows[0]).name
    };
    if !(1..=MOST_CANDIDATES).contains(&rows.len()) || !rows.iter().all(is_same_user) {
        directory.only(name, &rows)?;
    }
    let about_row = |&row: &NodeId| Question {
        node: Some(row),
        other: None,
        ..assuming(input.view.question.clone(), subject)
    };
    Ok(rows.iter().map(about_row).collect())
}

fn assuming(mut question: Question, subject: &Subject) -> Question {
    for (key, value) in &subject.set {
        question.inputs = question.inputs.with(key, value);
    }
    question
}

/// The question about `name` and `other`, or without them that of the link or the saved file.
pub fn about(input: &Input, name: Option<&str>, other: Option<&str>) -> Result<Question, Failure> {
    let mut question = input.view.question.clone();
    if let Some(name) = name {
        let directory = Directory(input.explanation());
        question.node = Some(directory.find(name)?);
        question.other = other.map(|other| directory.find(other)).transpose()?;
    }
    Ok(question)
}

/// Names for nodes, as they are typed in arguments.
pub struct Directory<'a>(pub &'a dyn Explanation);

impl Directory<'_> {
    /// What to type for `node` and for no other.
    pub fn argument(&self, node: NodeId) -> String {
        let name = full_name(self.0, node);
        if self.0.matching(&name) == [node] && printable(&name) == name {
            quoted(&name)
        } else {
            format!("{BY_ID}{}", node.0)
        }
    }

    fn find(&self, wanted: &str) -> Result<NodeId, Failure> {
        self.only(wanted, &self.matching(wanted))
    }

    fn matching(&self, wanted: &str) -> Vec<NodeId> {
        let id = wanted.strip_prefix(BY_ID).and_then(|id| id.parse().ok());
        match id.map(NodeId).filter(|&node| self.0.tree().contains(node)) {
            Some(node) => vec![node],
            None => self.0.matching(wanted),
        }
    }

    fn only(&self, wanted: &str, matches: &[NodeId]) -> Result<NodeId, Failure> {
        match *matches {
            [node] => Ok(node),
            [] => Err(self.refusal(
                "No row is named",
                wanted,
                &self.alike(&wanted.to_lowercase()),
            )),
            ref nodes => Err(self.refusal("More than one row is named", wanted, nodes)),
        }
    }

    /// The nodes whose name is much like the end of `wanted`, holds it, or was cut from it.
    fn alike(&self, wanted: &str) -> Vec<NodeId> {
        let wanted = wanted.rsplit('/').next().unwrap_or(wanted);
        let mut scored: Vec<(f64, NodeId)> = (self.0.tree().rows().iter())
            .map(|&node| {
                let name = self.0.node(node).name.to_lowercase();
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
                message += &format!("  ({})", printable(&full_name(self.0, node)));
            }
        }
        if let more @ 1.. = candidates.len().saturating_sub(MOST_CANDIDATES) {
            message += &format!("\n  and {} more", grouped(more as u64));
        }
        Failure::Refused(message)
    }
}
