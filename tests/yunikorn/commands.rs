//! The settings as flags, and the oracle's toolchain.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::file;

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn user_groups_and_resource_are_flags() {
    let path = folder("yunikorn-flags").join("queues.yaml");
    let queue = "{name: a, resources: {max: {memory: 9Gi, vcore: 8}}, limits: [\
        {users: [ada], maxapplications: 3}, {groups: [dev], maxapplications: 5}]}";
    fs::write(&path, file(queue)).unwrap();
    let explain = |flags: &[&str]| {
        printed(
            Command::new(env!("CARGO_BIN_EXE_sharetree"))
                .arg("explain")
                .arg(&path)
                .arg("a")
                .args(flags),
        )
    };
    assert!(explain(&["--user", "ada"]).contains("3 applications"));
    assert!(explain(&["--groups", "dev"]).contains("5 applications"));
    assert!(explain(&[]).contains("9Gi"));
    assert!(!explain(&["--resource", "vcore"]).contains("9Gi"));
}

#[test]
fn setup_replaces_only_a_go_that_is_too_old() {
    let home = folder("yunikorn-setup");
    let mock = |name: &str, line: &str| {
        fs::write(home.join(name), format!("#!/bin/sh\n{line}\n")).unwrap();
        fs::set_permissions(home.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    };
    mock("micromamba", r#"echo "$@""#);
    let setup = |version: &str| {
        mock(
            "go",
            &format!(r#"[ "$1" = version ] && echo go version go{version} linux/amd64"#),
        );
        printed(
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/setup"))
                .arg("go")
                .env("XDG_CACHE_HOME", &home)
                .env("PATH", format!("{}:/usr/bin:/bin", home.display())),
        )
    };
    assert!(setup("1.19.8").contains("conda-forge go>=1.24"));
    assert_eq!(setup("1.26.1"), "");
}

#[test]
fn the_flags_put_no_name_into_another_schedulers_link() {
    let path = folder("yunikorn-flags").join("sshare.txt");
    fs::write(
        &path,
        "Account|User|RawShares|RawUsage\nroot|||\n root|ada|1|450\n",
    )
    .unwrap();
    let flags = [
        "--anonymous",
        "--file",
        "--user",
        "SECRET",
        "--groups",
        "SECRET",
    ];
    let link = printed(
        Command::new(env!("CARGO_BIN_EXE_sharetree"))
            .arg("link")
            .arg(&path)
            .args(flags),
    );
    assert!(link.contains("draft") && !link.contains("SECRET"), "{link}");
}
