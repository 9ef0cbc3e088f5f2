//! A stage's question, the means to answer it, and what came of that.

use sharetree::lesson::{Check, Task};
use yew::virtual_dom::ListenerKind as On;

use super::player::{Message, Player};
use crate::dom::{El, div, el, target, value_of};
use crate::widgets::{button, text_box};

impl Player {
    pub(super) fn check(&self, check: &Check) -> El {
        let progress = &self.progress;
        let means = match &check.task {
            Task::Choose => self.choices(check),
            Task::Number { unit, .. } => self.number(unit),
            Task::Goal { .. } => {
                div("actions").maybe((progress.outcome.is_some()).then(|| {
                    button("", "Start again").asks(&self.tell, Message::Go(progress.place))
                }))
            }
        };
        let is_stuck = !progress.is_settled() && progress.outcome.is_some();
        let help = (is_stuck && !matches!(check.task, Task::Choose))
            .then(|| button("plain", "Show me").asks(&self.tell, Message::ShowMe));
        div("check")
            .child(self.told("ask", &check.ask))
            .child(means.maybe(help))
            .child(div("").attr("role", "status").maybe(self.outcome()))
    }

    fn choices(&self, check: &Check) -> El {
        let progress = &self.progress;
        let (stage, is_settled) = (progress.stage(), progress.is_settled());
        let choices = check.cases.iter().enumerate().map(|(at, case)| {
            let label = (progress.lesson).tell(stage, &case.given, &stage.scene.document);
            let class = match progress.tried.contains(&at) {
                true if is_settled && progress.tried.last() == Some(&at) => "right",
                true => "wrong",
                false => "",
            };
            (button(class, &label.unwrap_or_default().to_string()).usable(!is_settled))
                .asks(&self.tell, Message::Choose(at))
        });
        div("choices").children(choices)
    }

    fn number(&self, unit: &str) -> El {
        let (tell, is_settled) = (self.tell.clone(), self.progress.is_settled());
        let input = text_box("", "Your answer").attr_if(is_settled, "readonly", "");
        el("form", "actions")
            .on(On::onsubmit, move |event| {
                event.prevent_default();
                if let Ok(Some(input)) = target(event).query_selector("input") {
                    tell.emit(Message::Type(value_of(&input)));
                }
            })
            .child(input.property("value", &self.typed))
            .maybe((!unit.is_empty()).then(|| el("span", "quiet").text(unit)))
            .maybe((!is_settled).then(|| el("button", "primary").text("Check")))
    }

    fn outcome(&self) -> Option<El> {
        let (class, word, reason) = match self.progress.outcome.as_ref()? {
            Ok(it) if it.is_right => ("reason right", "Right", self.passage("", &it.reason)),
            Ok(it) => ("reason wrong", "Not yet", self.passage("", &it.reason)),
            Err(fault) => {
                let reason = el("p", "").text(&fault.message.to_string());
                ("reason wrong", "Not yet", reason)
            }
        };
        Some(div(class).child(el("b", "").text(word)).child(reason))
    }
}
