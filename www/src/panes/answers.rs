//! A card for each question that can be asked. Answers may be slow, so this is drawn again only
//! when the tree or the question changes.

use std::rc::Rc;

use sharetree::Explanation;
use sharetree::answer::{Part, Question, Topic};
use sharetree::prose::Prose;
use yew::prelude::*;

use super::plot;
use crate::dom::{El, div, el};
use crate::session::{Dispatch, Ui};
use crate::state::Action;
use crate::widgets::{actions, button, code, fields, icon, icons, prose};

#[derive(Properties)]
pub struct Props {
    explanation: Rc<dyn Explanation>,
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
            question: state.question(),
            toggled: state.toggled.clone(),
            editable: state.editable,
            arrivals: state.arrivals,
            send: send.clone(),
        }
    }

    fn card(&self, topic: &Topic) -> El {
        let open = topic.open != self.toggled.contains(&topic.key);
        let toggle = button("", &topic.title.to_string())
            .flag("aria-expanded", open)
            .click(&self.send, Action::ToggleTopic(topic.key))
            .child(icon(icons::FORWARD));
        let parts = open.then(|| self.explanation.answer(topic.key, &self.question));
        (el("section", "card topic").attr("data-topic", topic.key))
            .child(el("h2", "").child(toggle))
            .children(parts.iter().flatten().map(|part| self.part(part)))
    }

    fn part(&self, part: &Part) -> El {
        let send = &self.send;
        match part {
            Part::Paragraph(text) => prose("p", text, send),
            Part::Table(rows) => self.table(rows),
            Part::Code(text) => code(text),
            Part::Fields(each) => fields(each, &self.question.inputs, send, Action::Input),
            Part::Plot(lines) => plot::view(lines),
            Part::Actions(each) => actions(each, send, self.editable),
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
        Rc::ptr_eq(&self.explanation, &other.explanation)
            && self.question == other.question
            && self.toggled == other.toggled
            && self.editable == other.editable
            && self.arrivals == other.arrivals
    }
}

pub struct Answers;

impl Component for Answers {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let topics = props.explanation.topics(&props.question);
        let invitation = props.question.node.is_none().then(|| {
            el("p", "card invitation")
                .text("Click a name, or find yours, to see why it stands where it does.")
        });
        let comparing = props.question.other.map(|other| {
            let label = ["Stop comparing with ", props.explanation.node(other).name].concat();
            button("plain", &label).click(&props.send, Action::StopComparing)
        });
        (div("answers").maybe(invitation).maybe(comparing))
            .children(topics.iter().map(|topic| props.card(topic)))
            .into()
    }
}
