//! A link stays small, and an anonymous one has no name in what the scheduler does not read.

use sharetree::link::{Snapshot, View};
use sharetree::report::Report;
use sharetree::{Document, Draft, Settings};

use crate::texts::{OTHER_FORMS, SCHEDULERS, fair};

#[test]
fn a_setting_of_another_scheduler_stays_behind() {
    let slurm = "Account|User|RawShares|RawUsage\nroot|||\n root|ada|1|5\n".to_string();
    let texts = SCHEDULERS.map(|(_, write)| write(2, 1));
    for text in texts.iter().chain([&slurm]) {
        for key in ["busy", "user", "groups", "partition", "new_queue", "other"] {
            let settings = Settings::default().with(key, "zelda");
            let mut view = View::default();
            view.question.inputs = settings.clone();
            // A scheduler that reads the setting may refuse its value.
            let document = Document::open(Draft {
                settings,
                ..Draft::from(&**text)
            })
            .or_else(|_| Document::open(&**text));
            let file = Snapshot::anonymous(&document.unwrap(), view).file();
            assert!(!file.contains("zelda"), "{file}");
        }
    }
}

#[test]
fn a_word_in_a_value_that_hadoop_cannot_use_stays_behind() {
    for setting in [
        "<weight>zelda</weight>",
        "<wieght>ask zelda</wieght>",
        "<schedulingPolicy>com.zelda.Policy</schedulingPolicy>",
        "<allowPreemptionFrom>zelda</allowPreemptionFrom>",
        "<maxResources>1024 mb, 2 vcores for zelda</maxResources>",
    ] {
        let document = Document::open(&*fair(2, 1).replace("<weight>2</weight>", setting)).unwrap();
        let anonymous = Snapshot::anonymous(&document, View::default());
        assert!(!anonymous.file().contains("zelda"), "{setting}");
        let codes = |document: &Document| {
            Vec::from_iter(document.explanation().findings().iter().map(|it| it.code))
        };
        assert_eq!(
            codes(&Document::open(anonymous.draft).unwrap()),
            codes(&document),
            "{setting}"
        );
    }
}

#[test]
fn a_deep_tree_does_not_grow_in_a_link() {
    for (form, write) in SCHEDULERS
        .into_iter()
        .chain(OTHER_FORMS)
        .filter(|it| it.0.contains("YuniKorn"))
    {
        let document = Document::open(&*write(2_500, 60)).unwrap();
        let reduced = Snapshot::reduced(&document, View::default()).draft;
        assert!(
            reduced.text.len() < 2 * document.draft().text.len(),
            "{form}"
        );
        let nodes =
            |document: &Document| serde_json::to_value(Report(document)).unwrap()["nodes"].take();
        assert!(
            nodes(&Document::open(reduced).unwrap()) == nodes(&document),
            "{form}"
        );
    }
}
