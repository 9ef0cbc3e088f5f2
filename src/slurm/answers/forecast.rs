//! What will this job cost me, and when do I recover?

use std::cell::Cell;

use super::paragraphs;
use crate::answer::{Part, Plot, PlotLine};
use crate::pace::Pace;
use crate::prose::{Prose, Span, Tone, brief};
use crate::settings::Field;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::trials::{Trial, Trials};
use crate::slurm::words::amount;
use crate::{NodeId, Settings, prose};

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
/// The most points that are plotted after the job's end.
const POINTS: u32 = 30;

/// Each input's key, label and default.
const INPUTS: [(&str, &str, f64); 5] = [
    ("cores", "Cores", 32.0),
    ("hours", "Hours", 24.0),
    ("weight", "Billing weight of a core", 1.0),
    ("half-life", "Half-life, in days", 7.0),
    ("others", "Others’ pace, % of steady", 100.0),
];

/// One user's usage from now on, if they run this job and nothing else.
#[derive(Clone, Copy)]
struct Outlook {
    usage: f64,
    /// What the job is billed each second.
    billing: f64,
    seconds: f64,
    /// The part of all usage that fades each second, as a logarithm.
    decay: f64,
    /// How much the others run, where 1 makes up for their decay.
    others: f64,
}

impl Outlook {
    /// The usage at `time`, on a scale where everyone else's stays put. Only ratios matter.
    fn usage_at(self, time: f64) -> f64 {
        let kept = |seconds: f64| (-self.decay * seconds).exp();
        let run = time.min(self.seconds);
        let billed = if self.decay > 0.0 {
            (1.0 - kept(run)) / self.decay
        } else {
            run
        };
        let own = self.usage * kept(time) + self.billing * billed * kept(time - run);
        (own / (kept(time) + self.others * (1.0 - kept(time)))).clamp(0.0, 1e30)
    }
}

pub async fn answer(
    tree: &Explained,
    user: NodeId,
    inputs: &Settings,
    pace: &dyn Pace,
) -> Vec<Part> {
    let fields = INPUTS.map(|(key, label, default)| Field::typed(key, label, default.to_string()));
    let mut parts = vec![Part::Fields(fields.into())];
    match read(tree, user, inputs) {
        Ok(outlook) => parts.extend(
            Forecast {
                tree,
                user,
                outlook,
                trials: Trials::new(tree, user, user, pace),
                last: Cell::new((f64::NAN, None)),
            }
            .parts()
            .await,
        ),
        Err(problem) => parts.push(Part::Paragraph(problem)),
    }
    parts
}

fn read(tree: &Explained, user: NodeId, inputs: &Settings) -> Result<Outlook, Prose> {
    let mut numbers = [0.0; INPUTS.len()];
    for (number, (key, label, default)) in numbers.iter_mut().zip(INPUTS) {
        let typed = inputs.get(key).map_or(Some(default), |text| {
            text.trim_end_matches('%').trim().parse().ok()
        });
        *number = typed
            .filter(|number| (0.0..=1e9).contains(number))
            .ok_or_else(|| prose!("“{}” needs a number from 0 to 1,000,000,000.", label))?;
    }
    let [cores, hours, weight, half_life, others] = numbers;
    let no_usage = || {
        prose!(
            "The paste does not show the usage of {}, so there is nothing to add the job to.",
            tree.name(user)
        )
    };
    Ok(Outlook {
        usage: tree.usage(user).value().ok_or_else(no_usage)?,
        billing: cores * weight,
        seconds: hours * HOUR,
        // Slurm has 0.693 for ln 2, and a half-life of 0 turns decay off.
        decay: if half_life > 0.0 {
            -(1.0 - 0.693 / (half_life * DAY).max(1.0)).ln()
        } else {
            0.0
        },
        others: others / 100.0,
    })
}

struct Forecast<'a> {
    tree: &'a Explained,
    user: NodeId,
    outlook: Outlook,
    trials: Trials<'a>,
    /// The latest usage that was tried, and what it gave. An idle user's is the same all along.
    last: Cell<(f64, Option<(f64, f64)>)>,
}

impl Forecast<'_> {
    async fn with_usage(&self, usage: f64) -> Option<Trial> {
        self.trials
            .run(&[(self.user, "usage", format!("{usage:e}"))])
            .await
    }

    /// The least and the most that FairShare may be.
    async fn fairshare(&self, outlook: Outlook, time: f64) -> Option<(f64, f64)> {
        let usage = outlook.usage_at(time);
        let now = self.tree.number(self.user, Measure::FairShare);
        // In a part of a tree, a trial would turn what the paste gives into a range.
        if let Some(now) = now.filter(|_| usage == outlook.usage && !self.tree.cluster.whole) {
            return Some((now, now));
        }
        if self.last.get().0 != usage {
            let trial = self.with_usage(usage).await?;
            let figure = trial.tree.figure(trial.user, Measure::FairShare)?;
            let (least, most) = (figure.bounds.least, figure.bounds.most);
            let bounds = (most <= 1.0 && most - least < 1.0).then_some((least, most));
            self.last
                .set((usage, figure.value().map(|value| (value, value)).or(bounds)));
        }
        self.last.get().1
    }

    async fn parts(&self) -> Vec<Part> {
        let (tree, user, outlook) = (self.tree, self.user, self.outlook);
        let (name, now) = (tree.name(user), tree.short(user, Measure::FairShare));
        let added = Span::new(
            amount((outlook.billing * outlook.seconds).round()),
            Tone::Usage,
        );
        let cost = prose!(
            "The job adds {} to the usage, a unit for each weighted core and second, on top of the {} that {} has.",
            added,
            tree.short(user, Measure::Usage),
            name
        );
        let ended = self.with_usage(outlook.usage_at(outlook.seconds)).await;
        let then = ended
            .as_ref()
            .map(|ended| ended.tree.short(ended.user, Measure::FairShare).text);
        let effect = match then.filter(|then| then != "?") {
            Some(then) if then == now.text => prose!("When it ends, FairShare is still {}.", now),
            Some(then) if now.text == "?" => prose!(
                "By its end, FairShare is {}.",
                Span::new(then, Tone::Result)
            ),
            Some(then) => prose!(
                "By its end, FairShare goes from {} to {}.",
                now,
                Span::new(then, Tone::Result)
            ),
            None => {
                let level_fs = ended
                    .as_ref()
                    .and_then(|ended| ended.tree.number(ended.user, Measure::LevelFs))
                    .filter(|_| tree.cluster.method.is_fair_tree());
                let level_fs = level_fs.map(|after| {
                    prose!(
                        "Their LevelFS goes from {} to {}.",
                        tree.short(user, Measure::LevelFs),
                        brief(after)
                    )
                });
                Prose::from(
                    "What that does to FairShare depends on rows that the paste does not show.",
                )
                .then(level_fs)
            }
        };
        let assumption = prose!(
            "Decay alone changes nobody’s FairShare, as it shrinks all usage alike. This assumes that {} runs nothing else, and that the others go on at {} of the pace that holds their usage steady. {} shows the real half-life.",
            name,
            format!("{}%", outlook.others * 100.0),
            Span::code("scontrol show config | grep Decay"),
        );
        let mut parts = paragraphs([Some(cost.then(effect).then(self.recovery().await))]);
        parts.extend(self.plot().await.map(Part::Plot));
        parts.push(Part::Paragraph(assumption));
        parts
    }

    async fn recovery(&self) -> Option<Prose> {
        let (tree, outlook) = (self.tree, self.outlook);
        let now = tree
            .number(self.user, Measure::FairShare)
            .filter(|_| tree.cluster.whole);
        // Where ranks are only ranges, being back at today's usage is what is certain.
        let is_back = async |time| match now {
            Some(now) => self
                .fairshare(outlook, time)
                .await
                .is_some_and(|(least, _)| least >= now),
            None => outlook.usage_at(time) <= outlook.usage,
        };
        if is_back(outlook.seconds).await {
            return None;
        }
        if outlook.decay == 0.0 || outlook.others == 0.0 {
            return Some(
                "With no decay, or with nobody else running anything, it stays there.".into(),
            );
        }
        let (mut early, mut late) = (outlook.seconds, outlook.seconds + 20.0 / outlook.decay);
        if !is_back(late).await {
            let text = match now {
                Some(_) => {
                    "It does not get all the way back within 28 half-lives, since usage fades but never reaches 0."
                }
                None => "When it gets back depends on rows that the paste does not show.",
            };
            return Some(text.into());
        }
        for _ in 0..14 {
            let middle = early.midpoint(late);
            *(if is_back(middle).await {
                &mut late
            } else {
                &mut early
            }) = middle;
        }
        let by = if now.is_some() { "" } else { " at the latest" };
        let today = match tree.short(self.user, Measure::FairShare).text {
            unknown if unknown == "?" => "where it is now".into(),
            known => known,
        };
        Some(prose!(
            "It is back to {} in {}{}.",
            today,
            Span::new(format!("{:.1} days", late / DAY), Tone::Name),
            by
        ))
    }

    async fn plot(&self) -> Option<Plot> {
        let outlook = self.outlook;
        let fading = if outlook.decay > 0.0 {
            2.8 / outlook.decay
        } else {
            outlook.seconds.max(DAY)
        };
        let mut steps = [HOUR, 6.0 * HOUR, DAY / 2.0]
            .into_iter()
            .chain((0..40).map(|power| DAY * 2_f64.powi(power)));
        let step = steps
            .find(|step| step * f64::from(POINTS) >= fading)
            .unwrap_or(fading);
        let first = (outlook.seconds / step).floor() + 1.0;
        let after_job =
            (0..(fading / step).ceil() as u32).map(|point| step * (first + f64::from(point)));
        let times: Vec<_> = [0.0, outlook.seconds / 2.0, outlook.seconds]
            .into_iter()
            .chain(after_job)
            .collect();
        let sample = async |outlook| {
            let mut values = Vec::new();
            for &time in &times {
                values.push(self.fairshare(outlook, time).await?);
            }
            Some(values)
        };
        let line =
            |label: &str, tone, values: &[(f64, f64)], pick: fn(&(f64, f64)) -> f64| PlotLine {
                label: label.into(),
                tone,
                points: times
                    .iter()
                    .map(|time| time / DAY)
                    .zip(values.iter().map(pick))
                    .collect(),
            };
        let with_job = sample(outlook).await?;
        let lines = match with_job.iter().all(|(least, most)| least == most) {
            true => {
                let without = sample(Outlook {
                    billing: 0.0,
                    ..outlook
                })
                .await
                .filter(|all| all.iter().all(|(least, most)| least == most));
                let without =
                    without.map(|all| line("without it", Tone::Plain, &all, |both| both.0));
                [line("with the job", Tone::Result, &with_job, |both| both.0)]
                    .into_iter()
                    .chain(without)
                    .collect()
            }
            false => vec![
                line("at best", Tone::Result, &with_job, |both| both.1),
                line("at worst", Tone::Plain, &with_job, |both| both.0),
            ],
        };
        Some(Plot {
            x_label: "days from now",
            y_label: "FairShare",
            lines,
        })
    }
}
