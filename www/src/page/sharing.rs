//! The dialog that makes a link, and what it has in common with Export and Embed.

use std::rc::Rc;

use sharetree::explanation::Excerpt;
use sharetree::link::{self, SAFE_LENGTH, Snapshot};
use sharetree::pace::{Pace, Phase};
use sharetree::prose::{counted, grouped};
use sharetree::{Finding, Settings, lazy};
use yew::Callback;
use yew::virtual_dom::ListenerKind as On;

use super::address::{self, Reach};
use super::{Dialog, Message, Page, embed, export};
use crate::dom::{El, div, el};
use crate::files;
use crate::state::State;
use crate::widgets::{button, copying, finding, progress};
use crate::work::Job;

const ANONYMOUS: &str = "anonymous";
/// How many names are spelt out.
const MOST_NAMES: usize = 200;
/// A box with more characters would hold the page up while they are laid out.
pub const LONGEST_SHOWN: usize = 500_000;
pub const FILE_NAME: &str = "sharetree.json";

/// The ways into these dialogs, which the first download leaves out.
pub struct Ways {
    pub begin: fn(Excerpt, Dialog, &Callback<Message>) -> Sharing,
    pub choose: fn(&mut Sharing, &str, &str),
    pub follow: fn(&mut Sharing, &State, &State),
}

pub fn ways() -> Result<&'static Ways, Finding> {
    lazy!(
        more,
        &'static Ways,
        &Ways {
            begin: Sharing::new,
            choose: Sharing::choose,
            follow: Sharing::follow
        }
    )
}

pub fn view(dialog: Dialog, page: &Page, tell: &Callback<Message>) -> El {
    match (dialog, &page.sharing) {
        (Dialog::Export, Some(sharing)) => export::view(page.state(), sharing, &page.helper, tell),
        (Dialog::Embed, Some(sharing)) => embed::view(sharing, tell),
        (_, Some(sharing)) => sharing.link_dialog(page.state(), tell),
        (_, None) => div("body"),
    }
}

/// What a dialog is giving away, and the reader's choices about it.
pub struct Sharing {
    offer: Excerpt,
    pub choices: Settings,
    wake: Callback<()>,
    /// `None` in a dialog that gives no link.
    making: Option<Job<Result<Made, Finding>>>,
}

/// A link, and what is said about it.
pub struct Made {
    pub fragment: String,
    file: Rc<String>,
    /// How many names it carries, and the first of them. `None` where they are stand-ins.
    names: Option<(usize, String)>,
    /// What the selected nodes are called among the stand-ins.
    key: Option<String>,
}

impl Made {
    async fn of(
        (document, view): Excerpt,
        is_anonymous: bool,
        pace: &dyn Pace,
    ) -> Result<Self, Finding> {
        let phase = |from, to| Phase::new(pace, from, to);
        let (mut names, mut key) = (None, None);
        let snapshot = if is_anonymous {
            let snapshot;
            (snapshot, key) = Snapshot::anonymous_with_key(&document, view, &phase(0.0, 0.6)).await;
            snapshot
        } else {
            if !link::names_replaced(&document.draft().settings) {
                let all = link::names_paced(&document, &view, &phase(0.0, 0.3)).await;
                names = Some((all.len(), listed(&all)));
            }
            Snapshot::reduced_paced(&document, view, &phase(0.3, 0.6)).await
        };
        let snapshot = snapshot.checked_paced(&document, &phase(0.6, 0.7)).await?;
        Ok(Self {
            file: snapshot.file_paced(&phase(0.7, 0.73)).await.into(),
            fragment: snapshot.fragment_paced(&phase(0.73, 1.0)).await,
            names,
            key,
        })
    }

    fn offered(&self) -> El {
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
        let file = self.file.clone();
        let save = button(save, "Save as a file").on(On::onclick, move |_| {
            files::save(FILE_NAME, &file.as_str().into())
        });
        let shown = (link.len() <= LONGEST_SHOWN).then(|| {
            (el("input", "link").label("The link").attr("readonly", "")).property("value", &link)
        });
        let copy = copying(button(copy, "Copy link"), Box::new(move || link.clone()));
        div("body")
            .maybe(shown)
            .maybe(advice)
            .child(div("actions end").child(save).child(copy))
    }
}

fn listed(names: &[link::Name]) -> String {
    let mut list = String::new();
    for name in names.iter().take(MOST_NAMES) {
        list += if list.is_empty() { "" } else { ", " };
        list += &name.text;
    }
    if let more @ 1.. = names.len().saturating_sub(MOST_NAMES) {
        list += &[" and ", &grouped(more as u64), " more"].concat();
    }
    list
}

impl Sharing {
    fn new(offer: Excerpt, dialog: Dialog, tell: &Callback<Message>) -> Self {
        let mut sharing = Self {
            offer,
            choices: Settings::default(),
            wake: tell.reform(|()| Message::Worked),
            making: None,
        };
        if dialog != Dialog::Export {
            sharing.make();
        }
        sharing
    }

    fn make(&mut self) {
        let (offer, is_anonymous) = (self.offer.clone(), self.has(ANONYMOUS));
        let work = async move |pace: &dyn Pace| Made::of(offer, is_anonymous, pace).await;
        self.making = Some(Job::start(self.wake.clone(), work));
    }

    fn choose(&mut self, key: &str, value: &str) {
        self.choices = self.choices.clone().with(key, value);
        if key == ANONYMOUS {
            self.make();
        }
    }

    /// Moves on to the tree that a late change has made of the one that was offered.
    fn follow(&mut self, before: &State, now: &State) {
        if self.is_of(before) {
            self.offer = (now.document.clone(), now.looking_at());
            if self.making.is_some() {
                self.make();
            }
        }
    }

    /// Whether it offers the whole tree of `state`, and not an excerpt.
    fn is_of(&self, state: &State) -> bool {
        Rc::ptr_eq(self.offer.0.explanation(), state.document.explanation())
    }

    pub fn made(&self) -> Option<&Made> {
        self.making.as_ref()?.result()?.as_ref().ok()
    }

    /// What stands in the link's place until it is made, or if it cannot be.
    pub fn stand_in(&self, tell: &Callback<Message>) -> El {
        if let Some(Err(refusal)) = self.making.as_ref().and_then(Job::result) {
            return finding(refusal, &Callback::noop(), false).attr("role", "alert");
        }
        let done = self.making.as_ref().map_or(0.0, Job::progress);
        (div("working")
            .attr("role", "status")
            .text("Making the link…"))
        .child(progress("Made so far", done))
        .child(button("", "Cancel").tells(tell, Message::Show(None)))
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
        let document = &self.offer.0;
        let (heading, list) = match self.made().map(|made| &made.names) {
            None => ("Names".into(), ""),
            Some(None) if document.source().file_name().is_some() => (
                "It carries no real names but those of resource types".into(),
                "Types such as example.com/fpga are kept. Every other name has a numbered stand-in, and no value changes. Someone who knows the cluster may still recognise a row by its numbers.",
            ),
            Some(None) => (
                "It carries no real names".into(),
                "Each has a numbered stand-in, and no value changes. Someone who knows the cluster may still recognise a row by its numbers.",
            ),
            Some(Some((count, list))) => {
                (["It carries ", &counted(*count, "name")].concat(), &**list)
            }
        };
        let offered = !link::names_replaced(&document.draft().settings);
        let tick = offered.then(|| self.tick(ANONYMOUS, "Replace all names", false, tell));
        let key = self.made().and_then(|made| made.key.as_ref());
        div("names")
            .child(div("head").child(el("h3", "").text(&heading)).maybe(tick))
            .child(el("p", "quiet").attr("tabindex", "0").text(list))
            .maybe(key.map(|key| el("p", "").text(key)))
    }

    fn link_dialog(&self, state: &State, tell: &Callback<Message>) -> El {
        let promise = match self.is_of(state) {
            true => {
                "It opens this tree with its edits, selection and step. The rest of what you pasted stays behind."
            }
            false => {
                "It opens on this answer and its deciding step, with only the rows that they need. The rest stays behind."
            }
        };
        // The tick box keeps its place, and so its focus, while the link is made again.
        div("body")
            .child(el("p", "").text(promise))
            .child(self.names(tell))
            .child(
                self.made()
                    .map_or_else(|| self.stand_in(tell), Made::offered),
            )
    }
}
