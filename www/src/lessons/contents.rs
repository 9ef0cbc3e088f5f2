//! The list of lessons, the gallery and the glossary.

use std::rc::Rc;

use sharetree::lesson::{Course, Section};
use yew::prelude::*;

use crate::dom::{El, div, el};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub course: Rc<Course>,
}

#[function_component]
pub fn Contents(Props { course }: &Props) -> Html {
    let mut number = 0;
    let sections = course.sections.iter().map(|it| section(it, &mut number));
    let terms = course.glossary.iter().map(|term| {
        (div("").child(el("dt", "").text(&term.name))).child(el("dd", "").text(&term.meaning))
    });
    let glossary = (el("section", "glossary").attr("id", "glossary"))
        .child(el("h3", "").text("Glossary"))
        .child(el("dl", "card").children(terms));
    let lead = "Each takes a few minutes, and needs no more maths than dividing. Your own tree stays as it is.";
    div("contents")
        .child(el("h2", "").text("Lessons"))
        .child(el("p", "quiet").text(lead))
        .children(sections)
        .child(glossary)
        .into()
}

/// `number` counts the lessons so far.
fn section(section: &Section, number: &mut usize) -> El {
    let entries = section.entries.iter().map(|entry| {
        let badge = section.is_numbered.then(|| {
            *number += 1;
            el("span", "badge").text(&number.to_string())
        });
        let words = (div("").child(el("b", "").text(&entry.title)))
            .child(el("p", "quiet").text(&entry.summary));
        (el("a", "card").set("href", &["#lesson=", &entry.name].concat()))
            .maybe(badge)
            .child(words)
    });
    (el("section", "").child(el("h3", "").text(&section.title)))
        .child(div("entries").children(entries))
}
