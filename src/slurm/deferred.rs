//! What a whole listing under Fair Tree never runs, and a browser's first download leaves out.
//!
//! Reading any other listing calls [`fetch`] first, so all that follows it may call [`deferred`].
//! So may code in the part `more`, which builds on this one.

use super::answers::why;
use super::bounds::Bounds;
use super::classic::sentences::Teller;
use super::classic::{self, Scores};
use super::cluster::Cluster;
use super::columns::Measure;
use super::explained::Explained;
use super::fair_tree::{self, Ranking, ranges};
use super::figures::Figure;
use super::findings::extent;
use super::infer::{Census, Certainty, Fitted, Origin, census, formula, gaps, others};
use super::listing::Listing;
use super::method::{Choices, Formula};
use super::placement;
use super::progress::Progress;
use crate::answer::{Action, Part};
use crate::explanation::Rung;
use crate::pace::{Pace, Work};
use crate::prose::Prose;
use crate::walk::Step;
use crate::{Finding, NodeId, lazy};

pub(super) struct Deferred {
    pub classic: Classic,
    pub partial: Partial,
    pub place_by_trial: for<'a> fn(&'a Listing, Choices, &'a dyn Pace) -> Work<'a, Option<Origin>>,
}

/// For the classic and depth-oblivious formulas.
pub(super) struct Classic {
    pub pick: for<'a> fn(Cluster, Choices, &'a mut Certainty, &'a Progress) -> Work<'a, Fitted>,
    pub run: for<'a> fn(&'a Cluster, &'a Progress) -> Work<'a, Scores>,
    pub figure: fn(&Explained, &Scores, NodeId, Measure) -> Option<Figure>,
    pub lines: fn(Formula) -> Vec<Prose>,
    pub sentence: fn(Teller, Step) -> Prose,
    pub rung: fn(Teller, &[NodeId], usize) -> Option<Rung>,
    pub departures: fn(&Teller) -> Vec<Finding>,
    pub why: fn(Teller, NodeId) -> (Vec<Part>, Action),
}

/// For a listing that lacks rows or numbers.
pub(super) struct Partial {
    pub take_census: fn(&Cluster, &[Bounds]) -> Census,
    pub add_others: fn(&mut Cluster, &[Bounds]),
    pub fill_gaps: fn(&mut Cluster, &Ranking, u32) -> Vec<NodeId>,
    pub with_unseen: fn(&Cluster, NodeId, Vec<NodeId>, bool) -> Vec<NodeId>,
    pub unplaced: fn(&fair_tree::sentences::Teller, NodeId) -> why::Unplaced,
    pub rank_ranges: fn(&Cluster, &Ranking) -> Vec<Span>,
    pub what_lacks: fn(&Explained) -> [Option<Finding>; 2],
}

/// The worst rank and the best.
type Span = (u32, u32);

const DEFERRED: Deferred = Deferred {
    classic: Classic {
        pick: |cluster, choices, certainty, progress| {
            Box::pin(formula::pick_other(cluster, choices, certainty, progress))
        },
        run: |cluster, progress| Box::pin(classic::run(cluster, progress)),
        figure: Explained::scored,
        lines: classic::sentences::lines,
        sentence: |teller, step| teller.sentence(step),
        rung: |teller, run, step| teller.rung(run, step),
        departures: classic::departures::findings,
        why: why::scored,
    },
    partial: Partial {
        take_census: census::take,
        add_others: others::add_rows,
        fill_gaps: gaps::add_rows,
        with_unseen: ranges::with_unseen,
        unplaced: why::unplaced,
        rank_ranges: ranges::rank_ranges,
        what_lacks: extent::what_lacks,
    },
    place_by_trial: |listing, choices, pace| Box::pin(placement::by_trial(listing, choices, pace)),
};

pub(super) fn fetch() -> Result<&'static Deferred, Finding> {
    lazy!(pastes, &'static Deferred, &DEFERRED)
}

pub(super) fn deferred() -> &'static Deferred {
    fetch().expect("its part is here")
}
