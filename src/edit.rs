//! Changes to a tree. They are data, so a document can store, undo and share them.

use serde::{Deserialize, Serialize};

use crate::tree::{NodeId, NodeKind};

/// One change. The scheduler decides what it does and whether it is allowed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    /// Gives `field`, usually a column's key, the `value` as a person typed it.
    Set {
        node: NodeId,
        field: String,
        value: String,
    },
    /// Adds a node, whose id is the tree's [`id_count`](crate::tree::Tree::id_count) before.
    Add {
        parent: NodeId,
        kind: NodeKind,
        name: String,
    },
    Rename {
        node: NodeId,
        name: String,
    },
    Move {
        node: NodeId,
        parent: NodeId,
    },
    /// Removes a node and all below it.
    Remove {
        node: NodeId,
    },
}

impl Edit {
    pub fn set(node: NodeId, field: &str, value: impl Into<String>) -> Self {
        Self::Set {
            node,
            field: field.into(),
            value: value.into(),
        }
    }
}
