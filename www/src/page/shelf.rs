//! Texts by key, in IndexedDB.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbTransactionMode};

const STORE: &str = "texts";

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
        settled(&mut |done, failed| {
            request.set_onsuccess(Some(&done));
            request.set_onerror(Some(&failed));
        })
        .await?;
        Ok(Self(request.result()?.unchecked_into()))
    }

    pub async fn get(&self, key: &str) -> Result<String, JsValue> {
        let store = self.store()?;
        let request = store.get(&key.into())?;
        finished(&store).await?;
        request.result()?.as_string().ok_or(JsValue::NULL)
    }

    pub async fn put(&self, key: &str, text: &str) -> Result<(), JsValue> {
        let store = self.store()?;
        store.put_with_key(&text.into(), &key.into())?;
        finished(&store).await
    }

    /// Removes the texts with keys from `first` to `last`.
    pub fn remove(&self, first: &str, last: &str) -> Result<(), JsValue> {
        let keys = IdbKeyRange::bound(&first.into(), &last.into())?;
        self.store()?.delete(&keys).map(drop)
    }

    fn store(&self) -> Result<IdbObjectStore, JsValue> {
        let mode = IdbTransactionMode::Readwrite;
        (self.0.transaction_with_str_and_mode(STORE, mode)?).object_store(STORE)
    }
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
