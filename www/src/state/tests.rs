use sharetree::link::Snapshot;
use sharetree::pace::at_once;
use sharetree::scheduler::SCHEDULERS;
use sharetree::tree::NodeKind;

use super::*;

const PAIR: &str = "Account|User|RawShares|RawUsage\nroot|||\n root|ann|1|10\n root|bob|1|20\n";

fn example() -> State {
    let example = &SCHEDULERS[0].examples()[0];
    let mut state = State::new(Document::open(example.text).unwrap(), true);
    state.present(example);
    state
}

impl State {
    /// Applies an action, and does the session's part in all that it asks for.
    fn run(&mut self, action: Action) {
        self.apply(action);
        while self.work() {}
    }

    /// Applies a change that takes longer than a frame.
    fn begin(&mut self, action: Action) {
        self.apply(action);
        self.apply(Action::Lingers);
    }

    /// Ends the work in hand, if there is any.
    fn work(&mut self) -> bool {
        let end = match (&self.revision, &self.reading) {
            (Some(revision), _) => Action::Revised(at_once(async |pace| revision.make(pace).await)),
            (_, Some(request)) if matches!(request.purpose, Purpose::Unpack) => {
                Action::Unpacked(Snapshot::read(&request.draft.text).unwrap())
            }
            (_, Some(request)) => Action::Opened(Document::open(request.draft.clone())),
            _ => return false,
        };
        self.apply(end);
        true
    }

    fn named(&self, name: &str) -> NodeId {
        self.explanation().search(name)[0]
    }

    fn result(&self, name: &str) -> String {
        let (node, column) = (self.named(name), self.explanation().algorithm().result);
        self.explanation().cell(CellId { node, column }).text
    }

    fn usage_cell(&self, name: &str) -> CellId {
        let mut columns = self.explanation().algorithm().columns.iter();
        let column = columns.find(|column| column.name == "RawUsage").unwrap();
        CellId {
            node: self.named(name),
            column,
        }
    }

    fn usage(&self, name: &str, value: &str) -> Edit {
        let CellId { node, column } = self.usage_cell(name);
        Edit::set(node, column.key, value)
    }
}

#[test]
fn playing_stops_at_the_end_and_starts_again_from_the_top() {
    let mut state = example();
    state.run(Action::TogglePlay);
    for step in 1..state.last_step() {
        assert_eq!((state.step, state.playing), (step, true));
        state.run(Action::Tick);
    }
    assert!(state.is_finished() && !state.playing);
    state.run(Action::TogglePlay);
    assert_eq!((state.step, state.playing), (0, true));
}

#[test]
fn undo_and_redo_cross_edits_and_loads() {
    let mut state = example();
    state.run(Action::open(PAIR));
    state.run(Action::Edit(state.usage("ann", "30")));
    state.run(Action::example(&SCHEDULERS[0].examples()[0]));
    state.run(Action::Undo);
    assert_eq!(state.result("ann"), "0.500000");
    state.run(Action::Undo);
    assert_eq!(state.result("ann"), "1.000000");
    state.run(Action::Undo);
    assert!(state.explanation().search("ann").is_empty() && !state.history.can_undo());
    state.run(Action::Redo);
    state.run(Action::Redo);
    assert_eq!(state.result("ann"), "0.500000");
    assert!(state.history.can_redo());
    state.run(Action::Edit(state.usage("bob", "40")));
    assert!(!state.history.can_redo());
}

#[test]
fn a_drag_is_one_edit() {
    let mut state = example();
    state.run(Action::open(PAIR));
    for value in [15, 25, 35] {
        state.run(Action::Drag(state.usage_cell("ann"), value));
    }
    state.run(Action::Release);
    assert_eq!(state.history.draft().edits, [state.usage("ann", "35")]);
    assert_eq!(state.history.draft(), state.document.draft());
}

#[test]
fn unreadable_text_keeps_the_tree_and_the_text() {
    let mut state = example();
    state.run(Action::open("hello"));
    assert_eq!(&*state.unread.as_ref().unwrap().0.text, "hello");
    assert_eq!(state.result("eli"), "1.000000");
    assert!(!state.history.can_undo());
}

#[test]
fn a_link_opens_unless_it_is_cut_or_cancelled() {
    let (mut state, draft) = (example(), PAIR.into());
    let link = Snapshot {
        draft,
        ..Snapshot::default()
    }
    .fragment();
    state.run(Action::open(&link[..30]));
    assert_eq!(state.refusal.as_ref().unwrap().code, "link-cut");
    state.apply(Action::open(&link));
    state.apply(Action::Cancel);
    state.run(Action::Unpacked(Snapshot::read(&link).unwrap()));
    assert!(state.unread.is_none() && !state.history.can_undo());
    state.run(Action::open(&link));
    assert_eq!(state.result("bob"), "0.500000");
}

#[test]
fn a_cancelled_reading_changes_nothing() {
    let mut state = example();
    state.apply(Action::open(PAIR));
    state.apply(Action::Cancel);
    state.apply(Action::Opened(Document::open(PAIR)));
    assert!(state.explanation().search("ann").is_empty());
}

#[test]
fn undoing_an_addition_forgets_its_node() {
    let mut state = example();
    state.run(Action::Prompt(Prompt::Add(
        state.named("physics"),
        NodeKind::User,
    )));
    state.run(Action::Submit("zoe".into()));
    let zoe = state.named("zoe");
    assert_eq!(state.view.selection, Some(zoe));
    state.run(Action::Hover(Some(zoe)));
    state.run(Action::Undo);
    assert_eq!((state.view.selection, state.hover), (None, None));
}

#[test]
fn an_edit_keeps_the_walk_on_its_node() {
    let mut state = example();
    state.run(Action::Choose(state.named("ada")));
    state.run(Action::Move(Move::ToSelection));
    let before = state.step;
    state.run(Action::Edit(state.usage("ada", "1")));
    assert!(state.step < before);
    assert_eq!(
        state.explanation().walk().steps[state.step].node,
        state.named("ada")
    );
}

#[test]
fn a_read_only_explainer_takes_no_edit() {
    let mut state = State::new(Document::open(PAIR).unwrap(), false);
    state.run(Action::Edit(state.usage("ann", "30")));
    state.run(Action::Drag(state.usage_cell("ann"), 30));
    assert_eq!(state.result("ann"), "1.000000");
}

#[test]
fn a_history_lets_go_of_its_oldest_texts() {
    let undos = |mut history: History| {
        std::iter::from_fn(|| history.can_undo().then(|| history.undo())).count()
    };
    let mut history = History::new("".into());
    (0..30).for_each(|_| history.load(PAIR.into()));
    assert_eq!(undos(history.clone()), 19);

    let largest = " ".repeat(sharetree::limits::BYTES);
    history.load(largest.as_str().into());
    (0..3).for_each(|_| history.load(history.draft().clone()));
    assert_eq!(undos(history.clone()), 19);
    (0..2).for_each(|_| history.load(largest.as_str().into()));
    assert_eq!(undos(history), 1);
}

fn pair() -> State {
    State::new(Document::open(PAIR).unwrap(), true)
}

fn value_prompt(state: &State, name: &str) -> Action {
    Action::Prompt(Prompt::Value(state.usage_cell(name), String::new()))
}

#[test]
fn what_is_typed_during_a_slow_edit_follows_it() {
    let mut state = pair();
    state.apply(value_prompt(&state, "ann"));
    state.begin(Action::Submit("30".into()));
    assert!(state.prompt.is_none() && state.result("ann") == "1.000000");
    for (name, typed) in [("bob", "nonsense"), ("ann", "10"), ("bob", "40")] {
        state.apply(value_prompt(&state, name));
        state.apply(Action::Submit(typed.into()));
    }
    state.apply(value_prompt(&state, "bob"));
    assert_eq!(state.changes_left(), 4);
    while state.work() {}
    let edits = [("ann", "30"), ("ann", "10"), ("bob", "40")].map(|it| state.usage(it.0, it.1));
    assert_eq!(state.history.draft().edits, edits);
    assert_eq!(state.history.draft(), state.document.draft());
    assert!(state.prompt.is_some() && state.refusal.is_some());
}

#[test]
fn a_slow_drag_skips_to_its_newest_value() {
    let mut state = pair();
    state.begin(Action::Drag(state.usage_cell("ann"), 15));
    for value in [25, 35, 45] {
        state.apply(Action::Drag(state.usage_cell("ann"), value));
    }
    state.apply(Action::Release);
    assert!(state.work() && state.work() && !state.work());
    assert_eq!(state.history.draft().edits, [state.usage("ann", "45")]);
}

#[test]
fn edits_and_settings_wait_for_each_other() {
    let mut state = pair();
    state.begin(Action::Edit(state.usage("ann", "30")));
    state.apply(Action::Setting("algorithm", "classic".into()));
    state.apply(Action::Setting("dampening", "2".into()));
    state.run(Action::Edit(state.usage("bob", "40")));
    let draft = state.document.draft();
    assert_eq!((draft.edits.len(), draft.settings.iter().count()), (2, 2));
}

#[test]
fn cancelling_leaves_the_tree_on_show() {
    let mut state = pair();
    state.begin(Action::Edit(state.usage("ann", "30")));
    state.apply(Action::Edit(state.usage("bob", "40")));
    state.run(Action::Cancel);
    assert!(state.document.draft().edits.is_empty() && !state.history.can_undo());
}

#[test]
fn a_paste_waits_for_the_changes_before_it() {
    let mut state = example();
    state.apply(Action::Setting("algorithm", "classic".into()));
    state.apply(Action::Edit(state.usage("ada", "1")));
    state.run(Action::open(PAIR));
    assert_eq!(state.result("ann"), "1.000000");
    state.run(Action::Undo);
    assert_eq!(state.document.draft().edits, [state.usage("ada", "1")]);
}
