//! The table's rows that are not folded away, numbered without listing them.

use std::ops::Range;

use sharetree::NodeId;
use sharetree::tree::Tree;

pub struct Rows<'a> {
    tree: &'a Tree,
    /// Parts of [`Tree::rows`], in order and apart.
    hidden: Vec<Range<usize>>,
}

impl<'a> Rows<'a> {
    pub fn new(tree: &'a Tree, folded: &[NodeId]) -> Self {
        let mut hidden: Vec<Range<usize>> = Vec::new();
        for &node in folded {
            if !tree
                .ancestry(node)
                .skip(1)
                .any(|above| folded.contains(&above))
            {
                let span = tree.span(node);
                let place = hidden.partition_point(|part| part.start <= span.start);
                hidden.insert(place, span.start + 1..span.end);
            }
        }
        Self { tree, hidden }
    }

    pub fn count(&self) -> usize {
        self.tree.rows().len() - self.hidden.iter().map(Range::len).sum::<usize>()
    }

    /// The node in `row`, or in the last row if there are fewer.
    pub fn node(&self, row: usize) -> NodeId {
        let mut at = row.min(self.count() - 1);
        for part in &self.hidden {
            if part.start <= at {
                at += part.len();
            }
        }
        self.tree.rows()[at]
    }

    /// The row of `node`, or of the folded node that hides it.
    pub fn row(&self, node: NodeId) -> usize {
        let at = self.tree.span(node).start;
        let before = |part: &Range<usize>| part.end.min(at + 1).saturating_sub(part.start);
        at - self.hidden.iter().map(before).sum::<usize>()
    }
}
