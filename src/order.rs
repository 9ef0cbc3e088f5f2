//! The one general sort. Each further kind that is sorted adds kilobytes to the page.

use std::cmp::Ordering;

/// `items` in the order of `compare`, with equal ones as they stand.
pub fn sorted<T: Copy>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let order = sorted_indexes(items.len(), &|a, b| compare(&items[a], &items[b]));
    order.into_iter().map(|index| items[index]).collect()
}

/// A merge sort. It compares less often than the library's sort, and weighs far less. Items that
/// are nearly in order take about one comparison each.
fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..count).collect();
    let mut spare = vec![0; count / 2];
    sort(&mut indexes, &mut spare, compare);
    indexes
}

fn sort(all: &mut [usize], spare: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    let middle = all.len() / 2;
    if middle == 0 {
        return;
    }
    sort(&mut all[..middle], spare, compare);
    sort(&mut all[middle..], spare, compare);
    if compare(all[middle - 1], all[middle]).is_le() {
        return;
    }
    spare[..middle].copy_from_slice(&all[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let at = left + right - middle;
        if right == all.len() || compare(spare[left], all[right]).is_le() {
            all[at] = spare[left];
            left += 1;
        } else {
            all[at] = all[right];
            right += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_as_the_library_does() {
        for count in 0..70 {
            let mut items: Vec<_> = (0..count).map(|at| (at * 37 % 11, at)).collect();
            let ours = super::sorted(&items, |a, b| a.0.cmp(&b.0));
            items.sort_by_key(|item| item.0);
            assert_eq!(ours, items);
        }
    }
}
