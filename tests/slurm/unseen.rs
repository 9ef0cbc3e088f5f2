//! Rows that a paste leaves out are shown only where it puts them.

use sharetree::answer::Effect;
use sharetree::picture::{self, View};
use sharetree::{Document, Edit, NodeId, Settings};

use crate::asking::*;
use crate::recording::*;

/// One user's own view, of a cluster whose other accounts are idle.
const OWN_VIEW: &str = "\
Account|User|RawShares|NormShares|RawUsage|EffectvUsage|FairShare
root|||0.000000|8000|1.000000|
 lab||1|0.250000|8000|1.000000|
  lab|ada|1|0.100000|400|0.050000|0.400000
";

fn counted() -> Document {
    open_with(OWN_VIEW, Settings::default().with("users", "20"))
}

/// All of the last account of a cluster.
fn one_account() -> Document {
    let text = "\
Account|User|RawShares|NormShares|RawUsage|EffectvUsage|FairShare
root|||0.000000|9000|1.000000|
 lab||1|0.250000|6000|0.666667|
  lab|ada|1|0.333333|2940|0.490000|0.100000
  lab|bo|1|0.333333|3000|0.500000|0.050000
  lab|cy|1|0.333333|60|0.010000|0.150000
";
    open_with(text, Settings::default().with("users", "20"))
}

fn names(document: &Document, nodes: &[NodeId]) -> Vec<String> {
    let name = |&node| document.explanation().node(node).name.into();
    nodes.iter().map(name).collect()
}

#[test]
fn users_whose_account_is_unknown_get_no_parent() {
    let document = counted();
    let tree = &**document.explanation();
    let mut adrift = tree.tree().rows().to_vec();
    adrift.retain(|&node| tree.is_adrift(node));
    assert_eq!(
        names(&document, &adrift),
        ["12 more users, somewhere", "7 more users, somewhere"]
    );
    assert!(adrift.iter().all(|&node| tree.indent(node) == 0));
    for step in 0..=tree.walk().last_step() {
        let scene = picture::scene(tree, step, &View::default(), 900);
        let edges = scene.groups.iter().filter(|group| group.class == "edge");
        assert_eq!(edges.count(), tree.tree().rows().len() - 1 - adrift.len());
        assert!(!tree.sentence(step).to_string().contains("more users"));
    }
}

#[test]
fn users_who_fit_only_one_account_keep_it() {
    let document = one_account();
    let tree = &**document.explanation();
    let unseen = *tree.tree().rows().last().unwrap();
    assert_eq!(
        (tree.node(unseen).name, tree.indent(unseen)),
        ("17 more users", 1)
    );
}

#[test]
fn unlisted_peers_stand_where_their_shares_and_usage_put_them() {
    let document = open(OWN_VIEW);
    let tree = &**document.explanation();
    let order = |node| names(&document, tree.walk().sorted.children(node));
    assert_eq!(order(tree.tree().root()), ["others", "lab"]);
    assert_eq!(order(find(tree, "lab")), ["ada", "others"]);
}

#[test]
fn the_step_shown_is_the_comparison_that_the_answer_names() {
    let document = open(OWN_VIEW);
    assert_says(
        &ask(&document, "why", &["ada"]),
        &[
            "60% of them are ahead",
            "the weakest is lab",
            "It has 25% of the shares and all of the usage",
        ],
    );
    assert_says(
        &ask(&document, "move-up", &["ada"]),
        &[
            "does not show who is ahead",
            "Start with lab",
            "sshare -alP",
        ],
    );
    let Effect::Seek(step) = &effects(&document, "why", &question(&document, &["ada"]))[1] else {
        panic!("no step");
    };
    assert_eq!((step.node, &*step.kind), (NodeId(0), "sort"));
}

#[test]
fn a_small_cut_passes_no_unseen_account_that_it_cannot_reach() {
    let document = one_account();
    let bo = find(&**document.explanation(), "bo");
    // Any account ahead has a share or more for at most 3,000 of usage.
    let after = document.edited(Edit::set(bo, "usage", "2900")).unwrap();
    assert_eq!(cell(&**after.explanation(), bo, "rank").text, "2");
}

#[test]
fn an_unseen_user_may_have_the_usage_of_a_parent_account() {
    // The user between ada and bo has 1 share for the 5,000 that lab does not list.
    let text = "\
Account|User|RawShares|NormShares|RawUsage|EffectvUsage|FairShare
root|||0.000000|14100|1.000000|
 root|ada|1|0.333333|100|0.007092|1.000000
 lab||parent|0.000000|14000|0.992908|
  lab|bo|1|0.333333|9000|0.638298|0.333333
";
    let document = open_with(text, Settings::default().with("users", "3"));
    let bo = find(&**document.explanation(), "bo");
    let after = document.edited(Edit::set(bo, "shares", "2")).unwrap();
    let (_, best) = cell(&**after.explanation(), bo, "rank").range.unwrap();
    assert!(best >= 2.0);
}

#[test]
fn a_narrow_ladder_cuts_no_words() {
    for document in [open(OWN_VIEW), counted()] {
        let tree = &**document.explanation();
        let svg = picture::svg(
            tree,
            tree.walk().last_step(),
            &View::default(),
            Some(340),
            false,
        );
        assert!(!svg.contains('…'), "{svg}");
    }
}

/// Rows that Slurm printed under classic. Their NormShares leave the total of the shares open.
#[test]
fn unseen_shares_are_no_proof_of_depth_oblivious() {
    let document = open(
        "\
Account|User|RawShares|NormShares|RawUsage|NormUsage|EffectvUsage|FairShare
root|||1.000000|1921414537||1.000000|0.500000
 acct009||1|0.000092|50637041|0.026354|0.026354|0.000000
  acct009|user009|10|0.000012|0|0.000000|0.003336|0.000000
  acct009|user010|10|0.000012|23185|0.000012|0.003346|0.000000
  acct009|user014|10|0.000012|0|0.000000|0.003336|0.000000
  acct009|user020|1|0.000001|0|0.000000|0.000334|0.000000
  acct009|user081|1|0.000001|22388|0.000012|0.000345|0.000000
  acct009|user092|10|0.000012|3294134|0.001714|0.004833|0.000000
",
    );
    let tree = &**document.explanation();
    assert_eq!(tree.algorithm().key, "classic");
    let codes: Vec<_> = tree.findings().iter().map(|finding| finding.code).collect();
    assert_eq!(codes, ["partial", "algorithm-unknown"]);
}
