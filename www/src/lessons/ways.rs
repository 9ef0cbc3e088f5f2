//! The ways through a lesson, and out of it.

use super::classroom::Host;
use super::player::{Message, Player, Props};
use super::progress::Progress;
use crate::dom::{El, div, el};
use crate::state::Action;
use crate::widgets::{button, code, copying};

impl Player {
    /// The lesson's title, and a mark for each stage.
    pub(super) fn trail(&self) -> El {
        let Progress { lesson, passed, .. } = &self.progress;
        let marks = lesson.stages.iter().enumerate().map(|(at, stage)| {
            (button(if passed[at] { "passed" } else { "" }, "").label(&stage.title))
                .set("title", &stage.title)
                .attr_if(at == self.progress.place, "aria-current", "step")
                .asks(&self.tell, Message::Go(at))
        });
        (div("trail").child(el("h2", "").text(&lesson.title)))
            .child(el("nav", "").label("Stages").children(marks))
    }

    fn visiting(&self, button: El, fragment: String) -> El {
        button.asks(&self.tell, Message::Explainer(Action::Visit(fragment)))
    }

    /// On the first stage, the way to the lesson that this one builds on.
    pub(super) fn groundwork(&self, props: &Props) -> Option<El> {
        let (name, title) = props
            .earlier
            .as_ref()
            .filter(|_| self.progress.place == 0)?;
        let link = self.visiting(
            button("plain sign-post", title),
            ["#lesson=", name].concat(),
        );
        Some(el("p", "groundwork quiet").text("Builds on ").child(link))
    }

    pub(super) fn invitation(&self) -> El {
        let command = self.progress.scene().document.scheduler().command;
        div("check")
            .child(
                el("p", "")
                    .text("Run this, and paste what it prints. Nothing leaves your browser."),
            )
            .child(code(command))
            .child(self.visiting(button("primary", "Paste your tree"), String::new()))
    }

    pub(super) fn onward(&self, props: &Props) -> El {
        let (progress, place) = (&self.progress, self.progress.place);
        let back =
            (place > 0).then(|| button("plain", "Back").asks(&self.tell, Message::Go(place - 1)));
        let next = match progress.is_settled() || progress.passed[place] {
            true => button("primary next", "Next"),
            false => button("plain next", "Skip"),
        };
        let next = match progress.is_at_end() {
            true => props.next.as_ref().map(|(name, title)| {
                let next = button("next", &["Next: ", title].concat());
                self.visiting(next, ["#lesson=", name].concat())
            }),
            false => Some(next.asks(&self.tell, Message::Go(place + 1))),
        };
        div("onward").maybe(back).maybe(next)
    }

    pub(super) fn ways_out(&self, host: &Host) -> El {
        let ways = host.ways_to(self.progress.lesson.id_at(self.progress.place));
        let ways = ["Copy link", "Copy embed code"].into_iter().zip(ways);
        let copies = ways
            .map(|(label, text)| copying(button("plain", label), Box::new(move || text.clone())));
        (div("ways").child(button("plain", "Open this tree").asks(&self.tell, Message::OpenTree)))
            .children(copies)
    }
}
