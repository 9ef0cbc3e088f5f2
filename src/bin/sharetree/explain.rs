//! `sharetree explain`: the engine's answers as text for a ticket. Paragraphs are not wrapped,
//! since whatever they are pasted into does that.

use std::io::{self, Write};

use sharetree::answer::{Action, Effect, Part, Plot, PlotLine, Question};
use sharetree::export::printable;
use sharetree::link::Snapshot;
use sharetree::prose::brief;
use sharetree::settings::Field;
use sharetree::{Finding, Settings};
use unicode_width::UnicodeWidthStr;

use crate::arguments::{Explain, flag, quoted};
use crate::check::plain;
use crate::failure::Failure;
use crate::input::Input;
use crate::lookup::{self, Directory};
use crate::{link, table};

/// How many of a plotted line's changes are listed.
const MOST_CHANGES: usize = 10;

pub fn run(input: &Input, arguments: &Explain, out: &mut dyn Write) -> Result<(), Failure> {
    let questions = lookup::questions(input, &arguments.subject)?;
    // Nothing is printed unless all of it can be.
    let mut texts = Vec::new();
    for question in &questions {
        let mut text = Vec::new();
        if let Some(row) = question.node.filter(|_| questions.len() > 1) {
            let name = Directory(input.explanation()).argument(row);
            writeln!(text, "{name}\n{}\n", "=".repeat(name.width()))?;
        }
        text.extend(answered(input, arguments, question)?);
        texts.push(text);
    }
    Ok(out.write_all(&texts.join(&b'\n'))?)
}

fn answered(input: &Input, arguments: &Explain, question: &Question) -> Result<Vec<u8>, Failure> {
    let explanation = input.explanation();
    let mut topics = explanation.topics(question);
    if let Some(wanted) = &arguments.topic {
        let keys: Vec<&str> = topics.iter().map(|topic| topic.key).collect();
        require("question", wanted, &keys)?;
        topics.retain(|topic| topic.key == wanted);
    }
    if topics.is_empty() {
        let finding = Finding::error("no-question", "There is nothing to explain here.");
        return Err(finding.with_hint("Name a user after the input.").into());
    }
    let answers: Vec<Vec<Part>> = (topics.iter())
        .map(|topic| explanation.answer(topic.key, question))
        .collect();
    let assumptions = assumptions(&answers);
    for (key, _) in &arguments.subject.set {
        require("assumption", key, &assumptions)?;
    }

    let writer = Writer {
        input,
        question,
        base: arguments.subject.base(),
    };
    let mut text = Vec::new();
    for (topic, answer) in topics.iter().zip(&answers) {
        let gap = if text.is_empty() { "" } else { "\n" };
        let title = format!("{} [{}]", plain(&topic.title), topic.key);
        writeln!(text, "{gap}{title}\n{}", "-".repeat(title.width()))?;
        for part in answer {
            writeln!(text)?;
            writer.part(part, &mut text)?;
        }
    }
    Ok(text)
}

/// The keys that `--set` can give.
fn assumptions(answers: &[Vec<Part>]) -> Vec<&'static str> {
    let mut keys = Vec::new();
    for part in answers.iter().flatten() {
        if let Part::Fields(fields) = part {
            keys.extend(fields.iter().map(|field| field.key));
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Refuses a key that would otherwise be passed over in silence.
fn require(noun: &str, key: &str, keys: &[&str]) -> Result<(), Finding> {
    if keys.contains(&key) {
        return Ok(());
    }
    let finding = Finding::error("unknown-key", format!("There is no {noun} \"{key}\" here."));
    Err(match keys {
        [] => finding,
        _ => finding.with_hint(format!("Try one of these: {}.", keys.join(", "))),
    })
}

struct Writer<'a> {
    input: &'a Input,
    question: &'a Question,
    base: Option<&'a str>,
}

impl Writer<'_> {
    fn part(&self, part: &Part, out: &mut dyn Write) -> Result<(), Failure> {
        match part {
            Part::Paragraph(prose) => writeln!(out, "{}", plain(prose))?,
            Part::Table(rows) => {
                let rows = rows.iter().map(|row| row.iter().map(plain).collect());
                table::write(&rows.collect::<Vec<_>>(), out)?;
            }
            Part::Code(code) => {
                (code.lines()).try_for_each(|line| writeln!(out, "    {}", printable(line)))?;
            }
            Part::Fields(fields) => {
                for field in fields {
                    writeln!(
                        out,
                        "- {}",
                        printable(&assumption(field, &self.question.inputs))
                    )?;
                }
            }
            Part::Plot(plot) => write_plot(plot, out)?,
            Part::Actions(actions) => {
                for action in actions {
                    writeln!(out, "- {}", printable(&self.action(action)?))?;
                }
            }
        }
        Ok(())
    }

    /// A button's label, and how to do the same from here.
    fn action(&self, action: &Action) -> Result<String, Finding> {
        let way = match (&action.effect, self.base) {
            (Effect::Setting { key, value }, _) => format!("add {}", flag(key, value)),
            (Effect::Compare(Some(other)), _) => {
                let other = Directory(self.input.explanation()).argument(*other);
                format!("add {other} after the name")
            }
            (Effect::Compare(None), _) => "add a second name".into(),
            (Effect::Share(question), Some(base)) => {
                let (document, view) = link::excerpt(self.input, question)?;
                Snapshot::reduced(&document, view)
                    .checked(&document)?
                    .link(base)?
            }
            (Effect::Share(_), None) => {
                "add --base with the page's address, or use `sharetree link --answer`".into()
            }
            (Effect::Edit(_) | Effect::Seek(_), _) => "open the tree in the page".into(),
        };
        Ok(format!("{}: {way}", action.label.trim_end_matches('…')))
    }
}

/// What is assumed, and how to change it.
fn assumption(field: &Field, inputs: &Settings) -> String {
    let value = inputs.get(field.key).unwrap_or(&field.default);
    let chosen = field.choices.iter().find(|choice| choice.0 == value);
    let shown = match chosen.map_or(value, |choice| &choice.1) {
        "" => "not given",
        shown => shown,
    };
    let values: Vec<String> = (field.choices.iter().map(|choice| quoted(&choice.0))).collect();
    let values = match values.as_slice() {
        [] => "...".into(),
        values => values.join("|"),
    };
    format!("{}: {shown} (--set {}={values})", field.label, field.key)
}

/// A table of the points at which a line changes, thinned out where there are many. Each line's
/// ends and its lowest and highest point always stay.
fn write_plot(plot: &Plot, out: &mut dyn Write) -> io::Result<()> {
    let mut xs = Vec::new();
    for PlotLine { points, .. } in &plot.lines {
        let changes = points.windows(2).filter(|pair| pair[0].1 != pair[1].1);
        let stride = changes.clone().count().div_ceil(MOST_CHANGES).max(1);
        xs.extend(changes.rev().step_by(stride).map(|pair| pair[1].0));
        let lowest = points.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        let highest = points.iter().min_by(|a, b| b.1.total_cmp(&a.1));
        let landmarks = [points.first(), lowest, highest, points.last()];
        xs.extend(landmarks.into_iter().flatten().map(|point| point.0));
    }
    xs.sort_by(f64::total_cmp);
    xs.dedup();

    let labels = plot.lines.iter().map(|line| line.label.clone());
    let mut rows = vec![[plot.x_label.into()].into_iter().chain(labels).collect()];
    for x in xs {
        let values = plot.lines.iter().map(|line| {
            let point = line.points.iter().find(|point| point.0 == x);
            point.map(|point| brief(point.1)).unwrap_or_default()
        });
        let x = (x * 100.0).round() / 100.0;
        rows.push([x.to_string()].into_iter().chain(values).collect());
    }
    writeln!(out, "{}:", plot.y_label)?;
    table::write(&rows, out)
}
