//! Keeps each tab's work across reloads.
//!
//! The history goes in `sessionStorage`, which belongs to the tab, with a key in place of each
//! text. The texts may be too large for it, so each is written once to the [`Shelf`], which all
//! tabs share. A key starts with the time of writing, by which closed tabs' texts are cleared.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};
use sharetree::pace::Work;
use sharetree::{Finding, lazy};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::Storage;
use yew::Callback;

use super::shelf::Shelf;
use super::{Keeping, Message, address};
use crate::parts::with_parts;
use crate::state::{Action, Place};

const DRAFT: &str = "sharetree-draft";
/// Set while the page is open. A page that finds it set is a duplicate of another tab.
const IN_USE: &str = "sharetree-in-use";
const DAY: f64 = 86_400_000.0;
/// How long texts outlive the last time that their tab was saved.
const LIFETIME: f64 = 30.0 * DAY;

/// What a reload brings back.
#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    pub place: Place,
    /// What stands in the paste box.
    pub typed: Option<Rc<str>>,
}

impl Saved {
    fn texts(&mut self) -> Vec<&mut Rc<str>> {
        let texts = self.place.history.drafts_mut().map(|draft| &mut draft.text);
        texts.chain(&mut self.typed).collect()
    }
}

type Storing<'a, T> = Work<'a, Result<T, JsValue>>;

/// [`Drafts::restore`] and [`Drafts::write`], which a first visit does not download.
struct Store {
    restore: fn(&Drafts, bool) -> Storing<Saved>,
    write: fn(&Drafts, Option<Saved>) -> Storing<Keeping>,
}

async fn store() -> Result<&'static Store, Finding> {
    const STORE: Store = Store {
        restore: |drafts, duplicate| Box::pin(drafts.restore(duplicate)),
        write: |drafts, saved| Box::pin(drafts.write(saved)),
    };
    with_parts(async || lazy!(links, &'static Store, &STORE)).await
}

/// A text on the shelf.
#[derive(Clone)]
struct Shelved {
    key: Rc<str>,
    text: Rc<str>,
}

pub struct Drafts {
    tell: Callback<Message>,
    /// The texts that this tab has on the shelf.
    owned: RefCell<Vec<Shelved>>,
    /// What to write next: a draft, or that there is none.
    waiting: Cell<Option<Option<Saved>>>,
    busy: Cell<bool>,
    /// Whether the tab has a draft that could not be brought back, and must not be written over.
    is_unread: Cell<bool>,
}

impl Drafts {
    /// Looks for the tab's draft, and tells of it as [`Message::Restored`].
    pub fn start(tell: Callback<Message>) -> Rc<Self> {
        let duplicate = matches!(storage().and_then(|it| it.get_item(IN_USE)), Ok(Some(_)));
        let claim = || drop(storage().and_then(|it| it.set_item(IN_USE, "")));
        claim();
        EventListener::new(&window(), "pageshow", move |_| claim()).forget();
        EventListener::new(&window(), "pagehide", |_| unclaim()).forget();
        let drafts = Rc::new(Self {
            tell,
            owned: RefCell::default(),
            waiting: Cell::default(),
            busy: Cell::new(true),
            is_unread: Cell::new(false),
        });
        let this = drafts.clone();
        spawn_local(async move {
            let expected = matches!(storage().and_then(|it| it.get_item(DRAFT)), Ok(Some(_)));
            let saved = if expected {
                this.bring_back(duplicate).await
            } else {
                None
            };
            let linked = address::linked().await;
            this.tell.emit(Message::Restored(saved, linked));
            this.write_waiting().await;
            if let Ok(shelf) = Shelf::open().await {
                let _ = shelf.remove("", &stamp(LIFETIME));
            }
        });
        drafts
    }

    /// Keeps `saved` in place of the last draft. `None` forgets it.
    pub fn save(self: &Rc<Self>, saved: Option<Saved>) {
        self.waiting.set(Some(saved));
        if self.busy.replace(true) {
            return;
        }
        let this = self.clone();
        spawn_local(async move { this.write_waiting().await });
    }

    async fn bring_back(&self, duplicate: bool) -> Option<Saved> {
        let refusal = match store().await {
            Ok(store) => match (store.restore)(self, duplicate).await {
                Ok(saved) => return Some(saved),
                Err(_) => Finding::warning("draft", "The browser no longer has this tab's draft.")
                    .with_hint("Paste your tree again."),
            },
            Err(absent) => {
                self.is_unread.set(true);
                absent.with_hint("Your draft is kept. Check your connection and reload the page.")
            }
        };
        self.tell.emit(Message::Explainer(Action::Refuse(refusal)));
        None
    }

    async fn write_waiting(&self) {
        while let Some(saved) = self.waiting.take() {
            let keeping = match store().await {
                Ok(store) if !self.is_unread.get() => {
                    (store.write)(self, saved).await.unwrap_or(Keeping::Failed)
                }
                _ => Keeping::Failed,
            };
            self.tell.emit(Message::Keeping(keeping));
        }
        self.busy.set(false);
    }

    /// A duplicate owns no texts, so its first save makes copies of its own.
    async fn restore(&self, duplicate: bool) -> Result<Saved, JsValue> {
        let json = storage()?.get_item(DRAFT)?.ok_or(JsValue::NULL)?;
        let saved = serde_json::from_slice(json.as_bytes()).ok();
        let mut saved = saved
            .filter(|it: &Saved| it.place.history.is_sound())
            .ok_or(JsValue::NULL)?;
        let shelf = Shelf::open().await?;
        let mut found: Vec<Shelved> = Vec::new();
        for slot in saved.texts() {
            let key = slot.clone();
            if let Some(known) = found.iter().find(|known| known.key == key) {
                *slot = known.text.clone();
            } else {
                *slot = shelf.get(&key).await?.into();
                let text = slot.clone();
                found.push(Shelved { key, text });
            }
        }
        if !duplicate {
            self.owned.replace(found);
        }
        Ok(saved)
    }

    async fn write(&self, mut saved: Option<Saved>) -> Result<Keeping, JsValue> {
        let yesterday = stamp(DAY);
        let mut used = Vec::new();
        for slot in saved.iter_mut().flat_map(Saved::texts) {
            let fresh = |it: &&Shelved| Rc::ptr_eq(&it.text, slot) && *it.key > *yesterday;
            let known = self.owned.borrow().iter().find(fresh).cloned();
            *slot = match known {
                Some(known) => known.key,
                None => self.shelve(slot.clone()).await?,
            };
            used.push(slot.clone());
        }
        match saved.as_ref().map(serde_json::to_string) {
            Some(json) => storage()?.set_item(DRAFT, &json.map_err(|_| JsValue::NULL)?)?,
            None => storage()?.remove_item(DRAFT)?,
        }
        let (kept, unused): (Vec<_>, Vec<_>) =
            (self.owned.take().into_iter()).partition(|it| used.contains(&it.key));
        self.owned.replace(kept);
        for Shelved { key, .. } in unused {
            Shelf::open().await?.remove(&key, &key)?;
        }
        Ok(if saved.is_some() {
            Keeping::Kept
        } else {
            Keeping::Nothing
        })
    }

    async fn shelve(&self, text: Rc<str>) -> Result<Rc<str>, JsValue> {
        self.tell.emit(Message::Keeping(Keeping::Saving));
        let key: Rc<str> = format!("{}-{}", stamp(0.0), (Math::random() * 1e15) as u64).into();
        Shelf::open().await?.put(&key, &text).await?;
        let shelved = Shelved {
            key: key.clone(),
            text,
        };
        self.owned.borrow_mut().push(shelved);
        Ok(key)
    }
}

fn unclaim() {
    let _ = storage().and_then(|it| it.remove_item(IN_USE));
}

/// The start of the keys that were written `ago` milliseconds ago.
fn stamp(ago: f64) -> String {
    format!("{:015}", (Date::now() - ago) as u64)
}

fn storage() -> Result<Storage, JsValue> {
    window().session_storage()?.ok_or(JsValue::NULL)
}
