//! A button that writes out the tree on show, and saves or copies that.

use std::rc::Rc;

use sharetree::pace::{Pace, Work};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{div, target};
use crate::files;
use crate::state::State;
use crate::widgets::{button, copy, progress};
use crate::work::Job;

pub type Writer = for<'a> fn(&'a State, &'a dyn Pace) -> Work<'a, String>;

#[derive(Properties)]
pub struct Props {
    pub label: &'static str,
    /// What to save it as. Without a name it is copied.
    pub file_name: Option<&'static str>,
    pub write: Writer,
    pub state: Rc<State>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

pub struct Output(Option<Job<String>>);

pub enum Message {
    Pressed(web_sys::Element),
    Worked,
}

impl Output {
    fn start(&mut self, context: &Context<Self>) {
        let (state, write) = (context.props().state.clone(), context.props().write);
        let wake = context.link().callback(|()| Message::Worked);
        self.0 = Some(Job::start(wake, async move |pace| {
            write(&state, pace).await
        }));
    }
}

impl Component for Output {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self(None)
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        // A change that was still being made at the press belongs in the text.
        if self.0.is_some() && !context.props().state.has_tree_of(&old.state) {
            self.start(context);
            context.link().send_message(Message::Worked);
        }
        false
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match (&message, &self.0) {
            (Message::Pressed(_), None) => self.start(context),
            (Message::Pressed(_), Some(job)) if job.result().is_none() => self.0 = None,
            _ => {}
        }
        match (
            self.0.as_ref().and_then(Job::result),
            props.file_name,
            message,
        ) {
            (Some(text), Some(name), _) => files::save(name, &text.into()),
            (Some(text), None, Message::Pressed(button)) => copy(button, text.clone()),
            // The clipboard is open only just after a press, so a late text waits for another.
            _ => return true,
        }
        self.0 = None;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let label = context.props().label;
        let (class, words, bar) = match &self.0 {
            None => ("", label.into(), None),
            Some(job) if job.result().is_some() => ("primary", ["Ready: ", label].concat(), None),
            Some(job) => ("", "Cancel".into(), Some(progress(label, job.progress()))),
        };
        let link = context.link().clone();
        let button =
            (button(class, &words).attr("aria-live", "polite")).on(On::onclick, move |event| {
                link.send_message(Message::Pressed(target(event)));
            });
        div("group").maybe(bar).child(button).into()
    }
}
