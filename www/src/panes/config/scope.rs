//! What the picture is of: which resource, which partition, and how large a cluster.

use sharetree::cell::Known;
use sharetree::config::cluster;
use sharetree::picture;

use crate::dom::{El, div, el};
use crate::panes::settings::{OF_THE_PICTURE, boxes};
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::button;

pub fn view(ui: &Ui) -> Option<El> {
    let Ui { state, send } = ui;
    let explanation = state.explanation();
    let scales = explanation.scales();
    let mut fields = explanation.fields();
    fields.retain(|field| state.editable && OF_THE_PICTURE.contains(&field.key));
    if scales.is_empty() && fields.is_empty() {
        return None;
    }
    let shown = picture::scale_on_show(explanation, state.step, &state.view);
    let choice = |label: &str, scale| {
        (button("", label).flag("aria-pressed", shown == scale)).click(send, Action::Draw(scale))
    };
    let switch = (!scales.is_empty()).then(|| {
        let resources = scales.iter().enumerate();
        (div("switch").attr("role", "group").label("What to draw"))
            .children(resources.map(|(at, scale)| choice(&scale.name, Some(at))))
            .child(choice("Tree", None))
    });
    let is_sample = scales.iter().any(|scale| scale.known == Known::Inferred)
        && state.document.draft().settings.get(cluster::KEY).is_none()
        && fields.iter().any(|field| field.key == cluster::KEY);
    let request = is_sample
        .then(|| el("p", "request").text("This is a sample cluster. Enter the size of yours:"));
    let scope = div("").classes(&[("scope", true), ("sample", is_sample)]);
    let (size, others): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|it| it.key == cluster::KEY);
    let size = div("size").maybe(request).child(boxes(ui, &size));
    Some(scope.maybe(switch).child(boxes(ui, &others)).child(size))
}
