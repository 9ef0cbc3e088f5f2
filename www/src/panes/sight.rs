//! What the reader sees of a picture that is taller than its frame.

use std::ops::Range;

use sharetree::picture::Scene;
use web_sys::Element;

/// In the pixels of the screen, from the top of the legend.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sight {
    pub top: i32,
    pub height: i32,
}

impl Sight {
    pub fn of(viewport: &Element) -> Self {
        let (top, height) = (viewport.scroll_top(), viewport.client_height());
        Self { top, height }
    }

    /// Centred on what is at `y` in the picture, unless that is well in view.
    pub fn aimed_at(self, y: i32) -> Self {
        let Self { top, height } = self;
        let y = y + Scene::LEGEND_HEIGHT;
        let is_in_view = y >= top + height / 5 + Scene::LEGEND_HEIGHT && y <= top + height * 4 / 5;
        let top = if is_in_view {
            top
        } else {
            (y - height / 2).max(0)
        };
        Self { top, height }
    }

    /// Whether the camera glides to `other`. It jumps over more than the eye could follow.
    pub fn is_near(self, other: Self) -> bool {
        (self.top - other.top).abs() <= self.height
    }

    /// What must be drawn for the camera to go to `other`, and for a scroll to begin from there.
    pub fn way_to(self, other: Self) -> Range<i32> {
        let from = if self.is_near(other) { self } else { other };
        let spare = self.height / 3;
        from.top.min(other.top) - spare..from.top.max(other.top) + self.height + spare
    }

    pub fn is_within(self, drawn: &Range<i32>) -> bool {
        drawn.start <= self.top && self.top + self.height <= drawn.end
    }
}
