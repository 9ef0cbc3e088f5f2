//! What a misspelt key or tag was meant to be.

/// The one of `words` that `typed` is closest to, if any is close.
///
/// ```
/// use sharetree::config::spelling::meant;
///
/// assert_eq!(meant("Wieght", ["weight", "queue"]), Some("weight"));
/// assert_eq!(meant("colour", ["weight", "queue"]), None);
/// ```
pub fn meant<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |word: &str| word.to_lowercase().replace(['-', '_'], "");
    let typed = plain(typed);
    let allowed = (typed.len() / 4).clamp(1, 3);
    let distances = words.into_iter().filter_map(|word| {
        let other = plain(word);
        let is_near = typed.len().abs_diff(other.len()) <= allowed && typed.len() < 100;
        is_near.then(|| (strsim::osa_distance(&typed, &other), word))
    });
    let closest = distances.min_by_key(|pair| pair.0)?;
    (closest.0 <= allowed).then_some(closest.1)
}
