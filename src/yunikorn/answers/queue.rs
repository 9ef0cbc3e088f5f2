//! What one queue, one user in it, or a queue created in it can have.

use super::{paragraphs, table};
use crate::answer::Part;
use crate::prose::{Prose, Span, counted};
use crate::settings::Field;
use crate::yunikorn::allowance::{groups_in, tightest};
use crate::yunikorn::amounts::{called, figure};
use crate::yunikorn::columns::Measure;
use crate::yunikorn::explained::Explained;
use crate::yunikorn::model::{amounts_in, applications_in};
use crate::yunikorn::words::listed;
use crate::{NodeId, Settings, prose};

pub fn room(tree: &Explained, node: NodeId) -> Vec<Part> {
    let own = &tree[node];
    let guarantee = tree.shape.parent(node).map(|_| tree.guarantee_told(node));
    let mut parts = paragraphs([tree.limit_told(node).then(guarantee)]);
    if tree[tree.origin.root].allocated.is_positive() {
        parts.push(Part::Paragraph(tree.room_told(node)));
    }
    parts.extend(paragraphs(
        tree.size_caveats(&tree.on_show(&own.effective_max)),
    ));
    parts.extend(paragraphs(tree.misreported(node)));
    let kinds = tree.on_show(&own.effective_max.plus(&own.guaranteed).plus(&own.allocated));
    let row = |(kind, _): (&str, i64)| {
        let cell = |measure, unset: &str| match tree.amounts(node, measure).get(kind) {
            Some(amount) => prose!("{}", tree.link(node, measure, figure(kind, amount))),
            None => unset.into(),
        };
        vec![
            called(kind).into(),
            cell(Measure::Guaranteed, "not set"),
            cell(Measure::EffectiveMax, "no limit"),
            prose!(
                "{}",
                tree.capped_by(node, kind).map(|above| tree.holder(above))
            ),
            cell(Measure::Allocated, "0"),
            cell(Measure::Headroom, "no limit"),
        ]
    };
    if !kinds.is_empty() {
        let headings = [
            "Resource",
            "Guaranteed",
            "Effective max",
            "Set by",
            "Allocated",
            "Headroom",
        ];
        parts.extend(table(
            &headings,
            kinds.iter().map(row).collect::<Vec<_>>().into_iter(),
        ));
    }
    let limited = tree
        .shape
        .ancestry(node)
        .filter(|&above| tree[above].max_applications > 0);
    if let Some(above) = limited.min_by_key(|&above| tree[above].max_applications) {
        let most = tree.link(
            above,
            Measure::MaxApplications,
            counted(tree[above].max_applications, "application"),
        );
        parts.push(Part::Paragraph(prose!(
            "At most {} may run in {} at once.",
            most,
            tree.name(above)
        )));
    }
    parts
}

pub fn limits(tree: &Explained, node: NodeId, inputs: &Settings) -> Vec<Part> {
    let usual = |key| tree.origin.settings.get(key).unwrap_or_default();
    let [user, groups] = ["user", "groups"].map(|key| inputs.get(key).unwrap_or(usual(key)));
    let caps = tree
        .limits()
        .caps(&tree.model, node, user, &groups_in(groups));
    let who = match user {
        "" => "A user whom no limit names".into(),
        user => prose!("{}", Span::code(user)),
    };
    let (resources, applications) = tightest(&caps);
    let mut bounds = Vec::from_iter(
        (!resources.is_empty()).then(|| format!("use up to {}", listed(&resources))),
    );
    bounds.extend(applications.map(|most| format!("run up to {}", counted(most, "application"))));
    let opening = match bounds.is_empty() {
        true => prose!("{} is held back by no user or group limit here.", who),
        false => prose!(
            "{} can {} here, if the queue has room.",
            who,
            bounds.join(", and ")
        ),
    };
    let shared =
        (!caps.is_empty()).then_some("Each limit counts all that runs in its queue and below it.");
    let reasons = caps.iter().map(|cap| prose!("{}.", tree.cap_told(cap)));
    let mut parts = paragraphs([opening.then(shared)].into_iter().chain(reasons));
    parts.push(Part::Fields(vec![
        Field::typed("user", "User", usual("user").into()),
        Field::typed("groups", "Their groups", usual("groups").into()),
    ]));
    parts
}

pub fn template(tree: &Explained, node: NodeId) -> Vec<Part> {
    const ANNOTATIONS: &str = "Annotations on a Kubernetes namespace, such as \
        yunikorn.apache.org/namespace.quota, can override this without showing in the file.";
    let bound = match tree[node].effective_max.is_empty() {
        true => "the size of the cluster".into(),
        false => prose!(
            "the {} that {} may use",
            tree.told(node, Measure::EffectiveMax),
            tree.name(node)
        ),
    };
    let Some(owner) = tree[node].template else {
        let opening = prose!(
            "There is no child template here or above, so it gets no guarantee and no max. Only {} limits it.",
            bound
        );
        return paragraphs([opening, ANNOTATIONS.into()]);
    };
    let template = tree.model.item(owner).field("childtemplate");
    let [guaranteed, max] =
        ["guaranteed", "max"].map(|key| amounts_in(template.field("resources").field(key)).kept());
    let mut gets = vec![
        if guaranteed.is_empty() {
            "no guarantee".into()
        } else {
            format!("a guarantee of {}", listed(&guaranteed))
        },
        if max.is_empty() {
            "no max".into()
        } else {
            format!("a max of {}", listed(&max))
        },
    ];
    gets.extend((applications_in(template) > 0).then(|| {
        format!(
            "room for {}",
            counted(applications_in(template), "application")
        )
    }));
    paragraphs([
        prose!("Each such leaf gets the child template of {}: {}. Together they stay within {}.", tree.name(owner), gets.join("; "), bound),
        Prose::from("It has the template’s properties, and none of its parent’s. Queues in the file never get a template.").then(ANNOTATIONS),
    ])
}
