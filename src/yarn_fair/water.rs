//! How a parent divides one resource: the search for the level at which it is all handed out.

use crate::config::Progress;

/// One child, for one resource.
#[derive(Clone, Copy, Debug)]
pub struct Vessel {
    pub weight: f32,
    pub floor: i64,
    /// Never below the floor.
    pub cap: i64,
    pub idle: bool,
}

/// What decides a child's share at some level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Its maximum is 0.
    Shut,
    Idle,
    /// Its weight is 0 or less, so it gets its floor.
    Weightless,
    OnFloor,
    AtCap,
    /// It gets its weight times the level.
    Afloat,
}

impl Vessel {
    pub fn standing(self, level: f64) -> Standing {
        let poured = f64::from(self.weight) * level;
        match () {
            () if self.cap <= 0 => Standing::Shut,
            () if self.idle => Standing::Idle,
            () if self.weight <= 0.0 => Standing::Weightless,
            () if poured < self.floor as f64 => Standing::OnFloor,
            () if poured >= self.cap as f64 => Standing::AtCap,
            () => Standing::Afloat,
        }
    }

    /// Whether its share is settled before the search.
    pub fn is_fixed(self) -> bool {
        self.cap <= 0 || self.idle || self.weight <= 0.0
    }

    pub fn share(self, level: f64) -> i64 {
        match self.standing(level) {
            Standing::Shut | Standing::Idle => 0,
            Standing::Weightless => self.floor,
            // Hadoop clamps in doubles.
            Standing::OnFloor => self.floor as f64 as i64,
            Standing::AtCap => self.cap as f64 as i64,
            Standing::Afloat => (f64::from(self.weight) * level) as i64,
        }
    }
}

/// Finds the level as Hadoop does: it doubles until it is high enough, then halves the gap 25
/// times. So it may end a little high, and the shares may add up to more than `pool`. The level is
/// infinite where Hadoop would search for ever.
pub async fn fill(vessels: &[Vessel], pool: i64, progress: &Progress<'_>) -> f64 {
    const HALVINGS: usize = 25;
    let total = |fixed: bool, amount: &dyn Fn(Vessel) -> i64| {
        let chosen = vessels.iter().filter(|vessel| vessel.is_fixed() == fixed);
        chosen.fold(0_i64, |sum, &vessel| sum.saturating_add(amount(vessel)))
    };
    let left = (pool - total(true, &|vessel| vessel.share(0.0))).max(0);
    let target = left.min(total(false, &|vessel| vessel.cap));
    let used = |level| total(false, &|vessel| vessel.share(level));

    let (mut low, mut level) = (0.0, 1.0_f64);
    while level.is_finite() && used(level) < target {
        level *= 2.0;
        progress.parsed(vessels.len()).await;
    }
    for _ in 0..HALVINGS {
        progress.parsed(vessels.len()).await;
        let middle = (low + level) / 2.0;
        let used = used(middle);
        *(if used < target { &mut low } else { &mut level }) = middle;
        if used == target {
            break;
        }
    }
    level
}
