//! Every unit of every list that we have, through the Odds page.

use std::{fs, io::Write, path::Path};

use army::{Card, Roster, Unit};

use crate::site::{Client, Site};

/// The files in a folder whose names start with any of these, each with its name.
fn files(folder: &str, prefixes: &[&str]) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let named = paths.filter(|path| path.is_file()).map(|path| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(&path).unwrap())
    });
    named.filter(|(name, _)| prefixes.iter().any(|prefix| name.starts_with(prefix))).collect()
}

/// Saves a list, and gives its id.
async fn upload(site: &Site, phone: &Client, name: &str, file: &[u8]) -> String {
    let part = "--cut\r\nContent-Disposition: form-data; name=";
    let head = format!(
        "{part}\"key\"\r\n\r\n{}\r\n{part}\"main\"; filename=\"{name}\"\r\n\r\n",
        phone.key
    );
    let body = [head.as_bytes(), file, b"\r\n--cut--\r\n"].concat();
    let request =
        phone.request("POST", "/lists").header("content-type", "multipart/form-data; boundary=cut");
    let saved = site.send(request, body).await;
    saved.header("location").split(['/', '?', '#']).nth(2).unwrap().to_owned()
}

/// The questions in which a unit attacks and is attacked. `UNIT` stands for its id in the menus.
fn questions(roster: &Roster, unit: &Unit) -> Vec<String> {
    let squad = "10x+WS4+S4+T4+I4+A1+Ld8+Sv3%2B";
    let questions = match roster.is_second_edition() {
        true => vec![
            "41kr-shoot?firers=BS4&weapons=S9&target-from=UNIT".into(),
            "41kr-shoot?firers-from=UNIT&target=10x+T3".into(),
            "melee?first-from=UNIT&second=WS4+S4+I4+A1".into(),
        ],
        false => vec![
            "shoot?firers=10x+BS4&weapons=S8+AP2&target-from=UNIT".into(),
            "shoot?firers-from=UNIT&target=10x+T4+Sv3%2B&close=on".into(),
            format!("combat?first-from=UNIT&second={squad}&charging=on"),
            format!("combat?first={squad}&second-from=UNIT&charging=on&edition=4th"),
        ],
    };
    let challenge = "challenge?first-from=UNIT&second=WS5+S4+T4+W2+I5+A3+Ld9+Sv3%2B".to_owned();
    let has_champion = !roster.is_second_edition() && !unit.is_vehicle();
    questions.into_iter().chain(has_champion.then_some(challenge)).collect()
}

/// Asks about every unit of a list. No answer may be an error. Gives what was said in place of odds.
async fn unanswered(site: &Site, phone: &Client, id: &str, roster: &Roster) -> Vec<String> {
    let units = roster.cards.iter().flat_map(Card::all_units).filter(|it| it.model_count() > 0);
    let (stranger, mut said) = (site.browser().await, Vec::new());
    for (position, unit) in units.enumerate() {
        for question in questions(roster, unit) {
            let ask = format!("/odds/{}", question.replace("UNIT", &format!("{id}.{position}")));
            let picked = site.get(phone, &ask).await;
            let link = picked.header("location");
            // 41kR's menus leave out a unit that has no gun, or no blows.
            let filled = |field: &str| {
                !question.contains(&format!("{field}-from"))
                    || link.contains(&format!("{}=", field.replace("firers", "weapons")))
            };
            if roster.is_second_edition() && !(filled("firers") && filled("first")) {
                continue;
            }
            let page = site.get(&stranger, link).await.text();
            let answer = page.split_once(r#"id="answer""#).unwrap().1;
            assert!(!answer.contains("notice bad"), "{}: {answer}", unit.name);
            if !answer.contains("<table") {
                let notice = answer.split("<p>").nth(1).unwrap().split("</p>").next().unwrap();
                said.push(format!("{}: {notice}", unit.name));
            }
        }
    }
    said.retain(|notice| !notice.ends_with("There is no gun to fire."));
    said
}

async fn unanswered_in(name: &str, file: &[u8]) -> Vec<String> {
    let site = Site::new();
    let phone = site.browser().await;
    let id = upload(&site, &phone, name, file).await;
    unanswered(&site, &phone, &id, &import::read(file, Some(name)).unwrap().roster).await
}

#[tokio::test]
async fn every_unit_of_every_sample_gets_odds() {
    let site = Site::new();
    for sample in import::samples().iter().chain(import::samples_41kr()) {
        let said = unanswered(&site, &site.browser().await, sample.key, &sample.roster).await;
        assert_eq!(said, [""; 0], "{}", sample.key);
    }
}

#[tokio::test]
async fn every_unit_of_every_fixture_gets_odds() {
    let mut fixtures = files("../import/tests/fixtures", &[""]);
    // That file is a collection of typed lists, and no army.
    fixtures.retain(|(name, _)| name != "posted-lists.txt");
    assert!(fixtures.len() > 5);
    for (name, file) in fixtures {
        assert_eq!(unanswered_in(&name, &file).await, [""; 0], "{name}");
    }
}

/// Real lists hold publishers' text, so they are kept outside the repository.
#[tokio::test]
async fn every_unit_of_every_real_list_gets_odds_or_is_told_which_number_it_lacks() {
    let lists = files("../../../shared/rosters/files", &["hh1-", "w40k7-"]);
    if lists.is_empty() {
        // Written directly, since the test runner hides what `eprintln!` prints.
        _ = writeln!(std::io::stderr(), "SKIPPED the real lists: ../shared/rosters is not there");
    }
    for (name, file) in lists {
        let said = unanswered_in(&name, &file).await;
        said.iter().for_each(|notice| println!("{name}: {notice}"));
        assert!(said.iter().all(|notice| notice.contains("has no number for its")), "{name}");
        let is_whole = name.contains("ravenguard.") || name.contains("necron-1845");
        assert!(said.is_empty() || !is_whole, "{name}: {said:?}");
    }
}
