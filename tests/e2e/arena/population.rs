use serde_json::Value;

use super::{refuses, run, warriors};

fn lines(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_line_is_what_the_file_would_get_alone() {
    let sandbox = warriors();
    sandbox.write("tiny.red", ";redcode-tiny\njmp 0");
    sandbox.write("empty.red", "");
    let files = ["fine.red", "broken.red", "tiny.red", "empty.red", "hill/duck.red", "bomber.red"];
    let bench = |files: &str| run(&sandbox, &format!("bench {files} --json --rounds 6 --against hill"));
    let together = lines(&bench(&files.join(" ")).exits(1).stdout);
    assert_eq!(together, files.map(|file| bench(file).json()));
    assert_eq!(together[1]["diagnostics"][0]["line"], 3);
    assert_eq!(together[4]["opponents"].as_array().unwrap().len(), 2);
}

#[test]
fn the_table_has_a_row_for_each_file() {
    let sandbox = warriors();
    sandbox.write("odd/corelab.toml", "hill = 'nowhere'");
    sandbox.write("odd/a.red", "jmp 0");
    let ran = run(&sandbox, "bench hill broken.red odd --rounds 10 --against fine.red bomber.red broken.red").exits(1);
    insta::assert_snapshot!(
        (ran.stdout + &ran.stderr).replace(&*sandbox.path("").to_string_lossy(), "").replace('\\', "/")
    );
}

#[test]
fn hundreds_come_in_their_order_on_any_number_of_threads() {
    let sandbox = warriors();
    for step in 100..400 {
        sandbox.write(&format!("many/{step}.red"), super::BOMBER.replace("40", &step.to_string()));
    }
    let bench = |threads| {
        let line =
            format!("bench many --json --no-losses --rounds 1 --cycles 40 --against hill/imp.red --threads {threads}");
        lines(&run(&sandbox, &line).exits(0).stdout)
    };
    let reports = bench(1);
    assert!(reports.len() == 300 && reports.is_sorted_by_key(|report| report["file"].as_str()));
    assert_eq!(bench(3), reports);
}

#[test]
fn no_losses_keeps_the_score_and_replays_nothing() {
    let sandbox = warriors();
    let bench = |flag| run(&sandbox, &format!("bench bomber.red --json --against hill{flag}")).json();
    let (full, brief) = (bench(""), bench(" --no-losses"));
    assert_eq!((&full["score"], &brief["losses_replayed"]), (&brief["score"], &0.into()));
    assert_ne!(full["losses_replayed"], 0);
}

#[test]
fn what_is_wrong_for_all_is_said_once() {
    let sandbox = warriors();
    refuses(&sandbox, "bench hill --against absent", 2, "cannot read absent");
    refuses(&sandbox, "bench hill --compare absent.red", 2, "cannot read absent.red");
}

#[test]
fn versions_are_ranked_and_compared_on_the_same_rounds() {
    let sandbox = warriors();
    sandbox.write("twin.red", sandbox.read("fine.red") + "dat 1, 1\n");
    sandbox.write("tiny.red", ";redcode-tiny\njmp 0");
    let line = "bench bomber.red tiny.red twin.red fine.red --compare bomber.red --rounds 20 --against hill";
    insta::assert_snapshot!(run(&sandbox, line).exits(0).stdout);
    let alone = run(&sandbox, "bench fine.red --compare bomber.red --rounds 20 --against hill --json").json();
    assert_eq!(lines(&run(&sandbox, &format!("{line} --json")).stdout)[3], alone);
}

#[test]
fn a_markdown_fence_is_named_and_removed() {
    let sandbox = warriors();
    let replies = [
        ("```redcode\n;redcode-nano\nmov 0, 1\n```\n", ";redcode-nano\nmov 0, 1\n"),
        (
            "Here it is:\r\n\r\n```\r\nmov 0, 1\r\n```\r\nIt's an imp.",
            "; Here it is:\r\n\r\nmov 0, 1\r\n; It's an imp.",
        ),
        ("```sh\nls\n```\n```redcode\nmov 0, 1\n```\n", "; ls\nmov 0, 1\n"),
        ("mov 0, 1\n```", "mov 0, 1\n"),
    ];
    for (reply, mended) in replies {
        sandbox.write("reply.red", reply);
        let errors = run(&sandbox, "bench reply.red --json").exits(1).json()["diagnostics"].take();
        assert_eq!((errors.as_array().unwrap().len(), &errors[0]["code"]), (1, &"markdown-fence".into()), "{errors}");
        run(&sandbox, "check --fix reply.red").exits(0);
        assert_eq!(sandbox.read("reply.red"), mended);
    }
}
