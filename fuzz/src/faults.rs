//! Keeps the shortest input for each kind of panic, so that one fault does not end a run.

use std::cell::RefCell;
use std::fs;
use std::panic::{self, UnwindSafe};
use std::path::Path;

use libfuzzer_sys::Corpus;

thread_local! {
    /// The last panic's place and first words, as a file name, and its message.
    static LAST: RefCell<(String, String)> = RefCell::default();
}

/// Takes the place of libFuzzer's hook, which aborts.
pub fn note_panics() {
    panic::set_hook(Box::new(|panic| {
        let place = (panic.location()).map_or_else(String::new, ToString::to_string);
        let place = place.rsplit("src/").next().unwrap_or_default();
        let message = panic.payload_as_str().unwrap_or_default();
        let opening = message.split([':', '`', ';']).next().unwrap_or_default();
        let letters = opening.chars().filter(char::is_ascii_alphabetic).take(50);
        let name = place.replace(['/', ':', '.'], "-") + &String::from_iter(letters);
        LAST.set((name, panic.to_string()));
    }));
}

pub fn keep(folder: &Path, input: &[u8], run: impl FnOnce() + UnwindSafe) -> Corpus {
    if panic::catch_unwind(run).is_ok() {
        return Corpus::Keep;
    }
    let (place, message) = LAST.take();
    let file = folder.join(place);
    if !(file.metadata()).is_ok_and(|kept| kept.len() <= input.len() as u64) {
        fs::write(&file, input).expect("the folder of faults takes files");
        fs::write(file.with_extension("log"), message).expect("it takes a second");
    }
    Corpus::Reject
}
