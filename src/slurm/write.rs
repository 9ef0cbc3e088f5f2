//! Writes a listing as the plainest text that reads back as the same listing.
//!
//! Links hold this text, so its form is fixed: `docs/slurm-input.md` describes it. A later release
//! may only add fields at the end of a row.

use super::listing::{Digits, Job, Listing, Printed, Row, Usage};
use crate::lazy;
use crate::pace::{Pace, Work};
use crate::scheduler::{NameKind, Rename, Source};
use crate::tree::NodeKind;

/// The first field of the first line.
pub const MARKER: &str = "%slurm 1";

/// What cannot stand in a name as it is, in the order of replacing.
pub const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("|", "%7C"), ("\n", "%0A"), ("\r", "%0D")];

/// How many rows are written between two pauses.
const STRIDE: u32 = 512;

const ACCOUNT: NameKind = NameKind::Node(NodeKind::Account);
const USER: NameKind = NameKind::Node(NodeKind::User);

/// The parent of a row whose parent field is blank.
pub fn usual_parent(is_user: bool, last_account: Option<u32>) -> Option<u32> {
    last_account.filter(|_| is_user)
}

impl Listing {
    async fn reduce(&self, rename: Rename<'_>, pace: &dyn Pace) -> String {
        let mut writer = Writer {
            text: String::new(),
            rename,
        };
        let flags = [
            (self.typed, 't'),
            (self.shows_partitions, 'p'),
            (self.cut, 'c'),
        ];
        let flags = flags.iter().filter(|flag| flag.0).map(|flag| flag.1);
        let cluster = writer.name(NameKind::Cluster, self.cluster.as_deref());
        writer.line(&[MARKER.into(), flags.collect(), cluster]);
        let mut last_account = None;
        for (place, row) in (0..).zip(&self.rows) {
            if place % STRIDE == STRIDE - 1 {
                pace.reached(place as usize, self.rows.len()).await;
            }
            writer.row(row, usual_parent(row.user.is_some(), last_account));
            if row.user.is_none() {
                last_account = Some(place);
            }
        }
        self.jobs.iter().for_each(|job| writer.job(job));
        writer.text
    }
}

impl Source for Listing {
    fn text_keys(&self) -> &'static [&'static str] {
        &["algorithm", "cluster", "columns", "job", "listed", "usage"]
    }

    fn reduced_paced<'a>(&'a self, rename: Rename<'a>, pace: &'a dyn Pace) -> Work<'a, String> {
        type Reducer = for<'a> fn(&'a Listing, Rename<'a>, &'a dyn Pace) -> Work<'a, String>;
        let reduce = lazy!(more, Reducer, |listing, rename, pace| Box::pin(
            listing.reduce(rename, pace)
        ));
        reduce.expect("links are made in that part")(self, rename, pace)
    }
}

struct Writer<'a> {
    text: String,
    rename: Rename<'a>,
}

impl Writer<'_> {
    fn line(&mut self, fields: &[String]) {
        let last = fields.iter().rposition(|field| !field.is_empty());
        // Two fields at the least, so that a row of blanks is not a blank line.
        self.text += &fields[..=last.unwrap_or(1)].join("|");
        self.text.push('\n');
    }

    fn name(&mut self, kind: NameKind, name: Option<&str>) -> String {
        let name = name.unwrap_or("");
        if name.is_empty() || kind == ACCOUNT && name == "root" {
            return name.into();
        }
        let mut renamed = (self.rename)(kind, name);
        // A name that was cut still may be another's.
        if name.ends_with('+') && !renamed.ends_with('+') {
            renamed.push('+');
        }
        escaped(renamed)
    }

    fn row(&mut self, row: &Row, usual_parent: Option<u32>) {
        let count = |count: Option<u32>| count.map(|count| count.to_string()).unwrap_or_default();
        let real = |real: Option<Printed>| real.map(printed).unwrap_or_default();
        let fields = [
            self.name(ACCOUNT, Some(&row.account)),
            self.name(USER, row.user.as_deref()),
            match row.parent {
                parent if parent == usual_parent => String::new(),
                None => "-".into(),
                parent => count(parent),
            },
            row.shares
                .map(|shares| shares.to_string())
                .unwrap_or_default(),
            match row.usage {
                Some(Usage::Truncated(whole)) => whole.to_string(),
                Some(Usage::Rounded(rounded)) => format!("~{}", printed(rounded)),
                Some(Usage::Exact(exact)) => format!("={exact}"),
                None => String::new(),
            },
            real(row.norm_shares),
            real(row.effective_usage),
            real(row.fairshare),
            real(row.level_fs),
            real(row.norm_usage),
            self.name(NameKind::Partition, row.partition.as_deref()),
            count(row.held),
            count(row.peer_shares),
            count(row.users_ahead),
        ];
        self.line(&fields);
    }

    fn job(&mut self, job: &Job) {
        let mut fields = vec![
            "%j".into(),
            escaped((*job.id).into()),
            self.name(USER, job.user.as_deref()),
            self.name(ACCOUNT, job.account.as_deref()),
            self.name(NameKind::Partition, job.partition.as_deref()),
            job.priority.map(shortest).unwrap_or_default(),
            if job.normalized { "n" } else { "" }.into(),
        ];
        let factors = job.factors.iter();
        fields.extend(factors.map(|(heading, value)| format!("{heading}={}", shortest(*value))));
        self.line(&fields);
    }
}

fn escaped(mut name: String) -> String {
    for (plain, escaped) in ESCAPES {
        if name.contains(plain) {
            name = name.replace(plain, escaped);
        }
    }
    name
}

fn shortest(number: f64) -> String {
    match number.abs() {
        0.0 | 1e-6..1e15 => number.to_string(),
        _ => format!("{number:e}"),
    }
}

fn printed(real: Printed) -> String {
    let value = shortest(real.value);
    match real.digits {
        Digits::Decimals(6) => value,
        Digits::Decimals(count) => format!("{value}:d{count}"),
        Digits::Significant(count) => format!("{value}:s{count}"),
        Digits::All => value + ":a",
    }
}
