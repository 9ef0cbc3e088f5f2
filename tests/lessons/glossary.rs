//! There is a glossary behind every term.

use std::collections::BTreeSet;

use sharetree::answer::Question;
use sharetree::cell::CellId;
use sharetree::lesson::Term;
use sharetree::prose::{Prose, Span};
use sharetree::scheduler::{NameKind, SCHEDULERS};
use sharetree::terms::{self, MARKED};
use sharetree::{Document, Draft, Explanation};

use crate::{course, file, lessons, sight};

/// The term that a heading stands for.
pub fn entry<'a>(glossary: &'a [Term], heading: &str) -> Option<&'a Term> {
    glossary.iter().find(|term| {
        term.name.eq_ignore_ascii_case(heading) || term.headings.iter().any(|it| it == heading)
    })
}

/// Every example under every algorithm, and every tree that a lesson shows.
fn documents() -> Vec<Document> {
    let mut drafts: Vec<Draft> = Vec::new();
    for example in SCHEDULERS.iter().flat_map(|it| it.examples()) {
        let document = Document::open(example.text).unwrap();
        drafts.push(document.draft().clone());
        let fields = document.explanation().fields().into_iter();
        for field in fields {
            for (choice, _) in &field.choices {
                let mut draft = document.draft().clone();
                draft.settings = draft.settings.with(field.key, choice);
                drafts.push(draft);
            }
        }
    }
    for stage in lessons().iter().flat_map(|it| &it.1.stages) {
        let draft = stage.scene.document.draft();
        if !drafts.contains(draft) {
            drafts.push(draft.clone());
        }
    }
    drafts
        .into_iter()
        .map(|it| Document::open(it).unwrap())
        .collect()
}

/// The text in which terms are marked, of all that the page says about a tree's first rows.
fn plain_text(explanation: &dyn Explanation) -> BTreeSet<String> {
    let mut all: Vec<Prose> = explanation.lines();
    all.extend(sight::findings(explanation));
    all.extend((0..=explanation.walk().last_step()).map(|step| explanation.sentence(step)));
    for &node in explanation.tree().rows().iter().take(6) {
        let question = Question {
            node: Some(node),
            ..Question::default()
        };
        all.extend(sight::answers(explanation, &question, None));
        for column in explanation.all_columns() {
            let derivation = explanation.derivation(CellId { node, column });
            all.extend([vec![derivation.title], derivation.formula, derivation.notes].concat());
        }
    }
    let spans = all.into_iter().flat_map(|prose| prose.0);
    let plain = spans.filter(Span::may_hold_terms);
    plain.map(|span| span.text).collect()
}

#[test]
fn every_marked_term_has_an_entry_on_a_line_of_its_own() {
    let (glossary, text) = (course().glossary, file("course"));
    for name in MARKED.split(',').filter_map(|it| it.split('|').next()) {
        assert!(
            name.is_empty() || glossary.iter().any(|it| it.name == name),
            "{name}"
        );
    }
    for Term {
        name,
        headings,
        meaning,
    } in glossary
    {
        let names = [vec![name], headings].concat().join(" | ");
        assert!(
            text.contains(&format!("\n  {names}: {meaning}\n")),
            "{names}"
        );
    }
}

#[test]
fn every_column_has_an_entry() {
    let glossary = course().glossary;
    let columns = documents()
        .into_iter()
        .flat_map(|document| document.explanation().all_columns());
    let lacking = columns
        .map(|it| it.name)
        .filter(|it| entry(&glossary, it).is_none());
    assert_eq!(lacking.collect::<BTreeSet<_>>(), BTreeSet::new());
}

#[test]
fn a_schedulers_own_word_is_marked_wherever_the_page_says_it() {
    /// Units, formats and the schedulers' own names.
    const PLAIN: [&str; 8] = ["MB", "GB", "GPU", "GPUs", "XML", "YAML", "YARN", "YuniKorn"];
    let mut unmarked = BTreeSet::new();
    for text in documents()
        .iter()
        .flat_map(|it| plain_text(&**it.explanation()))
    {
        for word in text.split(|it: char| !it.is_alphanumeric()) {
            let is_jargon = word.starts_with(char::is_alphabetic)
                && word.chars().skip(1).any(char::is_uppercase);
            if is_jargon && !PLAIN.contains(&word) && terms::uses(word, MARKED).is_empty() {
                unmarked.insert(word.to_owned());
            }
        }
    }
    assert_eq!(unmarked, BTreeSet::new());
}

#[test]
fn no_name_stands_where_it_could_be_taken_for_a_term() {
    let mut exposed = BTreeSet::new();
    for document in documents() {
        let mut names = String::from("|");
        let mut rename = |_: NameKind, name: &str| {
            if name == "root" || name.is_empty() || document.source().is_reserved(name) {
                return name.to_owned();
            }
            names += &format!(",zq{name}");
            format!("zq{name}")
        };
        let renamed = Document::open(&*document.source().reduced(&mut rename)).unwrap();
        let text = plain_text(&**renamed.explanation()).into_iter();
        exposed.extend(text.filter(|text| !terms::uses(text, &names).is_empty()));
    }
    assert_eq!(exposed, BTreeSet::new());
}
