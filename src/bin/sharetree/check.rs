//! `sharetree check`, and the form that every finding takes in a terminal.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use sharetree::Finding;
use sharetree::answer::Effect;
use sharetree::export::{full_name, printable};
use sharetree::finding::Severity;
use sharetree::prose::{Prose, counted};

use crate::arguments::flag;
use crate::failure::Failure;
use crate::input::Input;

pub fn run(input: &Input, out: &mut dyn Write) -> Result<(), Failure> {
    let explanation = input.explanation();
    let diagnostics = Diagnostics::new(&input.origin, &input.document.draft().text);
    for finding in explanation.findings() {
        let name = finding.node.map(|node| full_name(explanation, node));
        writeln!(out, "{}\n", diagnostics.render(finding, name.as_deref()))?;
    }
    if let Some(agreement) = explanation.agreement() {
        writeln!(out, "{}", plain(&agreement.summary))?;
    }
    if let Some(verdict) = explanation.verdict() {
        writeln!(out, "{}", plain(&verdict.summary))?;
    }
    Ok(writeln!(out, "{}.", tally(explanation.findings()))?)
}

/// "1 error and 2 notes".
pub fn tally(findings: &[Finding]) -> String {
    let kinds = [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Note, "note"),
    ];
    let count = |severity| (findings.iter().filter(|each| each.severity == severity)).count();
    let counts: Vec<String> = (kinds.iter())
        .map(|&(severity, noun)| (count(severity), noun))
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    match counts.len() {
        0 => "No findings".into(),
        total => Prose::list(counts, total).to_string(),
    }
}

/// `prose` as text that is safe in a terminal.
pub fn plain(prose: &Prose) -> String {
    printable(&prose.to_string()).into_owned()
}

/// Shows findings beside the lines that they are about.
pub struct Diagnostics<'a> {
    origin: &'a str,
    text: &'a str,
    /// The start of every [`Self::STRIDE`]th line.
    starts: Vec<usize>,
}

impl<'a> Diagnostics<'a> {
    const STRIDE: usize = 64;

    pub fn new(origin: &'a str, text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|end| end.0 + 1);
        let starts = [0].into_iter().chain(later).step_by(Self::STRIDE).collect();
        Self {
            origin,
            text,
            starts,
        }
    }

    /// `name` is that of the node which the finding is about.
    pub fn render(&self, finding: &Finding, name: Option<&str>) -> String {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = level.primary_title(plain(&finding.message));
        let mut group = Group::with_title(title.id(finding.code));
        let name = name.map(printable);
        if let Some((number, line)) = self.line_of(finding) {
            let span = line.len() - line.trim_start().len()..line.len();
            let snippet = Snippet::source(line).line_start(number);
            let annotation = AnnotationKind::Primary.span(span).label(name);
            group = group.element(snippet.path(printable(self.origin)).annotation(annotation));
        } else if let Some(name) = name {
            group = group.element(Level::NOTE.with_name("about").message(name));
        }
        let flags = finding
            .actions
            .iter()
            .filter_map(|action| match &action.effect {
                Effect::Setting { key, value } => {
                    Some(format!("{}: {}", action.label, flag(key, value)))
                }
                _ => None,
            });
        let asked = (finding.asks_for).map(|key| format!("Here that is {}.", flag(key, "N")));
        let hints = finding.hint.iter().map(Prose::to_string);
        let hints = hints.chain(asked).chain(flags);
        let hints = hints.map(|hint| Level::HELP.message(printable(&hint).into_owned()));
        Renderer::plain().render(&[group.elements(hints)])
    }

    fn line_of(&self, finding: &Finding) -> Option<(usize, String)> {
        /// With `-l`, a row goes on for hundreds of characters that say nothing about shares.
        const WIDEST: usize = 120;
        let number = finding.line? as usize;
        let index = number.checked_sub(1)?;
        let near = &self.text[*self.starts.get(index / Self::STRIDE)?..];
        let line = near.lines().nth(index % Self::STRIDE)?.trim_end();
        let shown = &line[..line.floor_char_boundary(WIDEST)];
        let ellipsis = if shown == line { "" } else { "..." };
        Some((
            number,
            format!("{}{ellipsis}", printable(&shown.replace('\t', " "))),
        ))
    }
}
