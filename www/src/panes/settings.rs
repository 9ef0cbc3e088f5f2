//! What the text leaves out, for the reader to supply.

use sharetree::answer::Effect;
use sharetree::settings::Field;

use crate::dom::El;
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::{card, fields};

/// The settings that stand above the picture, because it is a picture of them.
pub const OF_THE_PICTURE: [&str; 2] = ["partition", "cluster"];

/// The card of settings, without those that a picture on show has.
pub fn view(ui: &Ui, has_picture: bool) -> Option<El> {
    let mut described = ui.state.explanation().fields();
    described.retain(|field| !(has_picture && OF_THE_PICTURE.contains(&field.key)));
    (ui.state.editable && !described.is_empty())
        .then(|| card("card settings", "Settings").child(boxes(ui, &described)))
}

pub fn boxes(Ui { state, send }: &Ui, described: &[Field]) -> El {
    let change = |key, value| Action::Effect(Effect::Setting { key, value });
    fields(described, &state.document.draft().settings, send, change)
}
