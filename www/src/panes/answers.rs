//! A card for each question that can be asked. Answers may be slow, so each is worked out only
//! while its card is open, and again only when the tree or the question changes.

use std::rc::Rc;

use sharetree::answer::{Part, Plot, Question, Topic};
use sharetree::prose::Prose;
use sharetree::{Explanation, lazy};
use yew::prelude::*;

use super::plot;
use crate::dom::{El, div, el};
use crate::session::{Dispatch, Ui};
use crate::state::Action;
use crate::widgets::{actions, button, code, fields, icon, icons, progress, prose};
use crate::work::Job;

#[derive(Properties)]
pub struct Props {
    explanation: Rc<dyn Explanation>,
    /// Tells another tree from another form of this one.
    text: *const u8,
    question: Question,
    toggled: Vec<&'static str>,
    editable: bool,
    arrivals: u32,
    send: Dispatch,
}

impl Props {
    pub fn of(Ui { state, send }: &Ui) -> Self {
        Self {
            explanation: state.document.explanation().clone(),
            text: state.document.draft().text.as_ptr(),
            question: state.question(),
            toggled: state.toggled.clone(),
            editable: state.editable,
            arrivals: state.arrivals,
            send: send.clone(),
        }
    }

    fn card(&self, Card { topic, job, parts }: &Card) -> El {
        let toggle = button("", &topic.title.to_string())
            .flag("aria-expanded", job.is_some())
            .click(&self.send, Action::ToggleTopic(topic.key))
            .child(icon(icons::FORWARD));
        let working = job.as_ref().filter(|job| job.result().is_none());
        let bar = working.map(|job| progress("Worked out so far", job.progress()));
        // As one list they leave the heading, and its focus, in place however many they are.
        let parts = (parts.iter().flat_map(|parts| parts.iter()))
            .map(|part| Html::from(self.part(part, working.is_none())));
        (el("section", "card topic").attr("data-topic", topic.key))
            .attr_if(bar.is_some(), "aria-busy", "true")
            .child(el("h2", "").child(toggle))
            .maybe(bar)
            .html(parts.collect())
    }

    fn asks_the_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.explanation, &other.explanation)
            && self.question == other.question
            && self.arrivals == other.arrivals
    }

    fn part(&self, part: &Part, is_fresh: bool) -> El {
        let send = &self.send;
        match part {
            Part::Paragraph(text) => prose("p", text, send),
            Part::Table(rows) => self.table(rows),
            Part::Code(text) => code(text),
            Part::Fields(each) => fields(each, &self.question.inputs, send, Action::Input),
            // Only an answer of that part has one.
            Part::Plot(lines) => {
                lazy!(more, fn(&Plot) -> El, plot::view).map_or(div(""), |view| view(lines))
            }
            Part::Actions(each) => actions(each, send, self.editable && is_fresh),
        }
    }

    fn table(&self, rows: &[Vec<Prose>]) -> El {
        let rows = rows.iter().enumerate().map(|(at, row)| {
            let tag = |cell: &Prose| {
                if at == 0 && !cell.0.is_empty() {
                    "th"
                } else {
                    "td"
                }
            };
            el("tr", "").children(row.iter().map(|cell| prose(tag(cell), cell, &self.send)))
        });
        (div("figures").attr("tabindex", "0"))
            .child(el("table", "").child(el("tbody", "").children(rows)))
    }
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.asks_the_same(other)
            && self.toggled == other.toggled
            && self.editable == other.editable
    }
}

struct Card {
    topic: Topic,
    /// `None` while it is closed.
    job: Option<Job<Rc<Vec<Part>>>>,
    /// The answer, or until that is ready the last one, so that its boxes can still be typed in.
    parts: Option<Rc<Vec<Part>>>,
}

pub struct Answers(Vec<Card>);

impl Component for Answers {
    /// An answer has made progress.
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut answers = Self(Vec::new());
        Component::changed(&mut answers, context, context.props());
        answers
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props = context.props();
        let is_same = props.asks_the_same(old);
        let whom = |props: &Props| (props.question.node, props.question.other, props.text);
        let mut earlier = std::mem::take(&mut self.0);
        for topic in props.explanation.topics(&props.question) {
            let (key, mut job, mut parts) = (topic.key, None, None);
            if topic.open != props.toggled.contains(&key) {
                if let Some(card) = earlier.iter_mut().find(|card| card.topic.key == key) {
                    job = card.job.take().filter(|_| is_same);
                    parts = card.parts.take().filter(|_| whom(props) == whom(old));
                }
                job.get_or_insert_with(|| {
                    let (explanation, question) =
                        (props.explanation.clone(), props.question.clone());
                    Job::start(context.link().callback(|()| ()), async move |pace| {
                        Rc::new(explanation.answer_paced(key, &question, pace).await)
                    })
                });
            }
            self.0.push(Card { topic, job, parts });
        }
        Component::update(self, context, ())
    }

    fn update(&mut self, _: &Context<Self>, (): ()) -> bool {
        for card in &mut self.0 {
            if let Some(parts) = card.job.as_ref().and_then(Job::result) {
                card.parts = Some(parts.clone());
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let invitation = props.question.node.is_none().then(|| {
            el("p", "card invitation")
                .text("Click a name, or find yours, to see why it stands where it does.")
        });
        let comparing = props.question.other.map(|other| {
            let label = ["Stop comparing with ", props.explanation.node(other).name].concat();
            button("plain", &label).click(&props.send, Action::StopComparing)
        });
        (div("answers").maybe(invitation).maybe(comparing))
            .children(self.0.iter().map(|card| props.card(card)))
            .into()
    }
}
