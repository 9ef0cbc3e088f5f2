//! Reading pauses often in every phase, and leaves no long work for later.

use std::cell::RefCell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use sharetree::pace::{Pace, Work};
use sharetree::{Document, Edit, NodeId};

use crate::allocations;
use crate::texts::{OTHER_FORMS, SCHEDULERS};

/// Pauses at every report, and notes it with the work that was done by then.
#[derive(Default)]
struct Watcher(RefCell<Vec<(f32, usize)>>);

impl Pace for Watcher {
    fn progress(&self, done: f32) -> Option<Work<'static, ()>> {
        self.0.borrow_mut().push((done, allocations::count()));
        let mut has_waited = false;
        Some(Box::pin(std::future::poll_fn(
            move |_| match std::mem::replace(&mut has_waited, true) {
                true => Poll::Ready(()),
                false => Poll::Pending,
            },
        )))
    }
}

/// The reports while `text` is read and all that a page first shows of it is asked for.
fn reports(text: &str) -> Vec<(f32, usize)> {
    let watcher = Watcher::default();
    watcher.progress(0.0);
    let mut reading = pin!(Document::open_paced(text.into(), &watcher));
    let mut pauses = 0;
    let document = loop {
        match reading
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            Poll::Ready(document) => break document.unwrap(),
            Poll::Pending => pauses += 1,
        }
    };
    let explanation = document.explanation();
    let _ = (
        explanation.findings(),
        explanation.walk(),
        explanation.fields(),
        explanation.verdict(),
    );
    watcher.progress(1.0);
    assert_eq!(pauses + 2, watcher.0.borrow().len());
    watcher.0.take()
}

#[test]
fn progress_only_rises_and_little_is_done_between_pauses() {
    const QUEUES: usize = 20_000;
    for (form, write) in SCHEDULERS.into_iter().chain(OTHER_FORMS) {
        let reports = reports(&write(QUEUES, 3));
        assert!(reports.len() > QUEUES / 100, "{form}: {}", reports.len());
        for pair in reports.windows(2) {
            let [(from, before), (to, after)] = [pair[0], pair[1]];
            assert!(
                (0.0..0.35).contains(&(to - from)),
                "{form}: from {from} to {to}"
            );
            // So no pass that allocates for each queue goes by without a pause.
            assert!(
                after - before < QUEUES,
                "{form}: {} after {from}",
                after - before
            );
        }
    }
}

#[test]
fn ten_times_the_queues_take_at_most_thirteen_times_the_work_and_memory() {
    for ((form, write), levels) in SCHEDULERS
        .into_iter()
        .flat_map(|each| [(each, 1), (each, 20)])
    {
        let [small, large] = [1_000, 10_000].map(|width| {
            let (text, before) = (write(width, levels), allocations::count());
            let (_, peak) = allocations::peak(|| Document::open(&*text).unwrap());
            [allocations::count() - before, peak]
        });
        assert!(
            (0..2).all(|at| large[at] <= 13 * small[at]),
            "{form}: {small:?}, {large:?}"
        );
    }
}

#[test]
fn an_edit_leaves_the_tree_that_it_was_made_on_as_it_was() {
    let edits = [("capacity", "7w"), ("weight", "7"), ("max", "memory=7Gi")];
    for ((form, write), (field, value)) in SCHEDULERS.into_iter().zip(edits) {
        let document = Document::open(&*write(1_000, 1)).unwrap();
        let text = |document: &Document| document.explanation().export().unwrap().text;
        let before = text(&document);
        let edited = document
            .edited(Edit::set(NodeId(700), field, value))
            .unwrap();
        assert!(
            text(&edited) != before && text(&document) == before,
            "{form}"
        );
    }
}
