//! The dialog that makes a link, and what it has in common with Export and Embed.

use sharetree::link::{self, Name, SAFE_LENGTH, Snapshot, View};
use sharetree::prose::{counted, grouped};
use sharetree::{Document, Finding, Settings, lazy};
use yew::Callback;
use yew::virtual_dom::ListenerKind as On;

use super::address::{self, Reach};
use super::{Dialog, Message, Page, embed, export};
use crate::dom::{El, div, el};
use crate::files;
use crate::widgets::{button, copying};

const ANONYMOUS: &str = "anonymous";
/// How many names are spelt out.
const MOST_NAMES: usize = 200;
pub const FILE_NAME: &str = "sharetree.json";

/// The ways into these dialogs, which the first download leaves out.
pub struct Ways {
    pub begin: fn(Document, View) -> Sharing,
    pub choose: fn(&mut Sharing, &str, &str),
}

pub fn ways() -> Result<&'static Ways, Finding> {
    lazy!(
        more,
        &'static Ways,
        &Ways {
            begin: Sharing::new,
            choose: Sharing::choose
        }
    )
}

pub fn view(dialog: Dialog, page: &Page, tell: &Callback<Message>) -> El {
    match (dialog, &page.sharing) {
        (Dialog::Export, Some(sharing)) => export::view(page.state(), sharing, &page.helper, tell),
        (Dialog::Embed, Some(sharing)) => embed::view(sharing, tell),
        (_, Some(sharing)) => sharing.link_dialog(tell),
        (_, None) => div("body"),
    }
}

/// What a dialog is giving away, and the reader's choices about it.
pub struct Sharing {
    document: Document,
    view: View,
    names: Vec<Name>,
    pub choices: Settings,
    pub snapshot: Snapshot,
    pub fragment: String,
}

impl Sharing {
    fn new(document: Document, view: View) -> Self {
        let snapshot = Snapshot::reduced(&document, view.clone());
        Self {
            names: link::names(&document, &view),
            fragment: snapshot.fragment(),
            choices: Settings::default(),
            document,
            view,
            snapshot,
        }
    }

    fn choose(&mut self, key: &str, value: &str) {
        self.choices = self.choices.clone().with(key, value);
        if key == ANONYMOUS {
            self.snapshot = match self.has(ANONYMOUS) {
                true => Snapshot::anonymous(&self.document, self.view.clone()),
                false => Snapshot::reduced(&self.document, self.view.clone()),
            };
            self.fragment = self.snapshot.fragment();
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.choices.get(key).is_some()
    }

    /// A tick box for a choice, which `usual` says is ticked at first.
    pub fn tick(
        &self,
        key: &'static str,
        label: &str,
        usual: bool,
        tell: &Callback<Message>,
    ) -> El {
        let (tell, chosen) = (tell.clone(), self.has(key));
        let input = (el("input", "").attr("type", "checkbox"))
            .property("defaultChecked", if usual { "true" } else { "" })
            .on(On::onchange, move |_| {
                tell.emit(Message::Choose(key, if chosen { "" } else { "yes" }.into()));
            });
        el("label", "tick").child(input).text(label)
    }

    /// The names that go along, and the way to leave them behind.
    pub fn names(&self, tell: &Callback<Message>) -> El {
        let mut list = String::new();
        for name in self.names.iter().take(MOST_NAMES) {
            list += if list.is_empty() { "" } else { ", " };
            list += &name.text;
        }
        if let more @ 1.. = self.names.len().saturating_sub(MOST_NAMES) {
            list += &[" and ", &grouped(more as u64), " more"].concat();
        }
        let replaced = link::names_replaced(&self.snapshot.draft.settings);
        let (heading, list) = match replaced {
            true if self.document.source().file_name().is_some() => (
                "It carries no real names but those of resource types".into(),
                "Types such as example.com/fpga are kept. Every other name has a numbered stand-in, and no value changes. Someone who knows the cluster may still recognise a row by its numbers.",
            ),
            true => (
                "It carries no real names".into(),
                "Each has a numbered stand-in, and no value changes. Someone who knows the cluster may still recognise a row by its numbers.",
            ),
            false => (
                ["It carries ", &counted(self.names.len(), "name")].concat(),
                &*list,
            ),
        };
        let offered = !link::names_replaced(&self.document.draft().settings);
        let tick = offered.then(|| self.tick(ANONYMOUS, "Replace all names", false, tell));
        div("names")
            .child(div("head").child(el("h3", "").text(&heading)).maybe(tick))
            .child(el("p", "quiet").attr("tabindex", "0").text(list))
    }

    fn link_dialog(&self, tell: &Callback<Message>) -> El {
        let (page, obstacle) = match address::reach() {
            Reach::Anyone(page) => (page, None),
            Reach::ThisComputer(page) => (
                page,
                Some("This page runs on your computer, so its link opens only here.".into()),
            ),
            Reach::Nobody => (
                String::new(),
                Some("This page has no web address, so its link opens only when it is pasted into sharetree.".into()),
            ),
        };
        let link = page + &self.fragment;
        let obstacle: Option<String> = obstacle.or((link.len() > SAFE_LENGTH).then(|| {
            let length = counted(link.len(), "character");
            ["Mail and chat may cut a link of ", &length, "."].concat()
        }));
        let (copy, save) = match obstacle {
            Some(_) => ("", "primary"),
            None => ("primary", ""),
        };
        let advice = obstacle.map(|obstacle| {
            (el("p", "finding warning").text(&obstacle))
                .text(" Send a file instead, to be dropped on any sharetree page.")
        });
        let snapshot = self.snapshot.clone();
        let save = button(save, "Save as a file").on(On::onclick, move |_| {
            files::save(FILE_NAME, &snapshot.file().into())
        });
        let shown =
            (el("input", "link").label("The link").attr("readonly", "")).property("value", &link);
        let copy = copying(button(copy, "Copy link"), Box::new(move || link.clone()));
        div("body")
            .child(el("p", "").text(
                "It opens this tree with its edits, selection and step. The rest of what you pasted stays behind.",
            ))
            .child(self.names(tell))
            .child(shown)
            .maybe(advice)
            .child(div("actions end").child(save).child(copy))
    }
}
