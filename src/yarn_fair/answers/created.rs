//! What a queue gets that a placement rule creates.

use crate::answer::{Action, Effect, Part};
use crate::config::Progress;
use crate::tree::NodeKind;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::keys::Key;
use crate::yarn_fair::model::ROOT;
use crate::yarn_fair::options::Share;
use crate::{Edit, NodeId, prose};

impl Explained {
    pub(super) async fn created(&self, node: NodeId, progress: &Progress<'_>) -> Vec<Part> {
        if !self.model.is_declared(node) {
            return vec![
                Part::Paragraph(self.how_it_exists(node)),
                self.inheritance(node),
            ];
        }
        let names = (1..).map(|number| {
            format!(
                "newcomer{}",
                if number == 1 {
                    String::new()
                } else {
                    number.to_string()
                }
            )
        });
        let name = names
            .into_iter()
            .find(|it| self.model.queues.child(node, it).is_none());
        let (parent, kind, name) = (node, NodeKind::User, name.unwrap_or_default());
        let edit = Edit::Add { parent, kind, name };
        let child = NodeId(self.tree.id_count() as u32);
        let mut parts = match self.after(std::slice::from_ref(&edit), progress).await {
            Err(refusal) => return vec![Part::Paragraph(refusal.message.clone())],
            Ok(after) if !after.exists(child) => vec![Part::Paragraph(after.why_absent(child))],
            Ok(after) => vec![
                Part::Paragraph(after.take(Share::Steady, child)),
                after.inheritance(child),
            ],
        };
        // The new queue is not in the tree, so nothing may lead to it.
        for part in &mut parts {
            let prose = match part {
                Part::Table(rows) => rows.iter_mut().flatten().collect(),
                Part::Paragraph(prose) => vec![prose],
                _ => Vec::new(),
            };
            (prose.into_iter().flat_map(|it| &mut it.0)).for_each(|span| span.target = None);
        }
        parts.push(Part::Actions(vec![Action::new(
            "Add such a queue",
            Effect::Edit(edit),
        )]));
        parts
    }

    fn inheritance(&self, node: NodeId) -> Part {
        let parent = self.tree.parent(node).unwrap_or(ROOT);
        let headings = [
            "Setting".into(),
            prose!("In {}", self.name(parent)),
            prose!("In {}", self.name(node)),
            "Inherited?".into(),
            "It comes from".into(),
        ];
        let keys = Key::ALL
            .into_iter()
            .filter(|key| ![Key::UserApps, Key::MaxChild].contains(key));
        let row = |key: Key| {
            let [above, own] = [parent, node].map(|it| prose!("{}", self.setting_of(it, key)));
            let inherited = if key.is_inherited() { "yes" } else { "no" };
            vec![
                key.tag().into(),
                above,
                own,
                inherited.into(),
                self.source_of(node, key),
            ]
        };
        Part::Table([headings.into()].into_iter().chain(keys.map(row)).collect())
    }
}
