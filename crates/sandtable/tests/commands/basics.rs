//! The commands, as a script would run them.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

/// MR-14's first example: 1, 4, 2, 1 and 1 cards in rank order.
const LIST: &str = "name,category,points,force,scouts\nCaptain Orlo,HQ,135,main,\nGun,HS,100,main,\n\
    A,Troops,100,,\nB,Troops,100,,\nC,Troops,100,,\nD,Troops,100,,\nE,Elites,100,,\nF,Elites,100,,\n\
    Bikes,Fast Attack,100,,\nPathfinders,Fast Attack,96,auxiliary,yes\n";

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Runs a command in a folder that holds `list.csv` and some other files.
fn run(files: &[(&str, &str)], command: &str) -> (Ran, TempDir) {
    let folder = TempDir::new().unwrap();
    [("list.csv", LIST)]
        .iter()
        .chain(files)
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let output = assert_cmd::cargo::cargo_bin_cmd!("sandtable")
        .current_dir(&folder)
        .args(command.split(' '))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        },
        folder,
    )
}

#[test]
fn show_gives_json_that_reads_back_as_a_roster() {
    let (shown, _) = run(&[], "roster show list.csv --json");
    let last = json!({ "name": "Pathfinders", "category": "fast_attack", "points": 96, "force": "auxiliary", "scouts": true });
    assert_eq!(shown.json()["cards"][9], last);
    assert_eq!(
        run(&[("shown.json", &shown.out)], "roster show shown.json --json").0.out,
        shown.out
    );
}

/// MR-2
#[test]
fn check_lists_every_problem_and_exits_with_1() {
    assert_eq!(run(&[], "roster check list.csv --points 1500").0.status, 0);
    let aux = [("aux.csv", "name,category,points\nWarlord,HQ,664\n")];
    let (checked, _) = run(&aux, "roster check list.csv --aux aux.csv --points 1500 --json");
    assert_eq!((checked.status, &checked.json()["legal"]), (1, &json!(false)));
    assert_eq!(
        checked.json()["problems"][0],
        json!({ "rule": "MR-2", "message": "Auxiliaries cost 760; the limit is 750." })
    );
    assert_eq!(checked.json()["problems"].as_array().unwrap().len(), 2);
}

#[test]
fn a_rules_file_and_a_setting_change_the_check() {
    let rules = [("club.toml", "[fourth.chart]\ntroops = [2, 3]\n")];
    assert_eq!(run(&rules, "roster check list.csv --rules club.toml").0.status, 1);
    assert_eq!(
        run(&rules, "roster check list.csv --rules club.toml --set fourth.chart.troops=[1,4]")
            .0
            .status,
        0
    );
    let (misspelt, _) = run(&[], "roster check list.csv --set fog_bank.facng=d12");
    assert!(misspelt.status == 2 && misspelt.err.contains("fog_bank.facing"), "{}", misspelt.err);
}

/// MR-14
#[test]
fn intel_lists_what_could_be_turned() {
    let (intel, _) = run(&[], "roster intel list.csv --roll 5 --json");
    let reveals = intel.json()["reveals"].as_array().unwrap().clone();
    assert_eq!(reveals.len(), 5);
    assert!(reveals.contains(
        &json!({ "heavy_support": 1, "troops": 4, "elites": 0, "hq": 0, "fast_attack": 0 })
    ));
    assert_eq!(run(&[], "roster intel list.csv --roll 7").0.status, 2);
}

#[test]
fn cards_and_house_rules_print_as_pdf() {
    for command in [
        "roster cards list.csv -o out.pdf --paper letter --layout fold-over",
        "rules sheet --rules club -o out.pdf",
    ] {
        let (printed, folder) = run(&[], command);
        assert_eq!((printed.status, printed.err.as_str()), (0, ""));
        assert!(fs::read(folder.path().join("out.pdf")).unwrap().starts_with(b"%PDF"));
    }
}

#[test]
fn bad_input_exits_with_2_and_says_why_on_standard_error() {
    for command in [
        "roster show missing.csv",
        "roster show bad.csv",
        "report list.csv",
        "rules show --rules nothing",
    ] {
        let (failed, _) = run(&[("bad.csv", "name,category,points\nA,HQ,lots\n")], command);
        assert_eq!((failed.status, failed.out.as_str()), (2, ""), "{command}");
        assert!(failed.err.starts_with("error: "), "{command}");
    }
}

#[test]
fn a_name_cannot_control_the_terminal() {
    let name = "Red\u{1b}[2J\u{9b}31m\u{7}\u{7f}\u{202e}end";
    let card = |points| json!({ "name": name, "category": name, "points": points });
    let list = json!({ "name": name, "cards": [card(1)] }).to_string();
    let bad = json!({ "cards": [card(-1)] }).to_string();
    let rules = format!("name = {}", json!(name)).replace('\u{7f}', "");
    let results = format!("round,player1,player2,vp1,vp2\n0,Ann,,,\n0,{name},,,\n");
    let files = [
        ("list.json", &list),
        ("bad.json", &bad),
        ("rules.toml", &rules),
        ("results.csv", &results),
    ];
    // A short file with so many controls would not be taken for text.
    let files = files.map(|(name, text)| (name, text.clone() + &"\n".repeat(600)));
    for command in [
        "roster show list.json",
        "roster show list.json --json",
        "roster show list.json --toml",
        "roster show bad.json",
        "roster check list.json",
        "roster check list.json --json",
        "roster intel list.json --roll 1",
        "odds intel list.json",
        "rules show --rules rules.toml",
        "rules show --rules rules.toml --json",
        "pair results.csv",
        "pair results.csv --json",
    ] {
        let (ran, _) = run(&files.each_ref().map(|(name, text)| (*name, text.as_str())), command);
        let said = ran.out + &ran.err;
        let is_command = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(said.contains("Red") && !said.contains(is_command), "{command}: {said:?}");
    }
    let (shown, _) = run(&[("list.json", &files[0].1)], "roster show list.json --json");
    assert_eq!(shown.json()["name"], "Red[2J31mend");
}

#[test]
fn a_name_cannot_forge_a_row_of_a_table() {
    let list = json!({ "cards": [{ "name": "Left\nRight", "category": "hq", "points": 1 }] });
    let (shown, _) = run(&[("list.json", &list.to_string())], "roster show list.json");
    assert!(shown.out.contains("Left Right"), "{}", shown.out);
}

#[test]
fn each_shell_gets_completions_for_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (script, _) = run(&[], &format!("completions {shell}"));
        assert!(["backup", "passphrase"].iter().all(|word| script.out.contains(word)), "{shell}");
    }
}

/// MR-1: five squads and two Mules. Either Mule could be a Troops choice, but not both.
#[test]
fn check_holds_a_list_to_every_combination_of_its_guesses() {
    let [mounted, on_foot] = ["10 Wardens - 170\nMule - 35\n", "5 Wardens - 90\n"];
    let list = |squads| {
        format!("HQ\nReeve - 100\nTroops\n{}{}", mounted.repeat(2), on_foot.repeat(squads))
    };
    let check =
        |text: &str, flags: &str| run(&[("a.txt", text)], &format!("roster check a.txt{flags}")).0;
    assert_eq!(check(&list(2), "").status, 0);
    let doubtful = check(&list(3), "");
    assert_eq!(doubtful.status, 1);
    assert!(
        doubtful.out.contains("has 7 Troops") && doubtful.out.contains("2b"),
        "{}",
        doubtful.out
    );
    for (answers, status) in
        [("1a", 0), ("all", 0), ("1b", 1), ("1b,2a", 0), ("1b,2b", 1), ("3a", 2), ("1z", 2)]
    {
        assert_eq!(check(&list(3), &format!(" --settle {answers}")).status, status, "{answers}");
    }
    for format in ["json", "toml"] {
        let saved = run(&[("a.txt", &list(3))], &format!("roster show a.txt --{format}")).0.out;
        assert_eq!(check(&saved, "").status, 1, "{format}");
    }
}

#[test]
fn show_puts_each_line_beside_its_reading_and_warns_of_each_guess() {
    let files = [("a.txt", "Troops\n10 Wardens - 170\nMule - 35")];
    let shown = run(&files, "roster show a.txt").0.out;
    let row = shown.lines().find(|row| row.contains("Mule - 35")).unwrap();
    assert!(row.contains("Transport of Wardens") && row.contains("guess 1"), "{shown}");
    let json = run(&files, "roster show a.txt --json").0.json();
    assert_eq!([&json["reading"][2]["line"], &json["reading"][2]["card"]], [3, 0]);
    assert!(json["warnings"][0].as_str().unwrap().starts_with("Line 3: "));
}

/// The README starts it with a bare `cargo run`, which refuses to pick among several programs.
#[test]
fn cargo_runs_this_program_unless_told_otherwise() {
    let output = std::process::Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .output()
        .unwrap();
    let workspace: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = workspace["packages"].as_array().unwrap();
    let usual = Vec::from_iter(packages.iter().filter_map(|it| it["default_run"].as_str()));
    assert_eq!(usual, ["sandtable"]);
}
