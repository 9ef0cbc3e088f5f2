//! The panes, put together. It keeps to its own element, so a page can hold several.

use sharetree::NodeId;
use sharetree::prose::counted;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, component, div, find};
use crate::keys;
use crate::panes::{
    answers, config, detail, findings, lines, settings, stage, table, toolbar, transport,
};
use crate::session::Ui;
use crate::state::{Action, Prompt};
use crate::widgets::{button, finding, icon_button, icons, progress};

/// Which panes to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Panes {
    pub picture: bool,
    /// The step's sentence and the playback buttons.
    pub steps: bool,
    pub table: bool,
    pub algorithm: bool,
    pub answers: bool,
    /// Findings and settings.
    pub findings: bool,
}

impl Panes {
    pub const ALL: Self = Self {
        picture: true,
        steps: true,
        table: true,
        algorithm: true,
        answers: true,
        findings: true,
    };

    /// Those that `panes` names, with blanks between.
    pub fn named(panes: &str) -> Self {
        let has = |name| panes.split(' ').any(|pane| pane == name);
        Self {
            picture: has("picture"),
            steps: has("steps"),
            table: has("table"),
            algorithm: has("algorithm"),
            answers: has("answers"),
            findings: has("findings"),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub ui: Ui,
    pub panes: Panes,
}

/// It needs `picture.css` and `explainer.css`, and an ancestor of class `sharetree`.
pub struct Explainer {
    root: NodeRef,
    /// The prompt that has been given the focus.
    prompted: Option<Prompt>,
}

impl Component for Explainer {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self {
            root: NodeRef::default(),
            prompted: None,
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let Props { ui, panes } = context.props();
        let text_of = |ui: &Ui| ui.state.document.draft().text.as_ptr();
        // The findings on a new text are at the top.
        if text_of(ui) != text_of(&old.ui)
            && let Some(side) = find(&self.root, ".side")
        {
            side.set_scroll_top(0);
        }
        // Taking away a box that has the focus makes the browser lay out a half-drawn page.
        if ui.state.prompt.is_none()
            && find(&self.root, ".editor :focus").is_some()
            && let Some(grid) = find(&self.root, ".grid")
        {
            let _ = grid.focus();
        }
        let only_hovered = *panes == old.panes && ui.state.only_hovered_since(&old.ui.state);
        if only_hovered {
            self.light_up(ui.state.hover);
        }
        !only_hovered
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { ui, panes } = context.props();
        let Ui { state, send } = ui;
        let picture = || component::<stage::Stage>(ui.clone());
        let stage = (panes.picture || panes.steps).then(|| {
            (div("card stage").attr("role", "group").label("The walk"))
                .html(panes.picture.then(picture).unwrap_or_default())
                .maybe(panes.steps.then(|| transport::view(ui)))
        });
        let sheet = panes.table.then(|| sheet(ui));
        let findings = || component::<findings::Findings>(findings::Props::of(ui, panes.table));
        let answers = || component::<answers::Answers>(answers::Props::of(ui));
        let side = div("side")
            .html(panes.findings.then(findings).unwrap_or_default())
            .maybe(panes.algorithm.then(|| lines::view(ui)))
            .maybe(detail::view(ui))
            .html(panes.answers.then(answers).unwrap_or_default())
            .maybe(
                panes
                    .findings
                    .then(|| settings::view(ui, panes.picture))
                    .flatten(),
            );
        // Movement ends before the next step begins, and keeps up with a drag.
        let motion = match state.is_dragging() {
            true => 200,
            false if state.playing => (state.step_millis() * 3 / 4).min(700),
            false => 600,
        };
        let keyed = send.clone();
        (div("").classes(&[
            ("explainer", true),
            ("picking", state.is_picking()),
            ("answer-first", state.came_asking),
        ]))
        .node_ref(&self.root)
        .style(&format!("--motion:{motion}ms"))
        .on(On::onkeydown, move |event| keys::handle(event, &keyed))
        .child(div("main").maybe(stage).maybe(sheet))
        .child(side)
        .maybe(notice(ui))
        .into()
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        self.light_up(context.props().ui.state.hover);
        let prompt = &context.props().ui.state.prompt;
        if *prompt == self.prompted {
            return;
        }
        self.prompted.clone_from(prompt);
        match (prompt, find(&self.root, ".prompted")) {
            (Some(prompt), Some(input)) => {
                let _ = input.focus();
                let input: HtmlInputElement = input.unchecked_into();
                match prompt {
                    // The first key of a new value has been typed already.
                    Prompt::Value(_, start) if !start.is_empty() => input.set_value(start),
                    _ => input.select(),
                }
            }
            _ => self.catch_focus(),
        }
    }
}

impl Explainer {
    /// Marks all that stands for the hovered node. This is done in place, because the pointer
    /// moves far more often than anything else changes.
    fn light_up(&self, hover: Option<NodeId>) {
        while let Some(lit) = find(&self.root, "[data-hover]") {
            let _ = lit.remove_attribute("data-hover");
        }
        let Some(NodeId(node)) = hover else { return };
        let unlit = format!("[data-node='{node}']:not([data-hover])");
        while let Some(element) = find(&self.root, &unlit) {
            let _ = element.set_attribute("data-hover", "");
        }
    }

    /// Gives the table the focus that a closed prompt has dropped.
    fn catch_focus(&self) {
        let focused = gloo::utils::document().active_element();
        let dropped = focused.is_none_or(|it: Element| it.tag_name() == "BODY");
        if let Some(grid) = find(&self.root, ".grid").filter(|_| dropped) {
            let _ = grid.focus();
        }
    }
}

/// The table, or what a config's tabs put in its place.
fn sheet(ui: &Ui) -> El {
    let (tabs, body) = config::panes(ui).map_or((None, None), |it| ((it.tabs)(ui), (it.body)(ui)));
    (div("card sheet").attr("role", "group").label("The values"))
        .maybe(toolbar::view(ui, tabs))
        .html(body.unwrap_or_else(|| component::<table::Table>(ui.clone())))
}

/// Progress with reading or with changes, or why something could not be done.
fn notice(Ui { state, send }: &Ui) -> Option<El> {
    if state.reading.is_some() || state.revision.is_some() {
        let (words, label) = match state.reading {
            Some(_) => ("Reading…".into(), "Read so far"),
            None => (
                ["Making ", &counted(state.changes_left(), "change"), "…"].concat(),
                "Made so far",
            ),
        };
        let notice = (div("card notice reading").attr("role", "status"))
            .attr_if(
                state.revision.is_none() && !state.reads_slowly,
                "hidden",
                "",
            )
            .attr_if(state.changes_left() > 0, "data-unsaved", "")
            .text(&words)
            .child(progress(label, state.progress))
            .child(button("", "Cancel").click(send, Action::Cancel));
        return Some(notice);
    }
    let notice = (div("card notice").attr("role", "alert"))
        .child(finding(state.refusal.as_ref()?, send, state.editable))
        .child(icon_button(icons::CLOSE, "Dismiss").click(send, Action::Escape));
    Some(notice)
}
