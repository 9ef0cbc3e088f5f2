//! A vector whose copies share what they have not changed, so that an edit copies little.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

const PAGE: usize = 256;

#[derive(Clone, Debug)]
pub struct Pages<T>(Vec<Rc<Vec<T>>>);

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Pages<T> {
    pub fn starting_with(first: T) -> Self {
        Self(vec![Rc::new(vec![first])])
    }

    pub fn count(&self) -> usize {
        (self.0.last()).map_or(0, |last| (self.0.len() - 1) * PAGE + last.len())
    }

    /// Returns the index of `item`.
    pub fn push(&mut self, item: T) -> usize {
        let index = self.count();
        match self.0.get_mut(index / PAGE) {
            Some(page) => Rc::make_mut(page).push(item),
            None => {
                // A small tree needs no whole page.
                let mut page = Vec::with_capacity(index.min(PAGE));
                page.push(item);
                self.0.push(Rc::new(page));
            }
        }
        index
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index / PAGE)?.get(index % PAGE)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|page| page.iter())
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        // Where code is optimised for size, indexing a vector is a call, and a slice is not.
        &self.0.as_slice()[index / PAGE].as_slice()[index % PAGE]
    }
}

impl<T: Clone> IndexMut<usize> for Pages<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Rc::make_mut(&mut self.0.as_mut_slice()[index / PAGE]).as_mut_slice()[index % PAGE]
    }
}
