//! The dialog that writes a snippet for someone's own page.

use yew::Callback;
use yew::virtual_dom::ListenerKind as On;

use super::Message;
use super::address::{self, Reach};
use super::sharing::{LONGEST_SHOWN, Made, Sharing};
use crate::dom::{El, div, el, target, value_of};
use crate::widgets::{button, copying};

/// Each pane's name in the `panes` attribute, its label, whether a figure has it unasked, and
/// about how high it is.
const PANES: [(&str, &str, bool, u32); 6] = [
    ("picture", "Picture", true, 440),
    ("steps", "Steps", true, 140),
    ("table", "Table", true, 340),
    ("algorithm", "Algorithm", false, 200),
    ("answers", "Answers", false, 480),
    ("findings", "Findings", false, 180),
];
const SWITCHES: [(&str, &str); 2] = [("editable", "Editable"), ("autoplay", "Play by itself")];
const THEMES: [(&str, &str); 3] = [
    ("", "Follow the page"),
    ("light", "Light"),
    ("dark", "Dark"),
];
const FORMS: [(&str, &str); 2] = [("", "Script and element"), ("frame", "Iframe, for a wiki")];
/// Where a snippet looks for sharetree when this page has no address to offer.
const OWN_COPY: &str = "/sharetree/";

pub fn view(sharing: &Sharing, tell: &Callback<Message>) -> El {
    let attributes = attributes(sharing);
    let preview = sharing.made().map(|made| {
        let figure = el("share-tree", "").set("link", &made.fragment);
        (attributes.iter()).fold(figure, |it, (name, value)| it.set(name, value))
    });

    let panes = PANES.map(|(key, label, usual, _)| sharing.tick(key, label, usual, tell));
    let switches = SWITCHES.map(|(key, label)| sharing.tick(key, label, false, tell));
    let (folder, note) = match address::reach() {
        Reach::Anyone(page) => (folder_of(&page), None),
        _ => (
            OWN_COPY.into(),
            Some(
                "This page has no public address. Copy its dist folder to /sharetree/ on your site, or change that path.",
            ),
        ),
    };
    let outcome = match sharing.made() {
        None => sharing.stand_in(tell),
        Some(Made { fragment, .. }) => {
            let snippet = match sharing.has("form") {
                true => frame(&folder, fragment, sharing, &attributes),
                false => element(&folder, fragment, &attributes),
            };
            let shown = (snippet.len() <= LONGEST_SHOWN).then(|| {
                (el("textarea", "snippet")
                    .label("The snippet")
                    .attr("readonly", ""))
                .property("value", &snippet)
            });
            (div("body").maybe(shown))
                .maybe(note.map(|note| el("p", "quiet").text(note)))
                .child(copying(
                    button("primary", "Copy snippet"),
                    Box::new(move || snippet.clone()),
                ))
        }
    };
    let options = div("body")
        .child(
            el("fieldset", "")
                .child(el("legend", "").text("Panes"))
                .children(panes),
        )
        .child(
            el("fieldset", "")
                .child(el("legend", "").text("Behaviour"))
                .children(switches),
        )
        .child(
            div("fields")
                .child(menu("theme", "Theme", &THEMES, tell))
                .child(menu("form", "Form", &FORMS, tell)),
        )
        .child(sharing.names(tell))
        .child(outcome);
    let preview = (div("preview").attr("role", "group").label("Preview")).maybe(preview);
    div("embedding").child(preview).child(options)
}

/// The attributes that differ from a figure's defaults.
fn attributes(sharing: &Sharing) -> Vec<(&'static str, String)> {
    let mut attributes = Vec::new();
    if PANES.iter().any(|pane| sharing.has(pane.0)) {
        let shown = shown_panes(sharing);
        attributes.push((
            "panes",
            shown.map(|pane| pane.0).collect::<Vec<_>>().join(","),
        ));
    }
    attributes.extend(
        sharing
            .choices
            .get("theme")
            .map(|theme| ("theme", theme.into())),
    );
    let switched = SWITCHES.iter().filter(|switch| sharing.has(switch.0));
    attributes.extend(switched.map(|switch| (switch.0, String::new())));
    attributes
}

/// The names and heights of the panes that are ticked.
fn shown_panes(sharing: &Sharing) -> impl Iterator<Item = (&'static str, u32)> {
    let shown = PANES.iter().filter(|pane| sharing.has(pane.0) != pane.2);
    shown.map(|pane| (pane.0, pane.3))
}

fn element(folder: &str, fragment: &str, attributes: &[(&str, String)]) -> String {
    let attributes = joined(attributes, " ", "\"");
    format!(
        "<script src=\"{folder}embed.js\" defer></script>\n<share-tree{attributes} link=\"{fragment}\"></share-tree>"
    )
}

fn frame(folder: &str, fragment: &str, sharing: &Sharing, attributes: &[(&str, String)]) -> String {
    let attributes = joined(attributes, "&amp;", "");
    let height = shown_panes(sharing).map(|pane| pane.1).sum::<u32>() + 40;
    format!(
        "<iframe title=\"sharetree\" width=\"100%\" height=\"{height}\" frameborder=\"0\" loading=\"lazy\" src=\"{folder}frame.html{fragment}{attributes}\"></iframe>"
    )
}

fn joined(attributes: &[(&str, String)], before: &str, quote: &str) -> String {
    let each = attributes
        .iter()
        .map(|(name, value)| match value.is_empty() {
            true => format!("{before}{name}"),
            false => format!("{before}{name}={quote}{value}{quote}"),
        });
    each.collect()
}

/// The folder that holds `page`, ready for an attribute.
fn folder_of(page: &str) -> String {
    let folder = match page.rsplit_once('/') {
        Some((folder, last)) if last.is_empty() || last.ends_with(".html") => folder,
        _ => page,
    };
    folder.replace('&', "&amp;").replace('"', "&quot;") + "/"
}

fn menu(
    key: &'static str,
    label: &str,
    choices: &[(&'static str, &str)],
    tell: &Callback<Message>,
) -> El {
    let tell = tell.clone();
    let options = choices.iter().map(|(value, label)| {
        let option = el("option", "").attr("value", value).text(label);
        option.attr_if(value.is_empty(), "selected", "")
    });
    let select = el("select", "")
        .children(options)
        .on(On::onchange, move |event| {
            tell.emit(Message::Choose(key, value_of(&target(event))));
        });
    el("label", "").text(label).child(select)
}
