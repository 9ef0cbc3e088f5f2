//! Tables that people type or export.

use sharetree::slurm::f80::F80;
use sharetree::slurm::listing::{Shares, Usage};

use crate::{outline, read, refusal};

const PLAIN: &str = "Account|User|RawShares|RawUsage
root|||
 bio||30|
  bio|dee|1|1200
  bio|eli|parent|
  lab||2|
   lab|fay|3|7
";

const OUTLINE: &str =
    "root; bio<root 30; dee@bio<bio 1 1200; eli@bio<bio parent; lab<bio 2; fay@lab<lab 3 7";

fn each_line(change: impl Fn(&str) -> String) -> String {
    PLAIN.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn every_way_of_saving_gives_one_tree() {
    let body = PLAIN.split_once('\n').unwrap().1;
    let markdown = each_line(|line| format!("| {} |", line.replace('|', " | ")));
    let forms = [
        PLAIN.to_string(),
        PLAIN.replace('|', ","),
        PLAIN.replace('|', ", "),
        PLAIN.replace('|', ";"),
        PLAIN.replace('|', "\t"),
        PLAIN.replace('|', " "),
        PLAIN.replace('|', "\t\t"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace("|30|", "|30.0|").replace("1200", "1 200"),
        PLAIN.replace("  bio|", "|"),
        PLAIN.replace("bio|dee", "BIO|dee").replace("root", "Root"),
        PLAIN.replace(
            "  lab||",
            "# bio|gone|1|5\nAccount|User|RawShares|RawUsage\n  lab||",
        ),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n\r\n")),
        format!(
            "Shares for 2026,,,\n,,,\n{}Total,,36,1207\n",
            PLAIN.replace('|', ",")
        ),
        format!(
            "account,USER,raw_shares,Raw Usage (s),Notes\n{}",
            body.replace('|', ",")
        ),
        format!("{}Thanks, Bo\n", PLAIN.replace('|', ",")),
        body.to_string(),
        PLAIN
            .replace("RawShares", "Fairshare")
            .replace("1200", "1200.0"),
        each_line(|line| format!("\"{}\"", line.replace('|', "\",\""))).replace("1200", "1,200"),
        markdown.replacen('\n', "\n|:---|---|---:|---:|\n", 1),
    ];
    for text in forms {
        let listing = read(&text);
        assert_eq!(outline(&listing), OUTLINE, "{text}");
        assert!(listing.typed && !listing.cut, "{text}");
    }
}

#[test]
fn rows_may_be_missing_unindented_or_out_of_order() {
    let users = read("user,account,shares,usage\ndee,bio,1,5\nfay,lab,2,\n");
    assert_eq!(outline(&users), "dee@bio 1 5; fay@lab 2");
    let flat = read("Account User Shares Usage\nbio dee 1 5\nlab 2\nbio 3\n");
    assert_eq!(outline(&flat), "bio 3; dee@bio<bio 1 5; lab 2");
    let named = read("Account,Parent,User,Shares\nlab,bio,,2\nbio,root,,3\nlab,,fay,1\n");
    assert_eq!(outline(&named), "bio 3; lab<bio 2; fay@lab<lab 1");
}

#[test]
fn a_row_without_numbers_is_never_dropped() {
    let table = |row: &str| format!("Account,User,Shares,Usage\nbio,ana,1,5\n{row}\nbio,eli,1,6\n");
    assert_eq!(
        outline(&read(&table("bio,dee"))),
        "ana@bio 1 5; dee@bio; eli@bio 1 6"
    );
    for text in [
        table("lab"),
        table("lab,fay"),
        table("bio,\"dee\nlee\",1,2"),
        table("bio,dee").replace(',', " "),
    ] {
        assert_eq!(refusal(&text), ("unreadable-row", Some(3)), "{text}");
    }
}

#[test]
fn a_value_under_the_usage_heading_is_usage() {
    let text = "Account  User  Shares  Usage\nbio      dee           100\nbio      eli   100\n";
    let rows = read(text).rows;
    assert_eq!(
        (rows[0].shares, rows[0].usage),
        (None, Some(Usage::Truncated(100)))
    );
    assert_eq!(
        (rows[1].shares, rows[1].usage),
        (Some(Shares::Count(100)), None)
    );
}

#[test]
fn separators_in_numbers_are_read_where_the_table_settles_them() {
    let table = |delimiter: &str, first: &str, second: &str| {
        format!("Account|User|Shares|Usage\na|b|1|{first}\na|c|1|{second}\n")
            .replace('|', delimiter)
    };
    let first = |text: String| read(&text).rows[0].usage.unwrap();
    let exactly = |text| Usage::Exact(F80::parse(text).unwrap());
    assert_eq!(
        first(table("\t", "450,000", "1,200,000")),
        Usage::Truncated(450_000)
    );
    assert_eq!(
        first(table(";", "450.000", "1.200,5")),
        Usage::Truncated(450_000)
    );
    assert_eq!(first(table(";", "1,200", "0,5")), exactly("1.2"));
    assert_eq!(first(table(",", "1.200", "3")), exactly("1.2"));
    assert_eq!(first(table(" ", "2.5e9", "3")), exactly("2500000000"));
    assert_eq!(
        refusal(&table(";", "1.200", "3")),
        ("ambiguous-number", Some(2))
    );
    assert_eq!(
        refusal(&table("|", "3", "1,200")),
        ("ambiguous-number", Some(3))
    );
}

#[test]
fn bad_rows_are_refused_by_line() {
    for delimiter in ["|", ",", " "] {
        let code = |row: &str| {
            let text = PLAIN.replace("bio|dee|1|1200", row).replace('|', delimiter);
            let (code, line) = refusal(&text);
            assert_eq!(line, Some(4), "{text}");
            code
        };
        for row in [
            "bio|dee|1|-5",
            "bio|dee|1|NaN",
            "bio|dee|1|inf",
            "bio|dee|1|1e999",
            "bio|dee|-1|5",
            "bio|dee|1.5|5",
            "bio|dee|4294967296|5",
        ] {
            assert_eq!(code(row), "bad-value", "{row}");
        }
        for row in ["bio|dee|1|lots", "bio|dee|one|5", "bio|dee|1|2|3"] {
            assert!(matches!(code(row), "bad-value" | "unreadable-row"), "{row}");
        }
        assert_eq!(code("bio||4|"), "repeated-account");
    }
    assert_eq!(refusal("Account,Parent,Shares\na,b,1\nb,a,1\n").0, "cycle");
    assert_eq!(
        refusal("Account,Parent,Shares\na,a,1\n"),
        ("cycle", Some(2))
    );
    assert_eq!(
        refusal("Account,Parent,Shares\na,root,1\nb,c,1\n"),
        ("missing-parent", Some(3))
    );
}
