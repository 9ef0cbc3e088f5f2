//! The edited file to copy or save, and what changed in it.

use std::rc::Rc;

use sharetree::explanation;
use sharetree::finding::Severity;
use sharetree::pace::Phase;
use sharetree::prose::{counted, grouped};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use super::changes;
use super::listing::{self, Content, Listing, Mark};
use crate::dom::{component, div, el};
use crate::files;
use crate::session::Ui;
use crate::state::{Action, Attention, Tab};
use crate::widgets::{button, copy_button, progress, prose};
use crate::work::Job;

/// The file and what changed in it, where the text can be written back.
pub struct Export(Job<Option<(explanation::Export, Rc<Content>)>>);

impl Component for Export {
    /// The work has made progress.
    type Message = ();
    type Properties = Ui;

    fn create(context: &Context<Self>) -> Self {
        let document = context.props().state.document.clone();
        Self(Job::start(
            context.link().callback(|()| ()),
            async move |pace| {
                let mut file = document
                    .explanation()
                    .export_paced(&Phase::new(pace, 0.0, 0.6))
                    .await?;
                let given = match file.whole {
                    true => document.draft().text.clone(),
                    false => "".into(),
                };
                let texts = [given, std::mem::take(&mut file.text).into()];
                let changes = changes::between(texts, &Phase::new(pace, 0.6, 1.0)).await;
                Some((file, Rc::new(changes)))
            },
        ))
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
        let Some(result) = self.0.result() else {
            let cancel = button("", "Cancel").click(send, Action::ShowTab(Tab::Values));
            return (div("blank working")
                .attr("role", "status")
                .text("Writing the file…"))
            .child(progress("Written so far", self.0.progress()))
            .child(cancel)
            .into();
        };
        let Some((file, changes)) = result else {
            return el("p", "blank")
                .text("This text cannot be written back as a file.")
                .into();
        };
        let count = |mark| changes::lines_marked(changes, mark);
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
        let text = &changes.texts[1];
        let (name, saved) = (file.file_name, text.clone());
        let save = move |_: &_| files::save(name, &(*saved).into());
        let buttons = (div("group").child(copy_button(text.clone())))
            .child(button("primary", "Download").on(On::onclick, save));
        let body = match changes.entries.is_empty() {
            true => el("p", "blank")
                .text("Change a value or a setting, and the lines that differ show here.")
                .into(),
            false => component::<Listing>(listing::Props {
                content: changes.clone(),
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
