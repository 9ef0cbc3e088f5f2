//! Texts by key, in IndexedDB.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransactionMode};

const STORE: &str = "texts";
/// A text is kept in pieces of so many bytes, in one transaction. The browser paints between them.
const PIECE: usize = 4 << 20;

#[derive(Clone)]
pub struct Shelf(IdbDatabase);

impl Shelf {
    pub async fn open() -> Result<Self, JsValue> {
        let factory = gloo::utils::window().indexed_db()?.ok_or(JsValue::NULL)?;
        let request = factory.open("sharetree")?;
        let upgrading = request.clone();
        let create = Closure::<dyn Fn()>::new(move || {
            if let Ok(database) = upgrading.result() {
                let _ = (database.unchecked_into::<IdbDatabase>()).create_object_store(STORE);
            }
        });
        request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
        Ok(Self(answered(request.into()).await?.unchecked_into()))
    }

    pub async fn get(&self, key: &str) -> Result<String, JsValue> {
        let (store, mut text) = (self.store()?, None);
        for key in piece_keys(key) {
            match answered(store.get(&key)?).await?.as_string() {
                Some(piece) => *text.get_or_insert_with(String::new) += &piece,
                None => break,
            }
        }
        text.ok_or(JsValue::NULL)
    }

    pub async fn put(&self, key: &str, text: &str) -> Result<(), JsValue> {
        let (store, mut rest) = (self.store()?, text);
        for key in piece_keys(key) {
            let piece;
            (piece, rest) = rest.split_at(rest.floor_char_boundary(PIECE));
            let request = store.put_with_key(&piece.into(), &key)?;
            if rest.is_empty() {
                break;
            }
            answered(request).await?;
        }
        finished(&store).await
    }

    /// Removes the texts with keys from `first` to `last`.
    pub fn remove(&self, first: &str, last: &str) -> Result<(), JsValue> {
        let keys = IdbKeyRange::bound(&first.into(), &[last, " ~"].concat().into())?;
        self.store()?.delete(&keys).map(drop)
    }

    fn store(&self) -> Result<IdbObjectStore, JsValue> {
        let mode = IdbTransactionMode::Readwrite;
        (self.0.transaction_with_str_and_mode(STORE, mode)?).object_store(STORE)
    }
}

fn piece_keys(key: &str) -> impl Iterator<Item = JsValue> {
    let later = (1..).map(move |number: usize| format!("{key} {number}").into());
    std::iter::once(key.into()).chain(later)
}

async fn answered(request: IdbRequest) -> Result<JsValue, JsValue> {
    settled(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    })
    .await?;
    request.result()
}

async fn finished(store: &IdbObjectStore) -> Result<(), JsValue> {
    let transaction = store.transaction();
    settled(&mut |done, failed| {
        transaction.set_oncomplete(Some(&done));
        transaction.set_onabort(Some(&failed));
    })
    .await
    .map(drop)
}

fn settled(mut listen: &mut dyn FnMut(Function, Function)) -> JsFuture {
    Promise::new(&mut listen).into()
}
