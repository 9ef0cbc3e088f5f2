//! How well rows keep the relations between Slurm's columns.

use crate::slurm::bounds::Bounds;
use crate::slurm::listing::Row;

/// How many of Slurm's identities the rows keep, and how many they break. Only numbers that are
/// precise enough to tell count.
pub fn agreement(rows: &[Row]) -> (i64, i64) {
    let (mut kept, mut broken) = (0, 0);
    let mut check = |a: Bounds, b: Bounds, always_holds: bool| match a.meets(b, 1e-3) {
        true => kept += i64::from(a.spread() < 0.1 && b.spread() < 0.1),
        false => broken += i64::from(always_holds),
    };
    let of = Bounds::of;
    for row in rows {
        let ratio = of(row.norm_shares) / of(row.effective_usage);
        if row.level_fs.is_some_and(|level| level.value > 0.0) {
            check(of(row.level_fs), ratio, true);
        } else if row.fairshare.is_some()
            && row.norm_shares.is_some()
            && row.effective_usage.is_some()
        {
            let (least, most) = ((-1.0 / ratio.least).exp2(), (-1.0 / ratio.most).exp2());
            check(of(row.fairshare), Bounds { least, most }, false);
        }
        let fractions = [row.norm_shares, row.norm_usage];
        for fraction in fractions
            .into_iter()
            .flatten()
            .filter(|real| real.value > 1.0)
        {
            check(of(Some(fraction)), Bounds::exactly(1.0), true);
        }
    }
    for pair in rows.windows(2) {
        let mut alike =
            |of: fn(&Row) -> Bounds, always_holds| check(of(&pair[0]), of(&pair[1]), always_holds);
        alike(|row| row.usage_bounds() / Bounds::of(row.norm_usage), true);
        alike(
            |row| row.usage_bounds() / Bounds::of(row.effective_usage),
            false,
        );
        let together = pair[0].account == pair[1].account && !pair[0].account.is_empty();
        if together && pair[0].user.is_some() {
            alike(
                |row| row.shares_bounds() / Bounds::of(row.norm_shares),
                true,
            );

            alike(
                |row| Bounds::of(row.level_fs) * row.usage_bounds() / row.shares_bounds(),
                false,
            );
        } else if together {
            check(
                pair[0].usage_bounds(),
                pair[1].usage_bounds() / of(pair[1].effective_usage),
                false,
            );
        }
    }
    (kept, broken)
}
