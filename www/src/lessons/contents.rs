//! The list of lessons, the gallery and the glossary.

use std::rc::Rc;

use sharetree::lesson::{Course, Entry, Lesson, Section, Term};
use yew::prelude::*;

use crate::dom::{El, div, el};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub course: Rc<Course>,
    /// `lesson/stage`, where to go on with each lesson that has been begun.
    pub resumptions: Vec<String>,
}

#[function_component]
pub fn Contents(props: &Props) -> Html {
    let mut number = 0;
    let sections = (props.course.sections.iter()).map(|it| props.section(it, &mut number));
    let glossary = (el("section", "glossary").attr("id", "glossary"))
        .child(el("h3", "").text("Glossary"))
        .child(el("dl", "card").children(props.course.glossary.iter().map(definition)));
    let lead = "Each takes about three minutes, and needs no more maths than dividing. Your own tree stays as it is.";
    div("contents")
        .child(el("h2", "").text("Lessons"))
        .child(el("p", "quiet").text(lead))
        .children(sections)
        .child(glossary)
        .into()
}

impl Props {
    /// `number` counts the lessons so far.
    fn section(&self, section: &Section, number: &mut usize) -> El {
        let entries = section.entries.iter().map(|entry| {
            if !section.is_numbered {
                return link(&entry.name).child(words(entry));
            }
            *number += 1;
            self.lesson(entry, *number)
        });
        (el("section", "").attr_if(!section.is_numbered, "id", "gallery"))
            .child(el("h3", "").text(&section.title))
            .child(div("entries").children(entries))
    }

    fn lesson(&self, entry: &Entry, number: usize) -> El {
        let mut resumptions = self.resumptions.iter().filter_map(|it| it.split_once('/'));
        let (target, class, standing) = match resumptions.find(|it| it.0 == entry.name) {
            None => (entry.name.clone(), "badge", None),
            Some((name, Lesson::END)) => (name.into(), "badge done", Some("✓ Done")),
            Some((name, stage)) => ([name, "/", stage].concat(), "badge begun", Some("Continue")),
        };
        let facts = (el("p", "facts quiet").text(&[&entry.minutes, " min"].concat()))
            .maybe(standing.map(|it| el("b", "").text(it)));
        (link(&target).child(el("span", class).text(&number.to_string())))
            .child(words(entry).child(facts))
    }
}

fn link(target: &str) -> El {
    el("a", "card").set("href", &["#lesson=", target].concat())
}

fn words(entry: &Entry) -> El {
    (div("").child(el("b", "").text(&entry.title))).child(el("p", "quiet").text(&entry.summary))
}

fn definition(term: &Term) -> El {
    let headings = (term.headings.iter()).map(|it| el("span", "quiet").text(" · ").text(it));
    (div("").child(el("dt", "").text(&term.name).children(headings)))
        .child(el("dd", "").text(&term.meaning))
}
