//! The edited file to copy or save, and what changed in it.

use std::rc::Rc;

use sharetree::explanation;
use sharetree::finding::Severity;
use sharetree::prose::{counted, grouped};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use super::changes;
use super::listing::{self, Content, Listing, Mark};
use crate::dom::{component, div, el};
use crate::files;
use crate::session::Ui;
use crate::state::Attention;
use crate::widgets::{button, copy_button, prose};

pub struct Export {
    file: Option<explanation::Export>,
    changes: Rc<Content>,
}

impl Component for Export {
    type Message = ();
    type Properties = Ui;

    fn create(context: &Context<Self>) -> Self {
        let document = &context.props().state.document;
        let file = document.explanation().export();
        let changes = file.as_ref().map(|file| {
            let given = if file.whole {
                document.draft().text.clone()
            } else {
                "".into()
            };
            changes::between([given, file.text.as_str().into()])
        });
        let changes = Rc::new(changes.unwrap_or_default());
        Self { file, changes }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Ui) -> bool {
        let changed = !context.props().state.has_tree_of(&old.state);
        if changed {
            *self = Component::create(context);
        }
        changed
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Ui { state, send } = context.props();
        let Some(file) = &self.file else {
            return el("p", "blank")
                .text("This text cannot be written back as a file.")
                .into();
        };
        let count = |mark| changes::lines_marked(&self.changes, mark);
        let summary = match (count(Mark::Added), count(Mark::Removed)) {
            (0, 0) => ": nothing has changed.".into(),
            (added, 0) => format!(": {} added.", counted(added, "line")),
            (0, removed) => format!(": {} removed.", counted(removed, "line")),
            (added, removed) => format!(
                ": {} added, {} removed.",
                counted(added, "line"),
                grouped(removed as u64)
            ),
        };
        let worst = state.explanation().findings().first();
        let refused = worst
            .is_some_and(|it| it.severity == Severity::Error)
            .then(|| el("b", "bad").text(" It has errors, so do not deploy it yet."));
        let caption = el("p", "")
            .child(el("b", "").text(file.file_name))
            .text(&summary);
        let text = &self.changes.texts[1];
        let (name, saved) = (file.file_name, text.clone());
        let save = move |_: &_| files::save(name, &(*saved).into());
        let buttons = (div("group").child(copy_button(text.clone())))
            .child(button("primary", "Download").on(On::onclick, save));
        let body = match self.changes.entries.is_empty() {
            true => el("p", "blank")
                .text("Change a value or a setting, and the lines that differ show here.")
                .into(),
            false => component::<Listing>(listing::Props {
                content: self.changes.clone(),
                label: "What changed",
                subject: (None, Attention::default()),
                editable: false,
                send: send.clone(),
            }),
        };
        (div("file-pane").child(
            div("file-head")
                .child(caption.maybe(refused))
                .child(buttons),
        ))
        .child(prose("p", &file.note, send).attr("class", "file-note"))
        .html(body)
        .into()
    }
}
