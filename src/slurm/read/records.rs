//! The records of `sshare --json`, `sshare --yaml` and the REST API's `/shares`.

use super::columns::Column;
use super::command::Command;
use super::fit::is_root;
use super::section::{Clue, Names, Section, name};
use super::{cells, refusals};
use crate::Finding;
use crate::markup::{self, Fault, Records};
use crate::slurm::listing::{Digits, Printed, Row, Shares};
use crate::slurm::progress::Progress;

/// Where each column is in a record. A number is either there or in `number` below it.
const PATHS: [(&str, Column); 7] = [
    ("shares", Column::RawShares),
    ("usage", Column::RawUsage),
    ("shares_normalized", Column::NormShares),
    ("usage_normalized", Column::NormUsage),
    ("effective_usage", Column::EffectvUsage),
    ("fairshare.factor", Column::FairShare),
    ("fairshare.level", Column::LevelFs),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Json,
    Yaml,
}

/// The language of the text, and the lines that are in it, if it is either.
pub fn find(text: &str) -> Option<(Language, &str)> {
    // A prompt, a fence or a few words may come first.
    let head = &text[..text.floor_char_boundary(4096)];
    let (language, line) = head.lines().find_map(|line| {
        let content = line.trim_start_matches([' ', '\t', '{', '[', '>']);
        let is_json_key = content.starts_with('"')
            && content[1..]
                .split_once('"')
                .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'));
        let is_yaml = ["%YAML", "--- !!map", "shares:", "!!str "]
            .iter()
            .any(|start| line.starts_with(start));
        let language = is_json_key
            .then_some(Language::Json)
            .or(is_yaml.then_some(Language::Yaml))?;
        Some((language, line))
    })?;
    let start = super::header::offset(text, line);
    let opening = text[..start]
        .trim_end_matches([' ', '\t', '\r', '\n', '{', '[', '>'])
        .len();
    Some((
        language,
        &text[if language == Language::Json {
            opening
        } else {
            start
        }..],
    ))
}

/// Reads `markup`, which is the end of `text`.
pub async fn read(
    text: &str,
    language: Language,
    markup: &str,
    progress: &Progress<'_>,
) -> Result<Section, Finding> {
    let before = &text[..text.len() - markup.len()];
    let lines_before = before.matches('\n').count() as u32;
    let unquoted: String;
    let markup = match markup.trim_start().starts_with('>') {
        true => {
            unquoted = markup
                .split_inclusive('\n')
                .map(|line| line.trim_start_matches(['>', ' ']))
                .collect();
            &unquoted
        }
        false => markup,
    };
    let (label, mut records): (_, Box<dyn Records>) = match language {
        Language::Json => (
            "JSON",
            Box::new(markup::json::List::under("shares", markup)),
        ),
        Language::Yaml => (
            "YAML",
            Box::new(markup::yaml::List::under("shares", markup)),
        ),
    };
    let refuse = |line: u32, fault: &str| refusals::bad_markup(lines_before + line, label, fault);
    let mut section = Section::default();
    (section.unordered, section.shows_partitions) = (true, true);
    let (mut names, mut record) = (Names::default(), Record::default());
    loop {
        progress
            .step(if language == Language::Json { 16 } else { 256 })
            .await;
        record.clear();
        let line = match records.next("tres", &mut |path, value| record.set(path, value)) {
            Ok(Some(line)) => line,
            Ok(None) => break,
            Err(Fault { line, reason }) => return Err(refuse(line, &reason)),
        };
        if record.name.is_empty() || record.kind.is_empty() {
            return Err(refuse(
                line,
                "has a record without a name and a type, so it is not a list of shares",
            ));
        }
        let (row, clue) = record.row(lines_before + line, language, &mut names)?;
        section.push(row, clue)?;
    }
    if section.rows.is_empty() {
        return Err(refuse(
            1,
            "has no list of shares, or is only a part of one record",
        ));
    }
    section.cut = before
        .lines()
        .filter_map(Command::on)
        .next_back()
        .is_some_and(|command| command.cut);
    blank_unprinted(&mut section.rows);
    Ok(section)
}

/// Slurm's records hold a zero or a leftover in each cell that `sshare` would leave blank.
pub fn blank_unprinted(rows: &mut [Row]) {
    let is_positive = |real: Option<Printed>| real.is_some_and(|real| real.value > 0.0);
    let has_factors = rows.iter().any(|row| is_positive(row.fairshare));
    let has_levels = rows.iter().any(|row| is_positive(row.level_fs));
    for row in rows {
        if !has_factors || row.user.is_none() && !is_positive(row.fairshare) {
            row.fairshare = None;
        }
        if !has_levels || is_root(row) || row.shares == Some(Shares::Parent) {
            row.level_fs = None;
        }
        if is_root(row) {
            (row.shares, row.peer_shares, row.norm_usage) = (None, None, None);
            if let Some(real) = row
                .norm_shares
                .as_mut()
                .filter(|real| real.value < 1e-9 && real.digits == Digits::All)
            {
                *real = Printed {
                    value: 0.0,
                    digits: Digits::Decimals(6),
                };
            }
        }
    }
}

/// The text of the fields that we use.
#[derive(Default)]
struct Record {
    name: String,
    parent: String,
    partition: String,
    cluster: String,
    kind: String,
    numbers: [String; PATHS.len()],
    unset: [bool; PATHS.len()],
    infinite: [bool; PATHS.len()],
}

impl Record {
    fn clear(&mut self) {
        let texts = [
            &mut self.name,
            &mut self.parent,
            &mut self.partition,
            &mut self.cluster,
            &mut self.kind,
        ];
        texts
            .into_iter()
            .chain(&mut self.numbers)
            .for_each(String::clear);
        (self.unset, self.infinite) = Default::default();
    }

    fn set(&mut self, path: &str, value: &str) {
        let place = |path: &str| PATHS.iter().position(|each| each.0 == path);
        let below = path
            .rsplit_once('.')
            .and_then(|(path, key)| Some((place(path)?, key)));
        let field = match (path, place(path).map(|place| (place, "number")).or(below)) {
            ("name", _) => &mut self.name,
            ("parent", _) => &mut self.parent,
            ("partition", _) => &mut self.partition,
            ("cluster", _) => &mut self.cluster,
            ("type", _) => &mut self.kind,
            (_, Some((place, "number"))) => &mut self.numbers[place],
            (_, Some((place, "set"))) => return self.unset[place] = value == "false",
            (_, Some((place, "infinite"))) => return self.infinite[place] = value == "true",
            _ => return,
        };
        value.clone_into(field);
    }

    fn row(
        &self,
        line: u32,
        language: Language,
        names: &mut Names,
    ) -> Result<(Row, Clue), Finding> {
        let is_user = self.kind.eq_ignore_ascii_case("user");
        let mut row = Row {
            line,
            account: names.get(if is_user { &self.parent } else { &self.name }),
            user: name(&self.name).filter(|_| is_user),
            partition: name(&self.partition),
            ..Row::default()
        };
        for (place, &(_, column)) in PATHS.iter().enumerate() {
            let text = match &*self.numbers[place] {
                ".inf" => "inf",
                _ if self.infinite[place] => "inf",
                text if self.unset[place] || text.is_empty() => continue,
                text => text,
            };
            cells::set(&mut row, column, text)
                .ok_or_else(|| refusals::bad_value(line, column, text))?;
        }
        if language == Language::Json {
            let reals = [
                &mut row.norm_shares,
                &mut row.norm_usage,
                &mut row.effective_usage,
                &mut row.fairshare,
                &mut row.level_fs,
            ];
            reals
                .into_iter()
                .flatten()
                .for_each(|real| real.digits = Digits::All);
        }
        let parent = (!is_user && !self.parent.is_empty()).then(|| names.get(&self.parent));
        Ok((
            row,
            Clue {
                parent,
                cluster: name(&self.cluster),
                ..Clue::default()
            },
        ))
    }
}
