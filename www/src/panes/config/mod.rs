//! What only a scheduler that reads a config file needs. The first download leaves it out.

mod changes;
mod export;
mod listing;
mod node;
mod scope;
mod sheet;
mod source;

use sharetree::lazy;
use yew::Html;

use crate::dom::El;
use crate::session::Ui;

pub struct Panes {
    /// The choice of what the picture is of.
    pub scope: fn(&Ui) -> Option<El>,
    pub tabs: fn(&Ui) -> Option<El>,
    /// What stands in the table's place, if anything does.
    pub body: fn(&Ui) -> Option<Html>,
}

/// `None` for a tree that has no use for them. They arrive with the schedulers that do.
pub fn panes(ui: &Ui) -> Option<&'static Panes> {
    const PANES: Panes = Panes {
        scope: scope::view,
        tabs: sheet::tabs,
        body: sheet::body,
    };
    let state = &ui.state;
    if state.document.source().file_name().is_none() && state.explanation().scales().is_empty() {
        return None;
    }
    lazy!(configs, &'static Panes, &PANES).ok()
}
