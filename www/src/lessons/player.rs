//! A lesson beside an explainer of its own, so that it never touches the reader's tree.

use std::rc::Rc;

use sharetree::answer::Effect;
use sharetree::explanation::Excerpt;
use sharetree::lesson::{Attempt, Lesson, Task};
use sharetree::link::Snapshot;
use yew::prelude::*;

use super::classroom::Host;
use super::progress::Progress;
use crate::dom::{SizeWatch, component, div, el, find, uncover};
use crate::explainer::{self, Explainer};
use crate::session::Session;
use crate::state::{Action, Prompt};

#[derive(Properties)]
pub struct Props {
    pub lesson: Rc<Lesson>,
    pub place: usize,
    /// The name and the title of the lesson that follows.
    pub next: Option<(String, String)>,
    /// Likewise, of the lesson that this one builds on.
    pub earlier: Option<(String, String)>,
    /// How many of the lesson's terms are not the glossary's.
    pub own_terms: usize,
    pub host: Host,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.lesson, &other.lesson)
    }
}

pub struct Player {
    pub(super) progress: Progress,
    pub(super) session: Session,
    pub(super) tell: Callback<Message>,
    pub(super) own_terms: usize,
    /// The latest number that was given in answer.
    pub(super) typed: String,
    root: NodeRef,
    /// What to bring into view once it is drawn, and what then to give the focus.
    attend: Option<(&'static str, Option<&'static str>)>,
    /// Keeps that in view while the panes find their size, until the reader does something.
    holding: Option<SizeWatch>,
}

#[derive(Clone)]
pub enum Message {
    Explainer(Action),
    Go(usize),
    Choose(usize),
    Type(String),
    ShowMe,
    /// Takes the tree on show to the whole page.
    OpenTree,
}

impl Component for Player {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props {
            lesson,
            place,
            host,
            ..
        } = context.props();
        let tell = context.link().callback(|message| message);
        let progress = Progress::new(lesson.clone(), *place, &host.passed());
        Self {
            session: Session::new(progress.state(None), tell.reform(Message::Explainer)),
            progress,
            tell,
            own_terms: context.props().own_terms,
            typed: String::new(),
            root: NodeRef::default(),
            attend: None,
            holding: None,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let host = &context.props().host;
        if !matches!(message, Message::Explainer(Action::Hover(_))) {
            self.holding = None;
        }
        match message {
            Message::Explainer(Action::Visit(fragment)) => host.visit(&fragment),
            Message::Explainer(Action::Effect(Effect::Share(question))) => {
                let host = host.clone();
                let visit = move |(document, view): Excerpt| {
                    let draft = document.draft().clone();
                    host.visit(&Snapshot { draft, view }.fragment());
                };
                crate::opening::share(self.session.ui(), question, visit.into());
            }
            Message::Explainer(action) => return self.pass_on(action),
            Message::Go(place) => {
                self.progress.go(place);
                self.typed.clear();
                self.stage_scene();
                self.attend = Some((".trail", Some("h3")));
                host.moved(self.progress.lesson.id_at(place));
            }
            Message::Choose(at) => self.answer(Attempt::Choice(at)),
            Message::Type(typed) => self.give(typed),
            Message::ShowMe => self.show_me(),
            Message::OpenTree => {
                let state = &self.session.ui().state;
                let (draft, view) = (state.document.draft().clone(), state.looking_at());
                host.visit(&Snapshot { draft, view }.fragment());
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let progress = &self.progress;
        let (stage, lesson) = (progress.stage(), &progress.lesson);
        let (title, text) = match progress.is_at_end() {
            true => ("Now your own tree", &lesson.ending),
            false => (&*stage.title, &stage.text),
        };
        let telling = (el("section", "card telling").child(self.trail()))
            .child(el("h3", "").attr("tabindex", "-1").text(title))
            .child(self.told("prose", text))
            .maybe(self.groundwork(context.props()));
        // A stage's own key keeps what was typed in one from showing in the next.
        let check = (progress.check()).map(|it| self.check(it).key(progress.place as u64));
        let asking = el("section", "card asking")
            .maybe(check)
            .maybe(progress.is_at_end().then(|| self.invitation()))
            .child(self.onward(context.props()));
        let explainer = explainer::Props {
            ui: self.session.ui().clone(),
            panes: progress.panes(),
        };
        let figure =
            (div("").classes(&progress.restraints())).html(component::<Explainer>(explainer));
        (div("lesson").node_ref(&self.root))
            .attr_if(progress.has_goal(), "data-goal", "")
            .set("data-stage", lesson.id_at(progress.place))
            .child(telling)
            .child(div("figure").child(figure))
            .child(asking)
            .child(self.ways_out(&context.props().host))
            .into()
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if let Some((passed, next)) = self.progress.news() {
            context.props().host.keep(passed, next);
        }
        let Some((seen, focused)) = self.attend.take() else {
            return;
        };
        if let Some(element) = focused.and_then(|it| find(&self.root, it)) {
            let _ = element.focus();
        }
        let root = self.root.clone();
        let hold = move || {
            if let Some(element) = find(&root, seen) {
                uncover(&element);
            }
        };
        self.holding = SizeWatch::new(&self.root, Box::new(hold));
    }
}

impl Player {
    fn stage_scene(&mut self) {
        let ui = self.session.ui();
        self.session = Session::new(self.progress.state(Some(&ui.state)), ui.send.clone());
    }

    fn pass_on(&mut self, action: Action) -> bool {
        let before = self.session.ui().state.clone();
        // A click on an input also opens its derivation, which would cover the task.
        if matches!(action, Action::Prompt(Prompt::Value(..))) {
            self.session.apply(Action::CloseDetail);
        }
        let changed = self.session.apply(action);
        let state = &self.session.ui().state;
        if !state.has_tree_of(&before) {
            self.progress.follow(&state.document);
        }
        changed
    }

    fn give(&mut self, typed: String) {
        self.answer(Attempt::Number(&typed));
        self.typed = typed;
    }

    fn answer(&mut self, attempt: Attempt) {
        if self.progress.is_settled() {
            return;
        }
        self.progress.answer(attempt);
        let is_right = self.progress.is_settled();
        if is_right {
            self.stage_scene();
        }
        self.attend = Some((".reason", is_right.then_some(".next")));
    }

    fn show_me(&mut self) {
        let (lesson, place) = (self.progress.lesson.clone(), self.progress.place);
        let Some(stage) = lesson.stages.get(place) else {
            return;
        };
        match stage.check.as_ref().map(|check| &check.task) {
            Some(Task::Number { answer, .. }) => {
                self.give(lesson.worked_out(stage, answer).unwrap_or_default());
            }
            Some(Task::Goal { solution, .. }) => {
                let start = &stage.scene.document;
                self.stage_scene();
                let solved = solution
                    .applied_to(start)
                    .map(|it| it.draft().edits.clone());
                for edit in solved.into_iter().flatten().skip(start.draft().edits.len()) {
                    self.pass_on(Action::Edit(edit));
                }
                self.attend = Some((".reason", Some(".next")));
            }
            _ => {}
        }
    }
}
