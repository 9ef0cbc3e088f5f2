//! Hangs a listing's rows in one tree, with stand-ins for the ancestors that it leaves out.

use std::collections::HashMap;
use std::rc::Rc;

use crate::pages::Pages;
use crate::prose::{Prose, Span, Tone};
use crate::slurm::association::{Association, Role};
use crate::slurm::cluster::Cluster;
use crate::slurm::listing::{Listing, Shares};

use crate::{Finding, NodeId, limits, prose};

/// The name of an account that is known only to exist.
pub const UNNAMED: &str = "…";

pub fn build(listing: Rc<Listing>, findings: &mut Vec<Finding>) -> Result<Cluster, Finding> {
    let (mut associations, mut has_results) = (Pages::default(), false);
    for row in &listing.rows {
        has_results |= row.has_results();
        let (name, role) = match &row.user {
            Some(user) => (user, Role::User),
            None => (&row.account, Role::Account),
        };
        associations.push(Association {
            partition: row.partition.clone(),
            shares: row.shares,
            held: row.held.unwrap_or(0),
            ..Association::new(name.clone(), role, row.parent.map(NodeId))
        });
    }
    let mut shape = Shape {
        associations,
        order: Vec::new(),
        typed: listing.typed,
    };
    let is_root =
        |row: &Association| &*row.name == "root" && row.is_account() && row.parent.is_none();
    let found = shape.associations.iter().position(is_root);
    let root = match found {
        Some(index) => NodeId(index as u32),
        None => shape.imply("root".into(), None),
    };
    shape.associations[root.index()].shares = None;
    shape.attach_strays(&listing, root);
    findings.extend(shape.default_shares(root));

    let mut cluster = Cluster::new(listing, shape.associations, root, &shape.order);
    cluster.has_results = has_results;
    limits::check_nodes(cluster.listing.rows.len())?;
    for &node in cluster.tree.rows() {
        limits::check_depth(cluster.tree.depth(node))
            .map_err(|refusal| refusal.on_line(cluster.row(node).map(|row| row.line)))?;
    }
    findings.extend(repeated_user(&cluster));
    Ok(cluster)
}

/// Slurm prints a user once for each partition. In a typed table, a repeat may be a slip.
fn repeated_user(cluster: &Cluster) -> Option<Finding> {
    for &account in cluster.tree.rows().iter().filter(|_| cluster.listing.typed) {
        let children = cluster.tree.children(account);
        if children.len() < 2 {
            continue;
        }
        let mut users: HashMap<&str, u32> = HashMap::with_capacity(children.len());
        for &node in children {
            let row = &cluster[node];
            if row.is_user() && row.partition.is_none() && users.insert(&row.name, node.0).is_some()
            {
                let message = prose!(
                    "{} has more than one row in this account. Each is ranked, as if for another partition.",
                    Span::name(&row.name, node)
                );
                let line = cluster.row(node).map(|row| row.line);
                return Some(
                    Finding::note("repeated-user", message)
                        .about(node)
                        .on_line(line),
                );
            }
        }
    }
    None
}

struct Shape {
    associations: Pages<Association>,
    order: Vec<NodeId>,
    typed: bool,
}

impl Shape {
    /// Gives a parent to each row that the listing gave none.
    fn attach_strays(&mut self, listing: &Listing, root: NodeId) {
        let mut implied: HashMap<&str, u32> = HashMap::from([("root", root.0)]);
        for (node, row) in (0..).map(NodeId).zip(&listing.rows) {
            if row.parent.is_none() && node != root {
                // A cut name may be that of two accounts.
                let is_named =
                    self.typed || !(row.account.is_empty() || row.account.ends_with('+'));
                let name = || match &*row.account {
                    "" => UNNAMED.into(),
                    _ => row.account.clone(),
                };
                let parent = match &row.user {
                    Some(_) if self.typed && row.account.is_empty() => root,
                    Some(_) if is_named => NodeId(
                        *(implied.entry(&row.account))
                            .or_insert_with(|| self.imply(name(), Some(root)).0),
                    ),
                    Some(_) => self.imply(name(), Some(root)),
                    None if self.typed => root,
                    None => self.imply(UNNAMED.into(), Some(root)),
                };
                self.associations[node.index()].parent = Some(parent);
            }
            self.order.push(node);
        }
    }

    fn imply(&mut self, name: Rc<str>, parent: Option<NodeId>) -> NodeId {
        let node = NodeId(self.associations.count() as u32);
        let role = if self.typed {
            Role::Account
        } else {
            Role::Implied
        };
        self.associations.push(Association {
            detached: !self.typed && parent.is_some(),
            ..Association::new(name, role, parent)
        });
        self.order.push(node);
        node
    }

    /// In a typed table, a row without shares has the 1 that `sacctmgr` would give it.
    fn default_shares(&mut self, root: NodeId) -> Option<Finding> {
        let mut names = Vec::new();
        for index in (0..self.associations.count()).filter(|_| self.typed) {
            let row = &mut self.associations[index];
            if index != root.index() && row.shares.is_none() {
                row.shares = Some(Shares::Count(1));
                // An edit may remove the row, so its name leads nowhere.
                names.push(Span::new(&*row.name, Tone::Name));
            }
        }
        let list = Prose::list(names.iter().take(5), names.len());
        let message = prose!(
            "The table gives no shares for {}. Slurm’s default is 1.",
            list
        );
        (!names.is_empty()).then(|| Finding::note("default-shares", message))
    }
}
