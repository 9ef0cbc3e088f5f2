//! What the text leaves out, for the reader to supply.

use sharetree::answer::Effect;

use crate::dom::El;
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::{card, fields};

/// The settings that stand above a picture of bands, because it is a picture of them.
pub const OF_THE_BANDS: [&str; 3] = ["algorithm", "partition", "cluster"];

/// The card of settings, without those that a picture on show has.
pub fn view(Ui { state, send }: &Ui, has_picture: bool) -> Option<El> {
    let explanation = state.explanation();
    let mut described = explanation.fields();
    if has_picture && !explanation.scales().is_empty() {
        described.retain(|field| !OF_THE_BANDS.contains(&field.key));
    }
    let boxes = fields(&described, &state.document.draft().settings, send, change);
    (state.editable && !described.is_empty())
        .then(|| card("card settings", "Settings").child(boxes))
}

pub fn change(key: &'static str, value: String) -> Action {
    Action::Effect(Effect::Setting { key, value })
}
