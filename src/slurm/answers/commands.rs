//! The `sacctmgr` commands that make the edits on a real cluster.

use crate::answer::Part;
use crate::prose::{Prose, Span};
use crate::settings::Field;
use crate::slurm::edits::{Change, What};
use crate::slurm::explained::Explained;
use crate::{NodeId, Settings, prose};

/// Finds the name of the cluster that the commands are run on.
const FIND_CLUSTER: &str = "cluster=$(scontrol show config | sed -n 's/^ClusterName *= *//p')\n";

pub fn answer(tree: &Explained, inputs: &Settings) -> Vec<Part> {
    if tree.origin.choices.names_replaced {
        return vec![Part::Paragraph("The names in this tree were replaced, so commands would not reach the real users and accounts. Make the edits on the original paste.".into())];
    }
    let pasted = tree.cluster.listing.cluster.as_deref();
    let field = Part::Fields(vec![Field::typed(
        "cluster",
        "Cluster",
        pasted.unwrap_or_default().into(),
    )]);
    let (mut script, cluster) = match inputs.get("cluster").or(pasted).map(quoted) {
        None => (FIND_CLUSTER.to_string(), "\"${cluster:?}\"".into()),
        Some(Ok(cluster)) => (String::new(), cluster),
        Some(Err(why)) => {
            return vec![
                field,
                Part::Paragraph(prose!("That cannot be the cluster: {}.", why)),
            ];
        }
    };
    let mut writer = Writer {
        tree,
        cluster,
        unmade: Vec::new(),
        cautions: Vec::new(),
    };
    let commands: String = (0..tree.changes.len())
        .filter_map(|index| writer.commands(index))
        .collect();
    let mut parts = Vec::new();
    if !commands.is_empty() {
        script += &commands;
        parts.push(Part::Paragraph("Each command shows what it will change, and asks first. FairShare follows at Slurm’s next pass.".into()));
        parts.extend([Part::Code(script), field]);
    }
    writer.cautions.dedup();
    parts.extend(writer.cautions.into_iter().take(20).map(Part::Paragraph));
    if parts.is_empty() {
        parts.push(Part::Paragraph(
            "The edits cancel out, so there is nothing to run.".into(),
        ));
    }
    parts
}

struct Writer<'a> {
    tree: &'a Explained,
    cluster: String,
    /// Added or moved rows that got no command, so that none can build on them.
    unmade: Vec<NodeId>,
    cautions: Vec<Prose>,
}

impl Writer<'_> {
    fn commands(&mut self, index: usize) -> Option<String> {
        let Change { node, what, .. } = self.tree.changes[index];
        if self.is_superseded(index) {
            return None;
        }
        let refused = |why| {
            prose!(
                "No command for {}: {}.",
                Span::new(&*self.tree.cluster[node].name, crate::prose::Tone::Name),
                why
            )
        };
        match self.write(index).map_err(refused) {
            Ok(commands) => Some(commands),
            Err(caution) => {
                if matches!(what, What::Added(_)) {
                    self.unmade.push(node);
                }
                self.cautions.push(caution);
                None
            }
        }
    }

    /// Whether a later edit, or the name that a row is added under, makes this one needless.
    fn is_superseded(&self, index: usize) -> bool {
        let (changes, original) = (&self.tree.changes, &self.tree.origin.cluster);
        let Change { node, what, .. } = changes[index];
        let was = original.associations.get(node.index());
        let is_alike = |other: &Change| {
            other.node == node
                && std::mem::discriminant(&other.what) == std::mem::discriminant(&what)
        };
        let is_repeated = || changes[index + 1..].iter().any(is_alike);
        let was_added = || {
            changes[..index]
                .iter()
                .any(|other| other.node == node && matches!(other.what, What::Added(_)))
        };
        match what {
            What::Shares(shares) => {
                is_repeated() || (was.is_some_and(|was| was.shares == Some(shares)) && !was_added())
            }
            What::Renamed => {
                is_repeated() || was.is_none_or(|was| was.name == self.tree.cluster[node].name)
            }
            What::Usage => is_repeated(),
            What::Added(_) | What::Moved | What::Removed => false,
        }
    }

    fn write(&mut self, index: usize) -> Result<String, &'static str> {
        let Change { node, parent, what } = self.tree.changes[index];
        match what {
            What::Usage => {
                return Err("usage comes from jobs, and sacctmgr can only reset it to 0, for good");
            }
            What::Renamed => {
                return Err(
                    "Slurm cannot rename an account, and renames a user on every cluster at once",
                );
            }
            _ if self.unmade.contains(&node) || self.unmade.contains(&parent) => {
                return Err("it builds on an edit that has no command");
            }
            _ => {}
        }
        let (name, cluster) = (self.name(node)?, self.cluster.clone());
        if self.tree.cluster[node].is_account() {
            let which = format!("name={name} cluster={cluster}");
            return Ok(match what {
                What::Shares(shares) => {
                    format!("sacctmgr modify account where {which} set fairshare={shares}\n")
                }
                What::Added(shares) => format!(
                    "sacctmgr add account {which} parent={} fairshare={shares}\n",
                    self.name(parent)?
                ),
                What::Moved => format!(
                    "sacctmgr modify account where {which} set parent={}\n",
                    self.name(parent)?
                ),
                _ => format!("sacctmgr delete account where {which}\n"),
            });
        }
        let (account, partition) = (self.name(parent)?, self.partition(node, what)?);
        let which = format!("name={name} cluster={cluster} account={account}{partition}");
        Ok(match what {
            What::Shares(shares) => {
                format!("sacctmgr modify user where {which} set fairshare={shares}\n")
            }
            What::Added(shares) => format!("sacctmgr add user {which} fairshare={shares}\n"),
            _ => format!(
                "{}sacctmgr delete user where {which}\n",
                self.new_default(index)?
            ),
        })
    }

    /// A row's name on the real cluster, ready for a shell.
    fn name(&self, node: NodeId) -> Result<String, &'static str> {
        let row = self
            .tree
            .origin
            .cluster
            .associations
            .get(node.index())
            .unwrap_or(&self.tree.cluster[node]);
        match &*row.name {
            crate::slurm::infer::UNNAMED => Err("the paste does not name its account"),
            _ if row.name_is_cut() => {
                Err("a name was cut short in the paste. sshare -almP prints names in full")
            }
            name => quoted(name),
        }
    }

    /// What picks this one of a user's rows in an account.
    fn partition(&self, user: NodeId, what: What) -> Result<String, &'static str> {
        let original = &self.tree.origin.cluster;
        let is_new = matches!(what, What::Added(_));
        if let Some(partition) = &self.tree.cluster[user].partition {
            return Ok(format!(" partition={}", quoted(partition)?));
        }
        let Some(row) = original
            .associations
            .get(user.index())
            .filter(|_| !original.listing.shows_partitions)
        else {
            return Ok(if is_new { "" } else { " partition='\"\"'" }.into());
        };
        let siblings = row
            .parent
            .map_or(&[][..], |account| original.tree.children(account));
        let namesakes = siblings
            .iter()
            .filter(|&&other| original[other].is_user() && original[other].name == row.name);
        let is_open = original
            .peers
            .parent(user)
            .is_some_and(|group| original[group].others.is_some());
        match namesakes.count() > 1 || is_open {
            true => Err(
                "they may have a row for each partition, and the paste does not say which this is. sshare -almP does",
            ),
            false => Ok(String::new()),
        }
    }

    /// Slurm will not take a user out of their default account while they have another.
    fn new_default(&mut self, index: usize) -> Result<String, &'static str> {
        let (tree, Change { node, parent, .. }) = (self.tree, self.tree.changes[index]);
        let original = &tree.origin.cluster;
        let name = &original
            .associations
            .get(node.index())
            .unwrap_or(&tree.cluster[node])
            .name;
        let is_elsewhere = |other: NodeId| {
            original[other].name == *name && other != node && original[other].parent != Some(parent)
        };
        if original.users().any(is_elsewhere) {
            self.cautions.push(prose!("If {} is the default account of {}, Slurm wants another made the default before the deletion.", &*tree.cluster[parent].name, &**name));
            return Ok(String::new());
        }
        let moved_to = tree.changes[..index].last().filter(|before| {
            before.node == node && before.parent != parent && matches!(before.what, What::Added(_))
        });
        let Some(moved_to) = moved_to else {
            return Ok(String::new());
        };
        let (name, account) = (self.name(node)?, self.name(moved_to.parent)?);
        Ok(format!(
            "sacctmgr modify user where name={name} cluster={} set defaultaccount={account}\n",
            self.cluster
        ))
    }
}

/// `name` as one word that a shell leaves alone.
fn quoted(name: &str) -> Result<String, &'static str> {
    if name.contains([',', '\'', '"']) || name.contains(char::is_control) {
        return Err("sacctmgr would read a comma or a quote in a name as the start of another");
    }
    let is_plain = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_.@-".contains(&byte));
    Ok(if is_plain {
        name.into()
    } else {
        format!("'{name}'")
    })
}
