//! Says what a paste leaves out, what was inferred in its place, and what would fetch the rest.

use crate::answer::{Action, Effect};
use crate::cell::Known;
use crate::prose::{Prose, Span, counted, grouped};
use crate::slurm::cells::sshare_real;
use crate::slurm::columns::Measure;
use crate::slurm::deferred::deferred;
use crate::slurm::explained::Explained;
use crate::slurm::infer::Census;
use crate::slurm::method::Formula;
use crate::{Finding, prose};

pub fn findings(tree: &Explained) -> impl Iterator<Item = Finding> {
    let [rows, inputs] = match tree.cluster.whole {
        true => [None, None],
        false => (deferred().partial.what_lacks)(tree),
    };
    [rows, typed_as_whole(tree), inputs, unsure_method(tree)]
        .into_iter()
        .flatten()
}

/// What is said of missing rows, and of missing numbers.
pub fn what_lacks(tree: &Explained) -> [Option<Finding>; 2] {
    [partial(tree), missing_inputs(tree)]
}

fn setting(label: impl Into<String>, key: &'static str, value: &str) -> Action {
    Action::new(
        label,
        Effect::Setting {
            key,
            value: value.into(),
        },
    )
}

fn partial(tree: &Explained) -> Option<Finding> {
    let (cluster, origin) = (&tree.cluster, &tree.origin);
    if origin.complete {
        return None;
    }
    let listed = cluster.users().count();
    let whole = prose!(
        "{} prints the whole tree, unless the site keeps usage private.",
        Span::code("sshare -alP")
    );
    if !cluster.method.is_fair_tree() {
        return Some(Finding::note("partial", "This is a part of the cluster’s tree. What the other rows hold is inferred where the numbers allow.").with_hint(whole));
    }
    let Some(count) = cluster.user_count else {
        let message = prose!(
            "This is a part of the cluster’s tree, with {}. It does not show how many there are in all, so it gives no ranks.",
            counted(listed, "user")
        );
        let command = prose!(
            "{} counts them. Give that number as “Users in the cluster”.",
            Span::code("sshare -aUn | wc -l")
        );
        let mut finding = Finding::note("user-count-unknown", message).asking_for("users");
        if cluster
            .listing
            .rows
            .iter()
            .all(|row| row.norm_shares.or(row.fairshare).is_none())
            && cluster.row(cluster.root()).is_some()
        {
            finding = finding.with_action(setting(
                "No, it is the whole cluster",
                "users",
                &listed.to_string(),
            ));
        }
        return Some(match origin.census {
            Census::AtLeast(least) if listed >= 5 => finding
                .with_hint(
                    prose!(
                        "Its FairShare values fit {} users, but larger numbers too.",
                        least
                    )
                    .then(command),
                )
                .with_action(setting(
                    format!("Assume {} users", grouped(least.into())),
                    "users",
                    &least.to_string(),
                )),
            _ => finding.with_hint(command),
        });
    };
    let fairshare = |user| {
        tree.as_pasted(user, Measure::FairShare)
            .map(|printed| sshare_real(printed.value))
    };
    let how = match origin.census {
        _ if origin.choices.user_count.is_some() => Prose::default(),
        Census::Neighbours(_, upper, lower) => prose!(
            "Each rank is worth the same step of FairShare. {} ({}) and {} ({}) are one rank apart, and that step is 1 ÷ {}.",
            tree.name(upper),
            fairshare(upper),
            tree.name(lower),
            fairshare(lower),
            count
        ),
        Census::Multiples(_, values) => prose!(
            "FairShare is a rank divided by the number of users, and all {} different values here are whole steps of 1 ÷ {}.",
            values,
            count
        ),
        Census::Silent | Census::AtLeast(_) => Prose::default(),
    };
    let message = match listed == count as usize {
        true => prose!(
            "The paste has all {} of the cluster, but does not show where each account sits.",
            counted(count, "user")
        ),
        false => prose!(
            "This is a part of the cluster’s tree, with {} of its {}.",
            listed,
            counted(count, "user")
        ),
    };
    Some(Finding::note("partial", message.then(how)).with_hint(whole))
}

fn typed_as_whole(tree: &Explained) -> Option<Finding> {
    let cluster = &tree.cluster;
    let is_rootless =
        cluster.listing.typed && cluster.whole && cluster.row(cluster.root()).is_none();
    is_rootless.then(|| {
        Finding::note("taken-as-whole", "The table has no row for root, and is taken to be the whole cluster.")
            .with_hint(prose!("If it is a part of a real cluster, its ranks are only among these users. Paste {} for the true ones.", Span::code("sshare -alP")))
    })
}

fn missing_inputs(tree: &Explained) -> Option<Finding> {
    let rows = &tree.cluster.listing.rows;
    let hint = prose!("{} prints all that is needed.", Span::code("sshare -alP"));
    if rows.iter().all(|row| row.shares.is_none()) {
        Some(
            Finding::note(
                "no-shares",
                "The paste has no RawShares, so its values cannot be worked out afresh.",
            )
            .with_hint(hint),
        )
    } else if rows.iter().all(|row| row.usage.is_none()) && !tree.origin.choices.idle {
        let finding = Finding::note(
            "no-usage",
            "The paste has no usage, and FairShare cannot be worked out without it.",
        )
        .with_hint(hint);
        Some(finding.with_action(setting("Start everyone at no usage", "usage", "none")))
    } else {
        None
    }
}

fn unsure_method(tree: &Explained) -> Option<Finding> {
    let (origin, method) = (&tree.origin, tree.cluster.method);
    let has_results = tree.cluster.has_results
        && tree
            .cluster
            .listing
            .rows
            .iter()
            .any(|row| row.fairshare.is_some());
    let ask = |what| {
        prose!(
            "{} tells.",
            Span::code(format!("scontrol show config | grep {what}"))
        )
    };
    if !has_results {
        None
    } else if origin.formula_known == Known::Unknown {
        let (message, other) = match method.formula {
            Formula::FairTree => (
                "These numbers do not show which algorithm the cluster uses. Fair Tree, the default, is assumed.",
                Formula::Classic,
            ),
            _ => (
                "This does not look like Fair Tree, and does not tell classic from depth-oblivious. Classic is assumed.",
                Formula::DepthOblivious,
            ),
        };
        let other = other.algorithm();
        let action = setting(
            format!("Use {}", other.name.to_ascii_lowercase()),
            "algorithm",
            other.key,
        );
        Some(
            Finding::note("algorithm-unknown", message)
                .with_hint(ask("PriorityFlags"))
                .with_action(action),
        )
    } else if !method.is_fair_tree()
        && origin.dampening_known == Known::Unknown
        && method.matches(origin.printed_by)
    {
        let message = prose!(
            "These numbers do not show the dampening factor. {} is assumed.",
            method.dampening
        );
        Some(Finding::note("dampening-unknown", message).with_hint(ask("Dampening")))
    } else {
        None
    }
}
