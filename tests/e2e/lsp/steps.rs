//! A step's hover and completion. `|` in a text is the cursor.

use serde_json::{Value, json};

use super::client::{Client, range};
use super::{at, each, plain};
use crate::support::Sandbox;

const URI: &str = "untitled:steps.red";

fn stone(step: &str) -> String {
    format!("top add #{step}, bomb\nmov bomb, @bomb\njmp top\nbomb dat 0, 0\n")
}

fn named(value: &str, step: &str) -> String {
    format!("gap equ {value}\n{}", stone(step))
}

fn ask(client: &mut Client, method: &str, marked: &str) -> Value {
    let (before, after) = marked.split_once('|').unwrap();
    client.open(URI, "redcode", &format!("{before}{after}"));
    let (line, column) = (before.matches('\n').count(), before.rsplit('\n').next().unwrap().len());
    let answer = client.ask(method, at(URI, line, column));
    client.close(URI);
    answer
}

fn hover(client: &mut Client, marked: &str) -> String {
    ask(client, "textDocument/hover", marked)["contents"]["value"].as_str().unwrap_or_default().replace('\\', "")
}

fn offers(client: &mut Client, marked: &str) -> Vec<Value> {
    let Value::Array(all) = ask(client, "textDocument/completion", marked) else { panic!("no list") };
    all.into_iter().filter(|item| number(&item["label"]).is_some()).collect()
}

fn number(label: &Value) -> Option<u64> {
    label.as_str()?.parse().ok()
}

fn numbers(client: &mut Client, marked: &str) -> Vec<u64> {
    offers(client, marked).iter().filter_map(|item| number(&item["label"])).collect()
}

fn best(sandbox: &Sandbox, hill: &str, modulus: &str, top: &str) -> Vec<u64> {
    let found = sandbox.run(&["steps", "--json", "--hill", hill, "--mod", modulus, "--top", top]).json();
    each(&found["steps"], "/step").iter().filter_map(Value::as_u64).collect()
}

#[test]
fn a_step_is_ranked_once_wherever_it_is_written() {
    let sandbox = Sandbox::new();
    let client = &mut plain(&sandbox);
    let rank = "A step of 1735 ranks 2 of 320 among the steps of modulus 5, level with";
    for marked in [
        stone("17|35"),
        named("17|35", "gap"),
        named("5*3|47", "gap"),
        named("1735", "g|ap"),
        named("1735", "gap").replacen("gap", "g|ap", 1),
        named("3|47", "5*gap"),
        stone("1735").replace("mov", "m|ov"),
        stone("17|35") + "mvo 1, 2",
    ] {
        let text = hover(client, &marked);
        assert_eq!(text.matches(rank).count(), 1, "{marked}\n{text}");
        assert!(
            text.contains("It needs 83 bombs to be sure of reaching a warrior of 100 cells. The best, 395, needs 81.")
        );
    }
    let text = hover(client, &stone("-3|95"));
    assert!(text.contains("ranks 1 of 320 among the steps of modulus 5. ") && !text.contains("The best"), "{text}");
    assert!(hover(client, &stone("20|00")).contains("has no rank: its bombs stay 2,000 cells apart"));
    assert!(hover(client, &stone("|0")).contains("has no rank"));
    assert!(hover(client, "top add #3|95, 1\njmz top, 50\njmp 0").contains("It needs 81 scans"));
    assert!(hover(client, "mov.i #0, 26|67").contains("closes an imp ring of 3 points"));
}

#[test]
fn another_number_is_no_step_even_with_the_same_value() {
    let sandbox = Sandbox::new();
    let client = &mut plain(&sandbox);
    for marked in [
        stone("395").replace("dat 0, 0", "dat 0, 39|5"),
        format!("start equ 39|5\n{}", stone("395").replace("dat 0, 0", "dat 0, start")),
        "step equ 39|5\njmp 0, step".to_owned(),
        stone("395") + "; 39|5",
    ] {
        assert!(!hover(client, &marked).contains(" ranks "), "{marked}");
        assert_eq!(numbers(client, &marked), [0; 0], "{marked}");
    }
    assert_eq!(numbers(client, &named("395", "ga|")), [0; 0]);
}

#[test]
fn completion_offers_the_best_of_the_present_modulus_first() {
    let sandbox = Sandbox::new();
    let (client, best) = (&mut plain(&sandbox), best(&sandbox, "94", "5", "8"));
    for marked in [stone("33|15"), stone("35|"), stone("-|15"), named("3315|", "gap"), named("5| ; half typed", "gap")]
    {
        assert_eq!(numbers(client, &marked)[..8], best, "{marked}");
    }
    let first = &offers(client, &stone("33|15"))[0];
    assert_eq!(first["textEdit"], json!({"range": range((0, 9), (0, 13)), "newText": "395"}));
    assert_eq!(first["filterText"], "3315");
    assert_eq!(first["detail"], "a step of 395 (mod 5): 81 bombs to reach a warrior of 100 cells");
}

#[test]
fn an_empty_value_gets_the_best_of_each_small_modulus_of_its_hill() {
    let sandbox = Sandbox::new();
    let client = &mut plain(&sandbox);
    let of_each =
        |hill, moduli: &[&str]| Vec::from_iter(moduli.iter().flat_map(|each| best(&sandbox, hill, each, "3")));
    let usual = of_each("94", &["1", "2", "4", "5", "8", "10"]);
    for marked in [stone("|"), named("|", "gap"), named("|", "-gap"), "step equ |".to_owned()] {
        assert_eq!(numbers(client, &marked), usual, "{marked}");
    }
    assert_eq!(numbers(client, &format!(";redcode-nano\n{}", stone("|"))), of_each("nano", &["1", "2", "4", "5"]));
}

#[test]
fn a_value_that_is_multiplied_is_offered_so_that_the_product_is_good() {
    let sandbox = Sandbox::new();
    let (client, best) = (&mut plain(&sandbox), best(&sandbox, "94", "4", "8"));
    for (times, value) in [(2, "2|"), (3, "4|"), (12, "1|"), (23, "4|")] {
        let offered = numbers(client, &named(value, &format!("{times}*gap")));
        assert_eq!(Vec::from_iter(offered[..8].iter().map(|value| value * times % 8000)), best);
    }
}

#[test]
fn an_imp_is_offered_the_steps_that_close_a_ring() {
    let sandbox = Sandbox::new();
    let client = &mut plain(&sandbox);
    for marked in ["mov.i #0, |", "mov.i #26|, *0", "gap equ |\nmov.i #0, gap", "impstep equ |"] {
        assert_eq!(numbers(client, marked)[..4], [1, 2667, 1143, 889], "{marked}");
    }
    assert_eq!(numbers(client, "mov.i #0, 2666|")[..3], [2667, 1, 1143]);
}
