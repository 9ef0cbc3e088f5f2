//! Finds the words of a sentence that have the glossary behind them. Their meanings are in
//! `www/lessons/course.yaml`, which loads only when one is asked for.

use std::ops::Range;

/// The terms that are marked in the page's own prose. Each is its name in the glossary, then its
/// other forms. Those under no name are ordinary English that looks like a term.
pub const MARKED: &str = "|shares a|shares the|shares rank|shares its,\
    absolute capacity,ACCEPTED,ACL,allocated,AM limit,\
    ApplicationMaster|application master|AM,association,capacity|capacities,ceiling,classic,\
    ConfigMap,container,dampening factor,decay,depth-oblivious,drf,effective max,EffectvUsage,\
    fair max,fair share,Fair Tree,FairShare,guarantee|guaranteed,half-life|half-lives,headroom,\
    instantaneous share,label,leaf,legacy mode,LevelFS,maxAMShare,maxRunningApps,NormShares,\
    NormUsage,partition,pending,placement rule,pod,preemption,priority,QOS,rank|ranked,RawShares,\
    RawUsage,refresh,ResourceManager,sacctmgr,shares,siblings|sibling,slurmctld,sprio,sshare,\
    steady share,template,tie|tied,usage,usage ratio,user limit,vcore,weight,\
    allowPreemptionFrom,fairSharePreemptionThreshold,fairSharePreemptionTimeout,maxChildResources,\
    maxContainerAllocation,maxResources,minResources,minSharePreemptionTimeout,schedulingPolicy,\
    userMaxAppsDefault,queue state|RUNNING|STOPPED";

/// Where `text` uses one of `terms`, which are listed as in [`MARKED`], and that term's name.
///
/// A term may have a capital or a plural. What is in quotes, or is a part of a longer name, is
/// somebody's own text and holds no term.
///
/// ```
/// use sharetree::terms::{MARKED, uses};
///
/// let found = uses("Ranks of “usage” and rank_2 are tied.", MARKED);
/// assert_eq!(found, [(0..5, "rank"), (36..40, "tie")]);
/// assert_eq!(uses("so it shares a queue", MARKED), []);
/// ```
pub fn uses<'a>(text: &str, terms: &'a str) -> Vec<(Range<usize>, &'a str)> {
    // Alone between a name and a value, it is a verb.
    if text == " shares " {
        return Vec::new();
    }
    let forms = forms(terms);
    let mut found = Vec::new();
    let (mut next, mut is_quoted) = (0, false);
    for (at, letter) in text.char_indices() {
        is_quoted = letter == '“' || is_quoted && letter != '”';
        if at < next || is_quoted || goes_on(&mut text[..at].chars().rev()) {
            continue;
        }
        let rest = &text.as_bytes()[at..];
        let mut name = "";
        for &(form, of) in &forms {
            let begins = rest[0] == form[0] || rest[0] == form[0].to_ascii_uppercase();
            if begins && rest[1..].starts_with(&form[1..]) {
                let end = at + form.len() + usize::from(rest.get(form.len()) == Some(&b's'));
                if end > next && !goes_on(&mut text[end..].chars()) {
                    (next, name) = (end, of);
                }
            }
        }
        if !name.is_empty() {
            found.push((at..next, name));
        }
    }
    found
}

/// Each form, with its term's name. This runs for every phrase on screen, and `split` is far slower.
fn forms(terms: &str) -> Vec<(&[u8], &str)> {
    let (bytes, mut forms) = (terms.as_bytes(), Vec::with_capacity(terms.len() / 8));
    let (mut start, mut name) = (0, None);
    for end in 0..=bytes.len() {
        if let mark @ (None | Some(b',' | b'|')) = bytes.get(end) {
            let of = *name.get_or_insert(&terms[start..end]);
            forms.extend((end > start).then(|| (&bytes[start..end], of)));
            (start, name) = (end + 1, name.filter(|_| mark == Some(&b'|')));
        }
    }
    forms
}

/// Whether these letters beside a word make it a part of a longer one.
fn goes_on(beside: &mut dyn Iterator<Item = char>) -> bool {
    match beside.next() {
        Some('.' | '-' | '/' | '=' | '@') => beside.next().is_some_and(|it| it > ' '),
        letter => letter.is_some_and(|it| it == '_' || it.is_ascii_alphanumeric()),
    }
}
