//! Why an application waits in ACCEPTED.

use crate::answer::{Part, Question};
use crate::prose::counted;
use crate::settings::Field;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::fields::field;
use crate::yarn_fair::keys::Key;
use crate::yarn_fair::words::agreeing;
use crate::{Edit, NodeId, prose};

/// The assumption of how much memory one application master takes.
const MASTER: &str = "master-mb";
const USUAL_MASTER: i64 = 2048;

impl Explained {
    pub(super) fn waiting(&self, leaf: NodeId, question: &Question) -> Vec<Part> {
        let typed = question
            .inputs
            .get(MASTER)
            .map(|it| it.parse().ok().filter(|&it| it > 0));
        let field = Field::typed(
            MASTER,
            "Memory of one master, in MB",
            USUAL_MASTER.to_string(),
        );
        let Some(master) = typed.unwrap_or(Some(USUAL_MASTER)) else {
            let message = "The memory of a master must be a whole number of megabytes, above 0.";
            return vec![Part::Paragraph(message.into()), Part::Fields(vec![field])];
        };
        let mut paragraphs = Vec::new();
        if !self.is_active(leaf) && self.barred_by(leaf).is_none() {
            paragraphs.push(prose!(
                "{} is idle here. An application makes it busy, so this is how \
                 it would stand then.",
                self.name(leaf)
            ));
        }
        let woken = self.after(&[Edit::set(leaf, field::ACTIVITY, "busy")]);
        let tree = woken.as_ref().unwrap_or(self);
        paragraphs.push(tree.limit(leaf));
        if let Some(limit) = tree.am_limit(leaf) {
            let masters = (limit[0] / master).min(limit[1]).max(0);
            let each = prose!("{} and 1 vcore", tree.amount(0, master));
            paragraphs.push(match masters {
                0 => prose!(
                    "Not even one master of {} fits in that, so no such \
                     application starts.",
                    each
                ),
                _ => prose!(
                    "That is room for {} of {}. The next application waits in \
                     ACCEPTED, even if the cluster is half empty.",
                    counted(masters, "master"),
                    each
                ),
            });
            paragraphs.extend(tree.am_notes(leaf).into_iter().skip(1));
        }
        let limits = tree
            .tree
            .ancestry(leaf)
            .filter_map(|it| Some((tree.whole(it, Key::MaxApps)?, it)));
        if let Some((most, holder)) = limits.min_by_key(|pair| pair.0) {
            paragraphs.push(prose!(
                "Applications also wait once {} {} running in {}. That limit comes from {}.",
                counted(most.max(0), "application"),
                agreeing(most as usize, "is", "are"),
                tree.name(holder),
                tree.source_of(holder, Key::MaxApps),
            ));
        }
        paragraphs.push(
            "A user’s own maxRunningApps, or userMaxAppsDefault, can hold an application back too."
                .into(),
        );
        let mut parts: Vec<Part> = paragraphs.into_iter().map(Part::Paragraph).collect();
        parts.push(Part::Fields(vec![field]));
        parts
    }
}
