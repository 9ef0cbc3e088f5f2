//! The one general sort. Each further kind that is sorted adds kilobytes to the page.

use std::cmp::Ordering;

/// `items` in the order of `compare`, with equal ones as they stand.
pub fn sorted<T: Copy>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let order = sorted_indexes(items.len(), &|a, b| compare(&items[a], &items[b]));
    order.into_iter().map(|index| items[index]).collect()
}

/// A merge sort. It compares less often than the library's sort, and weighs far less.
fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut runs: Vec<usize> = (0..count).collect();
    let mut merged = runs.clone();
    let mut width = 1;
    while width < count {
        let (mut left, mut middle, mut right, mut end) = (0, 0, 0, 0);
        for (at, slot) in merged.iter_mut().enumerate() {
            if at == end {
                (middle, end) = (count.min(at + width), count.min(at + 2 * width));
                (left, right) = (at, middle);
            }
            let is_left = right == end || left < middle && compare(runs[left], runs[right]).is_le();
            let side = if is_left { &mut left } else { &mut right };
            *slot = runs[*side];
            *side += 1;
        }
        std::mem::swap(&mut runs, &mut merged);
        width *= 2;
    }
    runs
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
