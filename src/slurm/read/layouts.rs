//! The lists of columns that rows without a header could have.

use super::blocks::Line;
use super::columns::Column::{self, *};
use super::columns::{DERIVED, Set};
use super::delimited;
use super::words::{Class, Word};

/// Layouts whose prices are closer than this are both possible.
pub const MARGIN: i64 = 3;
const MOST_LAYOUTS: usize = 1500;

/// What `sshare` prints without `-o`, and what people type. Each also comes with Partition.
const STOCK: [&[Column]; 4] = [
    &[
        Account,
        User,
        RawShares,
        NormShares,
        RawUsage,
        EffectvUsage,
        FairShare,
    ],
    &[
        Account,
        User,
        RawShares,
        NormShares,
        RawUsage,
        NormUsage,
        EffectvUsage,
        FairShare,
        LevelFs,
        Tres,
        Tres,
    ],
    &[
        Account,
        User,
        RawShares,
        NormShares,
        RawUsage,
        NormUsage,
        EffectvUsage,
        FairShare,
        Tres,
        Tres,
    ],
    &[Account, User, RawShares, RawUsage],
];

/// The order in which people tend to ask for columns.
const USUAL_ORDER: [Column; 12] = [
    Cluster,
    Account,
    User,
    Partition,
    RawShares,
    NormShares,
    RawUsage,
    NormUsage,
    EffectvUsage,
    FairShare,
    LevelFs,
    Id,
];

pub fn stock_layouts() -> Vec<Vec<Column>> {
    let mut layouts: Vec<_> = STOCK.iter().map(|layout| layout.to_vec()).collect();
    layouts.extend(
        STOCK[..3]
            .iter()
            .map(|layout| [&layout[..2], &[Partition], &layout[2..]].concat()),
    );
    layouts
}

pub fn unusualness(layout: &[Column]) -> i64 {
    let places = layout
        .iter()
        .filter_map(|column| USUAL_ORDER.iter().position(|each| each == column));
    let rare = [Cluster, Id]
        .iter()
        .filter(|rare| layout.contains(rare))
        .count()
        + usize::from(!layout.contains(&Account));
    MARGIN + 1 + MARGIN * (rare as i64 + i64::from(!places.is_sorted()))
}

/// The kind of value in each column, or `None` where there is nothing to read.
pub type Signature = Vec<Option<Class>>;

fn kind(class: Class) -> Class {
    match class {
        Class::Parent => Class::Whole,
        Class::Wordy => Class::Real,
        other => other,
    }
}

pub fn signature_of_cells(lines: &[Line], delimiter: u8) -> Signature {
    let (mut signature, mut cells) = (Signature::new(), Vec::new());
    for line in lines {
        delimited::split(line.text, delimiter, &mut cells);
        if cells.len() > 1 {
            signature.resize(signature.len().max(cells.len()), None);
            for (slot, cell) in signature.iter_mut().zip(&cells) {
                let cell = delimited::bare(cell);
                if !cell.is_empty() && !cell.contains('=') && *slot != Some(Class::Name) {
                    *slot = Some(kind(Class::of(cell)));
                }
            }
        }
    }
    signature
}

/// The fullest and commonest rows, taking a row to be a line, and then a run of names and numbers.
pub fn signatures_of_words(words: &[Word]) -> Vec<Signature> {
    let lines = words.chunk_by(|_, next| !next.starts_line);
    let runs = words.chunk_by(|last, next| last.class == Class::Name || next.class != Class::Name);
    let of =
        |words: &[Word]| -> Signature { words.iter().map(|word| Some(kind(word.class))).collect() };
    let mut signatures = Vec::new();
    for rows in [lines.map(of).collect::<Vec<_>>(), runs.map(of).collect()] {
        let is_row = |row: &&Signature| {
            let names = row
                .iter()
                .filter(|class| **class == Some(Class::Name))
                .count();
            matches!(names, 1..=4) && names < row.len() && row.len() <= USUAL_ORDER.len()
        };
        let count = |row: &Signature| rows.iter().filter(|other| *other == row).count();
        let fullest = rows
            .iter()
            .filter(is_row)
            .max_by_key(|row| (row.len(), count(row)));
        let commonest = rows
            .iter()
            .filter(is_row)
            .max_by_key(|row| count(row) * row.len());
        for signature in fullest.into_iter().chain(commonest) {
            if !signatures.contains(signature) {
                signatures.push(signature.clone());
            }
        }
    }
    signatures
}

/// Adds each layout that starts as `layout` and suits the rest of the signature.
pub fn assign(
    signature: &[Option<Class>],
    layout: &mut Vec<Column>,
    layouts: &mut Vec<Vec<Column>>,
) {
    let names = signature
        .iter()
        .filter(|class| **class == Some(Class::Name))
        .count();
    let choices: &[Column] = match signature.get(layout.len()) {
        _ if layouts.len() >= MOST_LAYOUTS => return,
        None => return layouts.extend(Set::of(layout).makes_table().then(|| layout.clone())),
        Some(None) => &[Tres],
        Some(Some(Class::Name)) => &[Account, User, Partition, Cluster][..names.clamp(2, 4)],
        Some(Some(Class::Whole)) => &[RawShares, RawUsage, Id],
        Some(Some(_)) => &DERIVED,
    };
    for &column in choices {
        if column == Tres || !layout.contains(&column) {
            layout.push(column);
            assign(signature, layout, layouts);
            layout.pop();
        }
    }
}
