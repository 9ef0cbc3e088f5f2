//! The bar across the top of the page.

use gloo::utils::{document_element, window};
use sharetree::scheduler::SCHEDULERS;
use yew::Callback;
use yew::virtual_dom::ListenerKind as On;

use super::{Dialog, Keeping, Message};
use crate::dom::{El, div, el};
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::{button, icon, icon_button, icons};

const LOGO: &str = "M2 8h3c3 0 2-4.5 5-4.5h4M5 8h7M5 8c3 0 2 4.5 5 4.5";
const THEME: &str = "sharetree-theme";

impl El {
    pub(super) fn tells(self, tell: &Callback<Message>, message: Message) -> Self {
        let tell = tell.clone();
        self.on(On::onclick, move |_| tell.emit(message.clone()))
    }
}

pub fn view(Ui { state, send }: &Ui, keeping: Keeping, tell: &Callback<Message>) -> El {
    let shows = |button: El, dialog| button.tells(tell, Message::Show(Some(dialog)));
    let schedulers = SCHEDULERS.iter().map(|scheduler| {
        let current = scheduler.key == state.document.scheduler().key;
        let name = scheduler.name.trim_end_matches(" Scheduler");
        let history = state.history.clone();
        let switch = Action::once_loaded(move || Action::switch(scheduler, &history));
        (button("scheduler", name).attr_if(current, "aria-current", "true")).click(send, switch)
    });
    let ways_out = div("group ways-out")
        .child(shows(button("", "Export"), Dialog::Export))
        .child(shows(button("", "Embed"), Dialog::Embed))
        .child(shows(button("", "Copy link"), Dialog::Link));
    let note = match keeping {
        Keeping::Nothing => "Nothing leaves your browser.",
        Keeping::Saving => "Saving in this tab…",
        Keeping::Kept => "Draft kept in this tab.",
        Keeping::Failed => "Draft not kept.",
    };
    let forget =
        (keeping != Keeping::Nothing).then(|| shows(button("plain", "Forget"), Dialog::Forget));
    el("header", "")
        .child(el("h1", "").child(icon(LOGO)).text("sharetree"))
        .child(
            el("nav", "schedulers")
                .label("Schedulers")
                .children(schedulers),
        )
        .child(div("draft").child(el("span", "").text(note)).maybe(forget))
        .child(shows(
            icon_button(icons::KEYS, "Keys").attr("class", "square keys"),
            Dialog::Keys,
        ))
        .child(icon_button(icons::THEME, "Switch light and dark").tells(tell, Message::SwitchTheme))
        .child(button("to-lessons", "Lessons").click(send, Action::Visit("#lessons".into())))
        .child(shows(button("", "Examples"), Dialog::Examples))
        .child(ways_out)
        .child(shows(button("primary", "Paste your tree"), Dialog::Paste))
}

pub fn restore_theme() {
    if let Ok(Some(storage)) = window().local_storage()
        && let Ok(Some(theme)) = storage.get_item(THEME)
    {
        let _ = document_element().set_attribute("data-theme", &theme);
    }
}

pub fn switch_theme() {
    let root = document_element();
    let system = window().match_media("(prefers-color-scheme:dark)");
    let dark = match root.get_attribute("data-theme") {
        Some(theme) => theme == "dark",
        None => matches!(system, Ok(Some(query)) if query.matches()),
    };
    let theme = if dark { "light" } else { "dark" };
    let _ = root.set_attribute("data-theme", theme);
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = storage.set_item(THEME, theme);
    }
}
