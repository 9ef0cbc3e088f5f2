//! A tree as Slurm's users type it, and as `sshare -alP` prints it.

use std::fmt::{self, Write};

use sharetree::cell::CellId;
use sharetree::tree::NodeKind;
use sharetree::{Document, Draft, Settings};

use super::shape::Node;
use crate::Outcome;

/// The four columns that are enough.
pub fn typed(root: &Node) -> Outcome<String> {
    let mut text = String::from("Account|User|RawShares|RawUsage\nroot|||\n root|root|1|0\n");
    for family in &root.children {
        write_account(&mut text, family, &family.name, 1)?;
    }
    Ok(text)
}

fn write_account(text: &mut String, account: &Node, family: &str, depth: usize) -> fmt::Result {
    // No two accounts may have one name.
    let name = match depth {
        1 => family.into(),
        _ => format!("{family}_{}", account.name),
    };
    writeln!(text, "{:depth$}{name}||{}|", "", account.weight)?;
    for child in &account.children {
        if child.is_leaf() {
            let (user, shares) = (&child.name, child.weight);
            // Seven digits are as many as anyone types.
            let usage: f64 = format!("{:.6e}", child.usage).parse().unwrap_or_default();
            writeln!(text, " {:depth$}{name}|{user}|{shares}|{usage}", "")?;
        } else {
            write_account(text, child, family, depth + 1)?;
        }
    }
    Ok(())
}

/// The results in it are our own, so it serves for timing and proves nothing.
pub fn printed(root: &Node, algorithm: &str) -> Outcome<String> {
    const RUNNING: &str = "cpu=0,mem=0,energy=0,node=0,billing=0,fs/disk=0,vmem=0,pages=0";
    let document = Document::open(Draft {
        settings: Settings::default().with("algorithm", algorithm),
        ..typed(root)?.as_str().into()
    })?;
    let explanation = &**document.explanation();
    let tree = explanation.tree();
    let cell = |node, key| {
        let column = explanation.column(key)?;
        Some(explanation.cell(CellId { node, column }))
    };
    let shown = |node, key| cell(node, key).map(|cell| cell.text).unwrap_or_default();
    let usage = |node| (cell(node, "usage").and_then(|cell| cell.value.number())).unwrap_or(0.0);

    let has_levels = algorithm == "fair-tree";
    let mut text = format!(
        "Account|User|RawShares|NormShares|RawUsage|NormUsage|EffectvUsage|FairShare|{}\
         GrpTRESMins|TRESRunMins\n",
        if has_levels { "LevelFS|" } else { "" }
    );
    let total = usage(tree.root());
    for &node in tree.rows() {
        let (own, parent) = (explanation.node(node), tree.parent(node));
        let (account, user) = match parent {
            Some(parent) if own.kind == NodeKind::User => (explanation.node(parent).name, own.name),
            _ => (own.name, ""),
        };
        let (depth, used) = (tree.ancestry(node).count() - 1, usage(node));
        write!(text, "{:depth$}{account}|{user}|", "")?;
        let (shares, norm_shares) = (shown(node, "shares"), shown(node, "norm_shares"));
        write!(text, "{shares}|{norm_shares}|{}|", used as u64)?;
        if parent.is_some() {
            write!(text, "{:.6}", used / total)?;
        }
        let results = ["effective_usage", "fairshare", "level_fs"];
        for key in &results[..2 + usize::from(has_levels)] {
            write!(text, "|{}", shown(node, key))?;
        }
        writeln!(text, "||{RUNNING}")?;
    }
    Ok(text)
}
