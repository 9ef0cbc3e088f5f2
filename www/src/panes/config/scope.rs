//! What the picture is of: which resource, which partition, and how large a cluster.

use sharetree::cell::Known;
use sharetree::config::cluster;
use sharetree::picture;

use crate::dom::{El, div, el};
use crate::panes::settings::{OF_THE_BANDS, change};
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::{button, fields};

pub fn view(ui: &Ui) -> Option<El> {
    let Ui { state, send } = ui;
    let explanation = state.explanation();
    let scales = Some(explanation.scales()).filter(|scales| !scales.is_empty())?;
    let mut described = explanation.fields();
    described.retain(|field| state.editable && OF_THE_BANDS.contains(&field.key));
    let shown = picture::scale_on_show(explanation, state.step, &state.view);
    let choice = |label: &str, scale| {
        (button("", label).flag("aria-pressed", shown == scale)).click(send, Action::Draw(scale))
    };
    let resources = scales.iter().enumerate();
    let switch = (div("switch").attr("role", "group").label("What to draw"))
        .children(resources.map(|(at, scale)| choice(&scale.name, Some(at))))
        .child(choice("Tree", None));

    let (mut size, picked): (Vec<_>, Vec<_>) =
        described.into_iter().partition(|it| it.key == cluster::KEY);
    // A list shows what holds, whether or not it was picked.
    let mut values = state.document.draft().settings.clone();
    for field in &picked {
        if values.get(field.key).is_none() {
            values = values.with(field.key, &field.default);
        }
    }
    let is_sample = scales.iter().any(|scale| scale.known == Known::Inferred)
        && values.get(cluster::KEY).is_none()
        && !size.is_empty();
    let request = el("p", "request").text(match size.iter().all(|it| it.default.is_empty()) {
        true => "Your file does not give the cluster’s size. Enter it:",
        false => "This is a sample cluster. Enter the size of yours:",
    });
    for field in size.iter_mut().filter(|it| it.default.is_empty()) {
        field.default = explanation.size_example().into();
    }
    let size = (div("size").maybe(is_sample.then_some(request)))
        .child(fields(&size, &values, send, change));
    let scope = div("").classes(&[("scope", true), ("sample", is_sample)]);
    Some(
        scope
            .child(switch)
            .child(fields(&picked, &values, send, change))
            .child(size),
    )
}
