//! The shapes of tree that are timed, in no scheduler's words.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A few parents, which hold all the leaves.
    Wide,
    /// Chains that go nearly as deep as is allowed, with a leaf at each level.
    Deep,
    /// Many small parents, with the same shares and usage everywhere.
    Tied,
}

/// An account or a user, or a queue.
pub struct Node {
    /// A leaf's is unique. A parent's is short, and unique among its siblings.
    pub name: String,
    pub weight: u32,
    /// A leaf's CPU seconds.
    pub usage: f64,
    /// Leaves come first, and each kind is in the order of its names.
    pub children: Vec<Node>,
}

const LEVELS: usize = 96;

impl Shape {
    pub const ALL: [Self; 3] = [Self::Wide, Self::Deep, Self::Tied];

    pub fn key(self) -> &'static str {
        ["wide", "deep", "tied"][self as usize]
    }

    /// A root with `nodes` below it. It is the same every time.
    pub fn grow(self, nodes: usize) -> Node {
        let mut grower = Grower {
            shape: self,
            random: 1,
            leaves: 0,
        };
        let family = match self {
            Self::Wide => (nodes / 10).max(10),
            Self::Deep => 2 * LEVELS,
            Self::Tied => 10,
        };
        let families = (0..nodes).step_by(family).enumerate();
        let children = families.map(|(number, begun)| {
            grower.parent(format!("g{number:05}"), family.min(nodes - begun), 0)
        });
        let mut root = Node {
            name: "root".into(),
            weight: 1,
            usage: 0.0,
            children: children.collect(),
        };
        if self != Self::Tied {
            // Questions are asked about it, and should take the same work at every size.
            let leaf = root.middle_leaf();
            (leaf.weight, leaf.usage) = (1, 1e6);
        }
        root
    }
}

impl Node {
    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// The sum of its leaves' weights.
    pub fn size(&self) -> u32 {
        match self.is_leaf() {
            true => self.weight,
            false => self.children.iter().map(Self::size).sum(),
        }
    }

    /// The last leaf of the middle family, which is as deep as any.
    pub fn middle_leaf(&mut self) -> &mut Self {
        let middle = self.children.len() / 2;
        let mut node = &mut self.children[middle];
        while let Some(last) = node.children.len().checked_sub(1) {
            node = &mut node.children[last];
        }
        node
    }
}

struct Grower {
    shape: Shape,
    random: u64,
    leaves: usize,
}

impl Grower {
    /// A parent that, with all below it, makes `nodes`.
    fn parent(&mut self, name: String, nodes: usize, level: usize) -> Node {
        let children = if self.shape == Shape::Deep && nodes > 2 {
            let letter = |number: usize| char::from(b'a' + number as u8);
            let name = [level / 26, level % 26].map(letter).iter().collect();
            vec![self.leaf(), self.parent(name, nodes - 2, level + 1)]
        } else {
            (1..nodes).map(|_| self.leaf()).collect()
        };
        let weight = match self.shape {
            Shape::Tied => 1,
            _ => 50 + (self.fraction() * 100.0) as u32,
        };
        Node {
            name,
            weight,
            usage: 0.0,
            children,
        }
    }

    /// As on a real cluster, many are idle, some have all but decayed, and a few use the most.
    fn leaf(&mut self) -> Node {
        self.leaves += 1;
        let (weight, usage) = if self.shape == Shape::Tied {
            (1, 3600.0)
        } else {
            let weight = [1, 1, 1, 2, 10][(self.fraction() * 5.0) as usize];
            let usage = match self.fraction() {
                ..0.25 => 0.0,
                ..0.35 => 10_f64.powf(-6.0 * self.fraction()),
                _ => 10_f64.powf(1.0 + 4.0 * (self.fraction() + self.fraction())),
            };
            (weight, usage)
        };
        Node {
            name: format!("u{:06}", self.leaves),
            weight,
            usage,
            children: Vec::new(),
        }
    }

    /// From 0 up to 1, by Knuth's linear congruence.
    fn fraction(&mut self) -> f64 {
        let product = self.random.wrapping_mul(6_364_136_223_846_793_005);
        self.random = product.wrapping_add(1_442_695_040_888_963_407);
        (self.random >> 11) as f64 / (1_u64 << 53) as f64
    }
}
