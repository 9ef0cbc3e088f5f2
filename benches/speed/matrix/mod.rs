//! Every feature of every scheduler, at each size and in each shape.

pub mod control;
mod features;
pub mod meter;
mod print;
mod targets;

use std::fs;

use serde::Serialize;

use crate::Outcome;
use crate::trees::{self, FORMATS, Format, SIZES, Shape};
use meter::{Cost, Meter};

/// A feature that takes longer is not tried on a larger tree.
const PATIENCE_SECONDS: f64 = 1.5;

/// One feature on one kind of tree.
#[derive(Serialize)]
struct Row {
    scheduler: &'static str,
    shape: &'static str,
    feature: String,
    /// One for each of [`SIZES`].
    costs: [Option<Cost>; SIZES.len()],
    too_slow: bool,
    ratios: Vec<targets::Ratio>,
}

/// Each of `words` is a scheduler, a shape, a size or a part of a feature's name. Where there is
/// none of a kind, all of that kind are measured.
pub fn run(words: &[String]) -> Outcome {
    meter::keep_freed_memory();
    let mut words = words.to_vec();
    let formats = pick(FORMATS.iter(), |format| format.key.into(), &mut words);
    let shapes = pick(Shape::ALL, |shape| shape.key().into(), &mut words);
    let sizes = pick(SIZES, usize::to_string, &mut words);
    let is_warm = words.extract_if(.., |word| word == "warm").count() > 0;
    let mut rows = Vec::new();
    for format in formats {
        for &shape in &shapes {
            let measured = measure(format, shape, &sizes, &words, is_warm)?;
            if measured.is_empty() && !words.is_empty() {
                println!("{} has no feature {}.", format.key, words.join(" or "));
            }
            print::table(&measured);
            rows.extend(measured);
        }
    }
    print::summary(&rows);
    let figures = serde_json::json!({"sizes": SIZES, "rows": rows});
    Ok(fs::write(
        trees::folder().join("native.json"),
        figures.to_string(),
    )?)
}

/// Takes out of `words` those that name some of `all`.
fn pick<T>(
    all: impl IntoIterator<Item = T>,
    name: fn(&T) -> String,
    words: &mut Vec<String>,
) -> Vec<T> {
    let (named, rest): (Vec<T>, _) = (all.into_iter()).partition(|it| words.contains(&name(it)));
    words.retain(|word| named.iter().all(|it| name(it) != *word));
    if named.is_empty() { rest } else { named }
}

fn measure(
    format: &Format,
    shape: Shape,
    sizes: &[usize],
    wanted: &[String],
    is_warm: bool,
) -> Outcome<Vec<Row>> {
    let (mut rows, mut input) = (Vec::<Row>::new(), 0);
    let columns = SIZES.into_iter().enumerate();
    for (column, nodes) in columns.filter(|each| sizes.contains(&each.1)) {
        let take: features::Taker = &mut |feature, measure| {
            if !wanted.is_empty() && !wanted.iter().any(|word| feature.contains(word)) {
                return Ok(());
            }
            let known = rows.iter().position(|row| row.feature == feature);
            let row = match known {
                Some(place) => &mut rows[place],
                None => rows.push_mut(Row {
                    scheduler: format.key,
                    shape: shape.key(),
                    feature: feature.into(),
                    costs: [None; _],
                    too_slow: false,
                    ratios: Vec::new(),
                }),
            };
            row.too_slow = (row.costs.iter().flatten()).any(|it| it.seconds > PATIENCE_SECONDS);
            if !row.too_slow {
                row.costs[column] = Some(measure(Meter { nodes, is_warm })?);
            }
            Ok(())
        };
        let (sample, document) = trees::write(format, shape, nodes)?;
        features::library(&sample, &document, take)?;
        drop(document);
        features::command_line(&sample, take)?;
        input = sample.bytes;
    }
    (rows.iter_mut()).for_each(|row| row.ratios = targets::ratios(row, input));
    Ok(rows)
}
