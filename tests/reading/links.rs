//! The reduced text that links hold.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{collection, option, sample};
use sharetree::scheduler::{NameKind, Source};
use sharetree::slurm::f80::F80;
use sharetree::slurm::listing::{Digits, Job, Listing, Printed, Row, Shares, Usage};

use crate::{cases, files_in, read, unnumbered};

#[track_caller]
fn assert_survives(listing: &Listing) {
    let without_lines = |listing: &Listing| Listing {
        rows: unnumbered(&listing.rows),
        ..listing.clone()
    };
    let text = listing.reduced(&mut |_, name| name.into());
    assert!(sharetree::slurm::read::recognises(&text));
    assert_eq!(
        without_lines(&read(&text)),
        without_lines(listing),
        "{text}"
    );
}

#[test]
fn recordings_read_back() {
    for file in cases().iter().flat_map(|case| files_in(case)) {
        if file.extension().is_some_and(|extension| extension == "txt") {
            assert_survives(&read(&std::fs::read_to_string(file).unwrap()));
        }
    }
}

/// Links in the wild hold text like this, so it must never change.
const FROZEN: &str = "%slurm 1|pc|demo
root||||208|0|1
a%7Cb||0|parent|~1.5:d2|0.5:a|||||||7
a%7Cb|ana||3|12|0.25|0.5|1|48639:s5|0.1|gpu|4
c+|bo|-|1|=25e-1
%j|77|ana||gpu|1200||AGE=200|FAIRSHARE=1000
";

#[test]
fn frozen_text_still_reads() {
    let listing = read(FROZEN);
    let parents: Vec<_> = listing.rows.iter().map(|row| row.parent).collect();
    assert_eq!(parents, [None, Some(0), Some(1), None]);
    let ana = &listing.rows[2];
    let reals = [
        ana.norm_shares,
        ana.effective_usage,
        ana.fairshare,
        ana.level_fs,
        ana.norm_usage,
    ];
    assert_eq!(
        reals.map(|real| real.unwrap().value),
        [0.25, 0.5, 1.0, 48639.0, 0.1]
    );
    assert_eq!(
        (&*ana.account, ana.shares, ana.held),
        ("a|b", Some(Shares::Count(3)), Some(4))
    );
    assert_eq!(listing.rows[1].peer_shares, Some(7));
    assert_eq!(listing.rows[3].usage, Some(Usage::Exact(F80::from(2.5))));
    assert_eq!(
        listing.jobs[0].factors,
        [("AGE", 200.0), ("FAIRSHARE", 1000.0)]
    );
    assert!(listing.cut && listing.shows_partitions && !listing.typed);
}

#[test]
fn every_name_but_root_is_replaced() {
    let mut renamed = Vec::new();
    let text = read(FROZEN).reduced(&mut |kind, name| {
        renamed.push((kind, name.to_string()));
        format!("n{}", name.len())
    });
    for name in ["demo", "a%7Cb", "ana", "gpu", "bo", "c+"] {
        assert!(!text.contains(name), "{name} in {text}");
    }
    assert!(
        renamed.contains(&(NameKind::Cluster, "demo".into()))
            && renamed.contains(&(NameKind::Partition, "gpu".into()))
    );
    let listing = read(&text);
    assert_eq!(
        [0, 3].map(|place| &*listing.rows[place].account),
        ["root", "n2+"]
    );
}

fn name() -> impl Strategy<Value = std::rc::Rc<str>> {
    let parts = sample::select(vec![
        "a", "B", "%", "%j", "%25", "|", " ", "\n", "\r", "é", "#", "\"", "+",
    ]);
    collection::vec(parts, 1..4).prop_map(|parts| parts.concat().into())
}

fn printed() -> impl Strategy<Value = Printed> {
    let digits = prop_oneof![
        (0..9_u8).prop_map(Digits::Decimals),
        (1..9_u8).prop_map(Digits::Significant),
        Just(Digits::All)
    ];
    let value = prop_oneof![
        0.0..1.0,
        prop::num::f64::POSITIVE | prop::num::f64::NORMAL | prop::num::f64::ZERO
    ];
    (value, digits).prop_map(|(value, digits)| Printed { value, digits })
}

fn row() -> impl Strategy<Value = Row> {
    let shares = prop_oneof![(0..1000_u32).prop_map(Shares::Count), Just(Shares::Parent)];
    let usage = prop_oneof![
        any::<u64>().prop_map(Usage::Truncated),
        printed().prop_map(Usage::Rounded),
        (any::<u64>(), 1..u64::MAX).prop_map(|(a, b)| Usage::Exact(F80::from(a) / F80::from(b))),
    ];
    let names = (name(), option::of(name()), option::of(name()));
    let reals = prop::array::uniform5(option::of(printed()));
    let counts = any::<[Option<u32>; 4]>();
    (names, option::of(shares), option::of(usage), reals, counts).prop_map(
        |(names, shares, usage, reals, counts)| {
            let (account, user, partition) = names;
            let [
                norm_shares,
                norm_usage,
                effective_usage,
                fairshare,
                level_fs,
            ] = reals;
            let [parent, held, peer_shares, users_ahead] = counts;
            Row {
                line: 0,
                account,
                user,
                partition,
                parent,
                shares,
                usage,
                norm_shares,
                norm_usage,
                effective_usage,
                fairshare,
                level_fs,
                held,
                peer_shares,
                users_ahead,
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_listing_reads_back(
        mut rows in collection::vec(row(), 1..12),
        cluster in option::of(name()),
        flags: [bool; 4],
        job in (name(), option::of(name()), option::of(-1e9..1e9), -1e4..1e4),
    ) {
        let mut accounts: Vec<u32> = Vec::new();
        for (place, row) in (0..).zip(&mut rows) {
            row.parent = row.parent.and_then(|any| accounts.get(any as usize % accounts.len().max(1)).copied());
            if row.user.is_none() {
                row.account = format!("{place}{}", row.account).into();
                accounts.push(place);
            }
        }
        let [typed, shows_partitions, cut, normalized] = flags;
        let (id, user, priority, nice) = job;
        let jobs = vec![Job { id, user, priority, normalized, factors: vec![("NICE", nice)], ..Job::default() }];
        assert_survives(&Listing { rows, cluster, typed, shows_partitions, cut, jobs });
    }
}
