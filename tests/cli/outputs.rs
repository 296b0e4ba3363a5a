//! Status 0 means that every output is whole and where it was asked for, and nothing is lost.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{DROP, carom, carom_in, folder, read, write};

/// Runs a script in which `carom` is the program, and returns whether it succeeded.
#[cfg(unix)]
fn shell(folder: &TempDir, script: &str) -> bool {
    let script = format!("carom() {{ \"$0\" \"$@\"; }}; {script}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_carom")]).current_dir(folder);
    shell.output().unwrap().status.success()
}

fn names_in(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_as_the_cause() {
    for option in ["--csv", "--impacts", "--save"] {
        let (status, _, errors) = carom(&format!("run gas --time 1 {option} /dev/full"));
        assert_eq!((status, errors.as_str()), (1, "cannot write /dev/full: the disk is full\n"));
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command
        .args(["run", "pile", "--time", "0", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_dash_is_standard_output_and_moves_the_summary_aside() {
    for option in ["--csv", "--impacts", "--save"] {
        let folder = folder();
        carom_in(&folder, &format!("run drop.ron --time 2 {option} file"));
        let (status, out, errors) = carom_in(&folder, &format!("run drop.ron --time 2 {option} -"));
        assert_eq!((status, out), (0, read(&folder, "file")));
        assert!(errors.contains("impacts    1\n"));
        assert_eq!(names_in(&folder), ["bad.ron", "drop.ron", "file"]);
    }
    assert_eq!(carom("run drop.ron --time 1 --csv - --save -").0, 2);
}

#[test]
#[cfg(unix)]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let folder = folder();
    let rows = carom_in(&folder, "run drop.ron --time 0.1 --csv -").1;
    let script = "run() { carom run drop.ron --time 0.1 --csv $1; }
        run /dev/stdout > all; run /dev/fd/3 3>> all; run /dev/stderr 2>> all; run all >> all
        for turn in 1 2; do run /dev/stdout; done >> all";
    assert!(shell(&folder, script));
    assert_eq!(read(&folder, "all"), rows.repeat(6));
    assert_eq!(names_in(&folder), ["all", "bad.ron", "drop.ron"]);
}

#[test]
fn a_reader_that_leaves_costs_no_other_output_and_hides_no_fault() {
    let folder = folder();
    let unread = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.args(arguments.split(' ')).current_dir(&folder).stderr(Stdio::null());
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        command.stdout(writer).status().unwrap().code().unwrap()
    };
    assert_eq!(unread("run drop.ron --time 20 --csv - --save s.ron"), 0);
    assert_eq!(read(&folder, "s.ron"), carom_in(&folder, "run drop.ron --time 20 --save -").1);
    assert_eq!(unread("run drop.ron --time 1e9 --csv -"), 0);
    assert_eq!(unread("check bad.ron drop.ron"), 1);
}

#[test]
#[cfg(unix)]
fn one_file_is_refused_for_two_outputs_however_it_is_spelt() {
    let folder = folder();
    let links =
        "mkdir sub; ln -s n.csv soft; ln -s . here; echo > old; ln old hard; ln drop.ron twin";
    assert!(shell(&folder, links));
    for outputs in [
        "--csv n.csv --impacts sub/../n.csv",
        "--csv n.csv --save soft",
        "--csv n.csv --impacts here/n.csv",
        "--csv old --impacts hard",
        "--csv - --impacts /dev/stdout",
        "--csv twin",
        "--csv bad.ron",
    ] {
        assert_eq!(
            carom_in(&folder, &format!("run drop.ron --time 1 {outputs}")).0,
            2,
            "{outputs}"
        );
    }
    assert_eq!(carom_in(&folder, "run drop.ron --time 1 --csv /dev/null --save /dev/null").0, 0);
}

#[test]
fn no_output_is_replaced_unless_all_can_be() {
    let folder = folder();
    write(&folder, "s.csv", "old");
    let locked = folder.path().join("bad.ron");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    for rest in [
        "--time 1e9 --save bad.ron",
        "--time 1e9 --impacts nowhere/",
        // It ends up further away than a scene can say.
        "--time 2 --set red.vel=(1e50,0) --save s.ron",
    ] {
        let (status, _, errors) = carom_in(&folder, &format!("run drop.ron --csv s.csv {rest}"));
        assert_eq!((status, read(&folder, "s.csv")), (1, "old".into()), "{errors}");
        assert_eq!(names_in(&folder), ["bad.ron", "drop.ron", "s.csv"]);
    }
}

#[test]
fn save_keeps_a_copy_of_what_a_person_wrote_and_of_nothing_else() {
    let folder = folder();
    let save =
        |name| assert_eq!(carom_in(&folder, &format!("run drop.ron --time 1 --save {name}")).0, 0);
    ["drop.ron", "drop.ron", "new.ron", "new.ron", "bad.ron"].into_iter().for_each(save);
    assert_eq!(read(&folder, "drop.ron.1.bak"), DROP);
    assert_eq!(
        names_in(&folder),
        ["bad.ron", "bad.ron.1.bak", "drop.ron", "drop.ron.1.bak", "new.ron"]
    );

    let edited = read(&folder, "new.ron").replace("red", "green");
    write(&folder, "new.ron", &edited);
    save("new.ron");
    assert_eq!(read(&folder, "new.ron.1.bak"), edited);
}

#[test]
#[cfg(unix)]
fn the_copy_of_a_private_file_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = folder();
    assert!(shell(&folder, "chmod 600 drop.ron; carom run drop.ron --time 1 --save drop.ron"));
    let copy = fs::metadata(folder.path().join("drop.ron.1.bak")).unwrap();
    assert_eq!(copy.permissions().mode() & 0o777, 0o600);
}

#[test]
#[cfg(unix)]
fn a_file_that_outgrows_its_limit_leaves_the_old_one() {
    let folder = folder();
    write(&folder, "s.csv", "old");
    assert!(shell(&folder, "ulimit -f 2; carom run drop.ron --time 9 --csv s.csv; [ $? = 1 ]"));
    assert_eq!((read(&folder, "s.csv"), names_in(&folder).len()), ("old".into(), 3));
}

#[test]
#[cfg(unix)]
fn a_command_under_nohup_outlasts_a_hangup_and_leaves_nothing_when_it_is_ended() {
    let folder = folder();
    let script = r#"nohup "$0" run drop.ron --time 1e9 --impacts i.csv > /dev/null 2>&1 &
        until ls .carom-*; do sleep 0.01; done
        kill -HUP $!; sleep 0.1; ls .carom-* || exit 1
        kill $!; wait $!; [ $? = 130 ]"#;
    assert!(shell(&folder, script));
    assert_eq!(names_in(&folder), ["bad.ron", "drop.ron"]);
}
