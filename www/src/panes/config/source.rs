//! The text as it was given, with the findings on their lines.

use std::rc::Rc;

use sharetree::finding::Severity;
use sharetree::prose::counted;
use sharetree::{Document, Finding, config};
use yew::prelude::*;

use super::listing::{self, Content, Entry, LONG_LINE, Line, Listing, Mark};
use crate::dom::{component, div, el, find};
use crate::session::Ui;
use crate::state::{Action, Attention, Tab};
use crate::widgets::button;

pub struct Source {
    root: NodeRef,
    content: Rc<Content>,
    /// The last request for a line that was met.
    met: Option<Attention>,
}

impl Component for Source {
    type Message = ();
    type Properties = Ui;

    fn create(context: &Context<Self>) -> Self {
        Self {
            root: NodeRef::default(),
            content: Rc::new(annotated(&context.props().state.document)),
            met: None,
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Ui) -> bool {
        if !context.props().state.has_tree_of(&old.state) {
            self.content = Rc::new(annotated(&context.props().state.document));
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Ui { state, send } = context.props();
        let explanation = state.explanation();
        let walker = explanation.walk().steps[state.step].node;
        let node = if state.attention.on_walk {
            Some(walker)
        } else {
            state.view.selection
        };
        let listing = component::<Listing>(listing::Props {
            content: self.content.clone(),
            label: "Your file",
            subject: (
                state.line.or_else(|| explanation.line(node?)),
                state.attention,
            ),
            editable: state.editable,
            send: send.clone(),
        });
        let edits = state.document.draft().edits.len();
        let edited = (edits > 0).then(|| {
            let label = format!("See it with your {}", counted(edits, "edit"));
            button("", &label).click(send, Action::ShowTab(Tab::Export))
        });
        let name = state.document.source().file_name().unwrap_or_default();
        let caption = el("p", "").child(el("b", "").text(name)).text(
            match config::is_reduced(&state.document.draft().text) {
                true => ", cut down to what a link needs.",
                false => ", as you gave it.",
            },
        );
        (div("file-pane").child(div("file-head").child(caption).maybe(edited)))
            .node_ref(&self.root)
            .html(listing)
            .into()
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let state = &context.props().state;
        let asked =
            state.line.is_some() && self.met.replace(state.attention) != Some(state.attention);
        // The focus also brings the pane into view, on a screen where it is further down.
        if let Some(listing) = find(&self.root, ".listing").filter(|_| asked) {
            let _ = listing.focus();
        }
    }
}

/// Every line, each followed by its findings. Errors and warnings without a line come first.
fn annotated(document: &Document) -> Content {
    let (text, explanation) = (&document.draft().text, document.explanation());
    let lines: Vec<_> = listing::lines(text).collect();
    let mut nodes = vec![None; lines.len() + 1];
    for &node in explanation.tree().rows() {
        if let Some(slot) = explanation
            .line(node)
            .and_then(|line| nodes.get_mut(line as usize))
        {
            slot.get_or_insert(node);
        }
    }
    let place = |finding: &Finding| (finding.line.unwrap_or(0) as usize).min(lines.len());
    let mut findings: Vec<_> = explanation.findings().iter().collect();
    findings.retain(|it| it.line.is_some() || it.severity != Severity::Note);
    findings.sort_by_key(|finding| place(finding));
    let mut findings = findings.into_iter().peekable();
    let mut entries = Vec::new();
    for (number, &node) in nodes.iter().enumerate() {
        let found: Vec<_> =
            std::iter::from_fn(|| findings.next_if(|it| place(it) == number)).collect();
        let mut bytes = number.checked_sub(1).map(|at| lines[at].clone());
        let mark = found
            .first()
            .map_or(Mark::Plain, |it| Mark::Found(it.severity));
        let line = |bytes| {
            Entry::Line(Line {
                number: number as u32,
                bytes,
                mark,
                node,
            })
        };
        // The findings of a long line stand within its beginning, where they will be seen.
        let rest = bytes
            .as_mut()
            .filter(|it| it.len() > LONG_LINE && !found.is_empty())
            .map(|bytes| {
                let cut = text.floor_char_boundary(bytes.start + LONG_LINE / 4);
                cut..std::mem::replace(&mut bytes.end, cut)
            });
        entries.extend(bytes.map(line));
        entries.extend(found.iter().map(|&it| Entry::Finding(it.clone())));
        entries.extend(rest.map(line));
    }
    let texts = [text.clone(), "".into()];
    Content { texts, entries }
}
