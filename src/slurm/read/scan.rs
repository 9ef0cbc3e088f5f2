//! Looks through text eight bytes at a time. Most of a large paste's bytes are only passed over.

const ONES: u64 = 0x0101_0101_0101_0101;
const TOPS: u64 = ONES << 7;

/// The place of the first byte from `at` on that is `one` or `other`, or else the end.
/// With `or_wide`, a byte that is not ASCII counts too.
pub fn find(bytes: &[u8], mut at: usize, one: u8, other: u8, or_wide: bool) -> usize {
    let (ones, others) = (ONES * u64::from(one), ONES * u64::from(other));
    let wide = if or_wide { TOPS } else { 0 };
    while let [a, b, c, d, e, f, g, h, ..] = bytes[at..] {
        let word = u64::from_le_bytes([a, b, c, d, e, f, g, h]);
        let (x, y) = (word ^ ones, word ^ others);
        // Taking 1 from a zero byte sets its top bit, and disturbs only later bytes.
        let hits = (x.wrapping_sub(ONES) & !x | y.wrapping_sub(ONES) & !y) & TOPS | word & wide;
        if hits != 0 {
            return at + hits.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while at < bytes.len() && bytes[at] != one && bytes[at] != other && bytes[at] & wide as u8 == 0
    {
        at += 1;
    }
    at
}

/// As `str::lines`.
#[derive(Clone)]
pub struct Lines<'a>(pub &'a str);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (line, rest) = self
            .0
            .split_at(find(self.0.as_bytes(), 0, b'\n', b'\n', false));
        self.0 = rest.get(1..).unwrap_or("");
        match (line.as_bytes(), rest) {
            ([], "") => None,
            ([.., b'\r'], _) if !rest.is_empty() => Some(&line[..line.len() - 1]),
            _ => Some(line),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Lines, find};

    #[test]
    fn finds_a_byte_at_any_place() {
        for (mark, or_wide) in [("|", false), ("\"", false), ("é", true)] {
            for place in 0..20 {
                let text = format!("{}{mark}}}}}||", "}".repeat(place));
                assert_eq!(find(text.as_bytes(), 0, b'|', b'"', or_wide), place);
            }
        }
        assert_eq!(find("éééééé".as_bytes(), 1, b'|', b'"', false), 12);
    }

    #[test]
    fn splits_lines_as_the_standard_library_does() {
        for text in [
            "",
            "\n",
            "a",
            "a\r",
            "a\r\n\r\nb\rc\n\n",
            "a longer line\né\r\n",
        ] {
            assert!(Lines(text).eq(text.lines()), "{text:?}");
        }
    }
}
