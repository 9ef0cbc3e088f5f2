//! Finds the lines of a large paste, most of whose bytes are only passed over.

/// As `str::lines`, which is several times slower in a browser.
#[derive(Clone)]
pub struct Lines<'a>(pub &'a str);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let Some(end) = memchr::memchr(b'\n', self.0.as_bytes()) else {
            return Some(std::mem::take(&mut self.0)).filter(|last| !last.is_empty());
        };
        let line = &self.0[..end];
        self.0 = &self.0[end + 1..];
        Some(match line.as_bytes() {
            [.., b'\r'] => &line[..end - 1],
            _ => line,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Lines;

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
