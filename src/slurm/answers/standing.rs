//! Is my number good, and do my labmates' jobs count against me?

use super::paragraphs;
use crate::answer::Part;
use crate::pace::Pace;
use crate::prose::{Prose, counted, percent};
use crate::slurm::classic::Rule;
use crate::slurm::columns::Measure;
use crate::slurm::explained::{Explained, Outcome};
use crate::slurm::f80::F80;
use crate::slurm::infer::UNNAMED;
use crate::slurm::trials::Trials;
use crate::{NodeId, prose};

pub fn is_it_good(tree: &Explained, user: NodeId) -> Vec<Part> {
    let Some(fairshare) = tree.number(user, Measure::FairShare) else {
        return Vec::new();
    };
    let (name, cluster) = (tree.name(user), &tree.cluster);
    let (mut active, mut ahead) = (0, 0);
    for other in cluster.users().filter(|_| cluster.whole) {
        if other != user && cluster[other].usage.to_f64() >= 1.0 {
            active += 1;
            ahead += usize::from(tree.fairshare(other) > Some(fairshare));
        }
    }
    let among_active = (active > 0).then(|| {
        prose!("It matters only against those who have jobs waiting too. Of the {} with any recent usage, {} ahead of {}.", counted(active, "other user"), if ahead == 1 { "1 is".into() } else { prose!("{} are", ahead) }, name)
    });
    let meaning = tree.by_algorithm(
        (),
        |_, ()| {
            let verdict = match fairshare {
                1.0.. => "It is the best there is.".into(),
                _ => prose!("It means that {} of the cluster’s users are ahead of {}.", percent(1.0 - fairshare), name),
            };
            verdict.then("It is only a place in a ranking, so 0.5 does not mean a fair share of anything, and the top is often taken up by people who run nothing.")
        },
        |teller, ()| {
            let target = teller.on_target();
            let verdict = match fairshare - target {
                0.01.. => "less than their share, so it is good",
                ..-0.01 => "more than their share, so it is low",
                _ => "just about their share",
            };
            prose!("{} means being charged for exactly one’s share, and 1 for nothing. {} is charged for {}.", format!("{target:.3}"), name, verdict)
        },
    );
    paragraphs([Some(meaning), among_active])
}

pub async fn labmates(tree: &Explained, user: NodeId, pace: &dyn Pace) -> Vec<Part> {
    let cluster = &tree.cluster;
    let (name, group) = (tree.name(user), cluster.peers.parent(user).unwrap_or(user));
    let account = match cluster[user].parent {
        Some(own) if *cluster[group].name == *UNNAMED && own != group => {
            prose!("the account above {}", tree.name(own))
        }
        _ => prose!("{}", tree.name(group)),
    };
    let principle = match &tree.outcome {
        _ if group == cluster.root() => prose!(
            "No. {} is compared directly under root, so there is no account to share the blame with.",
            name
        ),
        Outcome::Ranked(_) => prose!(
            "Yes. All that is run in {} adds to its usage, and the account is compared with its siblings before anyone in it is ranked. Within the account it is the other way round: those who run more fall behind {}.",
            account,
            name
        ),
        Outcome::Scored(scores) if scores.of(user).rule == Rule::Own => prose!(
            "Not while {} has no usage, but they will after the first job.",
            name
        ),
        Outcome::Scored(_) => prose!(
            "Yes. What {} is charged for depends on the usage of {} as a whole.",
            name,
            account
        ),
    };
    paragraphs([
        Some(principle),
        without_labmates(tree, user, group, pace).await,
    ])
}

/// The user's FairShare had the rest of their account run nothing.
async fn without_labmates(
    tree: &Explained,
    user: NodeId,
    group: NodeId,
    pace: &dyn Pace,
) -> Option<Prose> {
    let cluster = &tree.cluster;
    if group == cluster.root() {
        return None;
    }
    // An account that has no row has no usage to go by, but a `parent` account below it may.
    let has_usage = |&account: &NodeId| tree.number(account, Measure::Usage).is_some();
    let group = Some(group).filter(has_usage).or(cluster[user].parent)?;
    let (own, total) = (
        tree.usage(user).value()?,
        tree.number(group, Measure::Usage)?,
    );
    if cluster[group].usage == F80::ZERO || own >= total {
        return Some(prose!(
            "As it is, nobody else in {} has run anything.",
            tree.name(group)
        ));
    }
    let part = prose!(
        "Others ran {} of the usage of {}.",
        percent((1.0 - own / total).min(if own > 0.0 { 0.9999 } else { 1.0 })),
        tree.name(group)
    );
    let settings = [
        (group, "usage", "0".into()),
        (user, "usage", cluster[user].usage.to_string()),
    ];
    let after = (Trials::new(tree, user, user, pace).run(&settings).await)
        .map(|after| after.tree.short(after.user, Measure::FairShare).text);
    let now = tree.short(user, Measure::FairShare);
    let without = after
        .filter(|after| after != "?")
        .map(|after| match after == now.text {
            true => prose!(
                "Without that, the FairShare of {} would still be {}.",
                tree.name(user),
                now
            ),
            false => prose!(
                "Without that, the FairShare of {} would be {}{}.",
                tree.name(user),
                after,
                (now.text != "?").then(|| prose!(" instead of {}", now))
            ),
        });
    Some(part.then(without))
}
