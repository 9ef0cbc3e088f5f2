//! All work on a large tree pauses often in every phase, and leaves no long work for later.

use std::cell::RefCell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use sharetree::answer::Question;
use sharetree::export::{Csv, Markdown};
use sharetree::link::{self, Snapshot, View};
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

const QUEUES: usize = 20_000;
/// For each scheduler, a field and a value for it.
const EDITS: [(&str, &str); 3] = [("capacity", "7w"), ("weight", "7"), ("max", "memory=7Gi")];

/// The result of `work`, and how often it paused.
fn finished<T>(mut work: Pin<&mut impl Future<Output = T>>) -> (T, usize) {
    let mut pauses = 0;
    loop {
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => return (result, pauses),
            Poll::Pending => pauses += 1,
        }
    }
}

/// Does `work`, whose progress must only rise, and which must do little between two pauses. Gives
/// its result, and how often it paused.
fn watched<T>(what: &str, work: impl AsyncFnOnce(&dyn Pace) -> T) -> (T, usize) {
    let watcher = Watcher::default();
    watcher.progress(0.0);
    let (result, pauses) = finished(pin!(work(&watcher)));
    watcher.progress(1.0);
    let reports = watcher.0.take();
    assert_eq!(pauses + 2, reports.len(), "{what}");
    for pair in reports.windows(2) {
        let [(from, before), (to, after)] = [pair[0], pair[1]];
        assert!(from <= to, "{what}: from {from} to {to}");
        // So no pass that allocates for each queue goes by without a pause.
        assert!(
            after - before < QUEUES,
            "{what}: {} after {from}",
            after - before
        );
        assert!(
            !what.ends_with(READING) || to - from < 0.35,
            "{what}: from {from} to {to}"
        );
    }
    (result, pauses)
}

const READING: &str = "reading";

/// Asks for all that a page first shows.
fn shown(document: Document) -> Document {
    let tree = document.explanation();
    let _ = (
        tree.findings(),
        tree.walk(),
        tree.fields(),
        tree.verdict(),
        tree.scales(),
    );
    let _ = (
        tree.agreement(),
        sharetree::export::cells(&**tree, NodeId(700)).count(),
    );
    document
}

fn opened(form: &str, text: &str) -> Document {
    let read = async |pace: &dyn Pace| Document::open_paced(text.into(), pace).await.map(shown);
    let (document, pauses) = watched(&format!("{form}, {READING}"), read);
    assert!(pauses > QUEUES / 100, "{form}: {pauses}");
    document.unwrap()
}

/// Every question about a leaf and about the root. Gives the topics that paused.
fn answer_all(form: &str, document: &Document) -> Vec<&'static str> {
    let (tree, mut paused) = (document.explanation(), Vec::new());
    for node in [NodeId(700), tree.tree().root()] {
        let question = Question {
            node: Some(node),
            ..Question::default()
        };
        for topic in tree.topics(&question) {
            let what = format!("{form}, {}", topic.key);
            let (parts, pauses) = watched(&what, async |pace| {
                tree.answer_paced(topic.key, &question, pace).await
            });
            assert!(!parts.is_empty(), "{what}");
            paused.extend((pauses > 0).then_some(topic.key));
        }
    }
    paused
}

fn link_and_export(form: &str, document: &Document) {
    let (view, tree) = (View::default, &**document.explanation());
    let (names, _) = watched(&format!("{form}, names"), async |pace| {
        link::names_paced(document, &view(), pace).await
    });
    assert!(names.len() >= QUEUES, "{form}");
    let (snapshot, pauses) = watched(&format!("{form}, anonymous"), async |pace| {
        Snapshot::anonymous_paced(document, view(), pace).await
    });
    assert!(pauses > 50, "{form}: {pauses}");
    let (fragment, pauses) = watched(&format!("{form}, link"), async |pace| {
        snapshot.fragment_paced(pace).await
    });
    assert!(
        pauses >= snapshot.draft.text.len() >> 15,
        "{form}: {pauses}"
    );
    let (unpacked, pauses) = watched(&format!("{form}, unpacking"), async |pace| {
        Snapshot::unpack(&fragment, pace).await
    });
    assert!(unpacked.unwrap() == snapshot, "{form}");
    assert!(
        pauses >= snapshot.draft.text.len() >> 18,
        "{form}: {pauses}"
    );
    let (tables, _) = watched(&format!("{form}, CSV"), async |pace| {
        let mut text = String::new();
        Csv(tree).write(&mut text, pace).await.map(|()| text)
    });
    assert!(tables.unwrap().lines().count() > QUEUES, "{form}");
    let (written, _) = watched(&format!("{form}, Markdown"), async |pace| {
        Markdown(tree).write(&mut String::new(), pace).await
    });
    written.unwrap();
    let (config, _) = watched(&format!("{form}, config"), async |pace| {
        tree.export_paced(pace).await
    });
    assert_eq!(
        config.is_some(),
        document.source().file_name().is_some(),
        "{form}"
    );
}

#[test]
fn the_other_forms_are_read_and_linked_in_small_pieces() {
    for (form, write) in OTHER_FORMS {
        let document = opened(form, &write(QUEUES, 3));
        watched(form, async |pace| {
            Snapshot::reduced_paced(&document, View::default(), pace).await
        });
    }
}

#[test]
fn edits_answers_links_and_exports_of_a_config_come_in_small_pieces() {
    for ((form, write), (field, value)) in SCHEDULERS.into_iter().zip(EDITS) {
        let (document, edit) = (
            opened(form, &write(QUEUES, 3)),
            Edit::set(NodeId(700), field, value),
        );
        let (edited, pauses) = watched(&format!("{form}, edit"), async |pace| {
            document.edited_paced(edit, pace).await.map(shown)
        });
        assert!(pauses > QUEUES / 100, "{form}: {pauses}");
        let edited = edited.unwrap();
        assert!(answer_all(form, &edited).contains(&"changes"), "{form}");
        link_and_export(form, &edited);
    }
}

#[test]
fn slurms_answers_links_and_exports_come_in_small_pieces() {
    let users = (0..QUEUES).map(|at| format!(" root|u{at}|1|{}\n", at + 1));
    let text =
        "Account|User|RawShares|RawUsage\nroot|||\n".to_string() + &users.collect::<String>();
    let mut draft = sharetree::Draft::from(&*text);
    draft.settings = draft.settings.with("algorithm", "classic");
    let (document, edit) = (
        Document::open(draft).unwrap(),
        Edit::set(NodeId(9), "shares", "7"),
    );
    let (edited, pauses) = watched("Slurm, edit", async |pace| {
        document.edited_paced(edit, pace).await
    });
    assert!(pauses > 5, "{pauses}");
    let document = edited.unwrap();
    let paused = answer_all("Slurm", &document);
    for topic in ["move-up", "forecast", "changes", "algorithms"] {
        assert!(paused.contains(&topic), "{topic}");
    }
    link_and_export("Slurm", &document);
}

#[test]
fn a_saved_file_is_cut_only_between_letters() {
    const LETTERS: &str = "é\"\n€\\u😀\u{1}plain text";
    for shift in 0..40 {
        let text = " ".repeat(shift) + &LETTERS.repeat(25_000);
        let mut snapshot = Snapshot::default();
        snapshot.draft.text = text.into();
        // So many that a cut falls beyond the text's end too.
        snapshot.draft.edits = vec![Edit::set(NodeId(1), "shares", "7"); 7_000];
        let (file, pauses) = watched("writing", async |pace| snapshot.file_paced(pace).await);
        assert!(pauses > 1);
        // Some tools write every letter outside ASCII as an escape, or as a pair of them.
        for file in [file.replace('😀', r"\ud83d\ude00"), file] {
            let watcher = Watcher::default();
            let read = finished(pin!(Snapshot::unpack(&file, &watcher))).0;
            assert!(
                read.unwrap() == snapshot && watcher.0.take().len() > 2,
                "{shift}"
            );
        }
    }
}

#[test]
fn a_fault_in_a_long_saved_file_has_its_place_in_the_whole() {
    let mut snapshot = Snapshot::default();
    snapshot.draft.text = "a row of text\n".repeat(50_000).into();
    let mut file = snapshot.file();
    let fault = |file: &str| Snapshot::read(file).unwrap().unwrap_err();
    assert_eq!(fault(&file[..600_000]).code, "file-cut");
    let place = 600_000 + file[600_000..].find("row").unwrap();
    file.insert_str(place, r"\q");
    let message = fault(&file).to_string();
    assert!(
        message.contains(&format!("column {}", place + 2)),
        "{message}"
    );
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
    for ((form, write), (field, value)) in SCHEDULERS.into_iter().zip(EDITS) {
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
