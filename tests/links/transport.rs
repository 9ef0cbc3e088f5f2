//! What mail, chat and editors do to links and files on their way.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sharetree::answer::Question;
use sharetree::link::{Snapshot, View};
use sharetree::{Document, Draft, NodeId, limits};

use crate::{TABLE, read};

const PAGE: &str = "https://example.org/shares/";

/// Snapshots whose links end in every way that base64 can.
fn snapshots() -> impl Iterator<Item = Snapshot> {
    (0..300).map(|usage| Snapshot {
        draft: Draft::from(&*format!("{TABLE}  physics|cy|1|{}\n", usage * usage * 37)),
        view: View::default(),
    })
}

fn refusal(text: &str) -> &'static str {
    Snapshot::read(text).unwrap().unwrap_err().code
}

fn wrapped(link: &str, width: usize, line_break: &str) -> String {
    let lines = link.as_bytes().chunks(width).map(String::from_utf8_lossy);
    lines.collect::<Vec<_>>().join(line_break)
}

#[test]
fn a_link_survives_mail_and_chat() {
    for (number, snapshot) in snapshots().enumerate() {
        let link = snapshot.link(PAGE).unwrap();
        let width = 20 + number % 60;
        let encoded = (link.replace('#', "%23").replace('=', "%3D")).replace('_', "%5F");
        let forms = [
            snapshot.fragment(),
            format!("\u{feff}\n  <{link}>\r\n"),
            format!("Have a look ({link})."),
            format!("[my tree]({link}), thanks"),
            format!("{link}\n\nBest wishes"),
            format!("https://example.com/scan?url={encoded}&id=7"),
            link.replace('_', "\\_"),
            link.trim_end_matches(['-', '_']).into(),
            wrapped(&link, width, "\r\n"),
            wrapped(&link, width, "\n> "),
            wrapped(&link, width, "%20"),
            wrapped(&link, width, "\u{200b}"),
        ];
        for form in forms {
            assert_eq!(read(&form), snapshot, "{form}");
        }
    }
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let link = snapshots().next().unwrap().link(PAGE).unwrap();
    let tag_end = PAGE.len() + "#tree=".len();
    for end in PAGE.len()..link.trim_end_matches('A').len() {
        let expected = if end < tag_end {
            "link-empty"
        } else {
            "link-cut"
        };
        assert_eq!(refusal(&link[..end]), expected, "{}", &link[..end]);
    }
}

#[test]
fn a_changed_character_never_gives_another_tree() {
    let snapshot = snapshots().next().unwrap();
    let fragment = snapshot.fragment();
    for at in "#tree=1.".len()..fragment.len() {
        let changed = format!("{}Q{}", &fragment[..at], &fragment[at + 1..]);
        match Snapshot::read(&changed).unwrap() {
            Ok(opened) => assert_eq!(opened, snapshot),
            Err(finding) => assert!(["link-damaged", "link-cut"].contains(&finding.code)),
        }
    }
}

#[test]
fn a_newer_version_is_named() {
    assert_eq!(refusal("#tree=2.whatever~comes"), "newer-version");
    assert_eq!(refusal(r#"{"sharetree":2,"draft":[]}"#), "newer-version");
}

#[test]
fn a_link_that_inflates_past_the_limit_is_refused() {
    // Without its last block, a deflated run of zeros can be repeated at will.
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, &vec![0; 1 << 20]).unwrap();
    std::io::Write::flush(&mut encoder).unwrap();
    let blocks = encoder.get_ref().repeat((limits::BYTES >> 20) + 1);
    let data = BASE64_URL_SAFE_NO_PAD.encode([&[0x78, 0x01], &*blocks].concat());
    assert_eq!(refusal(&format!("#tree=1.{data}")), "too-large");
}

#[test]
fn a_paste_is_not_taken_for_a_link_or_a_file() {
    let link = snapshots().next().unwrap().link(PAGE).unwrap();
    let pastes = [
        TABLE.into(),
        format!("{PAGE}\n{TABLE}"),
        format!("{TABLE}\nLast week: {link}"),
        r#"{"shares": {"shares": [{"name": "sharetree"}]}}"#.into(),
    ];
    for paste in pastes {
        assert!(Snapshot::read(&paste).is_none(), "{paste}");
    }
}

#[test]
fn a_link_never_holds_a_local_path() {
    let snapshot = snapshots().next().unwrap();
    for base in [
        "file:///home/ada/index.html",
        "/home/ada",
        "C:\\ada",
        "http:///home",
        "",
    ] {
        assert_eq!(snapshot.link(base).unwrap_err().code, "link-base");
    }
    assert_eq!(
        snapshot.link(&format!("{PAGE}#tree=1.old")),
        snapshot.link(PAGE)
    );
}

#[test]
fn a_saved_file_keeps_the_whole_text_through_an_editor() {
    let snapshot = Snapshot {
        draft: Draft::from(&*format!("$ sshare # before the change\n{TABLE}")),
        view: View::default(),
    };
    let file = snapshot.file();
    let sorted: serde_json::Value = serde_json::from_str(&file).unwrap();
    assert_eq!(read(&file), snapshot);
    assert_eq!(
        read(&format!("\u{feff}{sorted:#}").replace('\n', "\r\n")),
        snapshot
    );
    assert_eq!(refusal(&file[..file.len() - 9]), "file-cut");
    assert_eq!(
        refusal(&file.replace("\"text\"", "\"test\"")),
        "file-damaged"
    );
}

#[test]
fn a_view_drops_nodes_that_are_not_there() {
    let document = Document::open(TABLE).unwrap();
    let explanation = &**document.explanation();
    let mut step = explanation.walk().name_of(0);
    step.node = NodeId(u32::MAX);
    let question = Question {
        node: Some(NodeId(4)),
        other: Some(NodeId(4000)),
        ..Question::default()
    };
    let step = Some(step);
    let View { question, step } = View { question, step }.within(explanation);
    assert_eq!(
        (question.node, question.other, step),
        (Some(NodeId(4)), None, None)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn noise_after_the_tag_is_refused(noise in "(1\\.)?(eJ)?[A-Za-z0-9_%. é-]{0,200}") {
        let link = format!("#tree={noise}");
        prop_assert!(Snapshot::read(&link).unwrap().is_err());
    }
}
