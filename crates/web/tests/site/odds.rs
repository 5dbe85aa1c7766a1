use serde_json::json;

use crate::site::{Client, Site, two_players};

#[tokio::test]
async fn every_kind_of_question_opens_with_an_answer() {
    let site = Site::new();
    for topic in ["shoot", "combat", "duel", "challenge", "intel", "41kr-shoot", "melee", "cast"] {
        let page = site.get(&site.browser().await, &format!("/odds/{topic}")).await.text();
        assert!(page.contains("class=\"chart") && !page.contains("notice bad"), "{topic}");
    }
}

#[tokio::test]
async fn a_unit_from_a_list_becomes_stat_lines_in_a_link_that_anyone_can_open() {
    let site = Site::new();
    let picked = site
        .get(&site.browser().await, "/odds/shoot?firers=BS3&weapons=S4&target-from=lantern.2")
        .await;
    let link = picked.header("location");
    assert!(link.contains("10x+T4+W1+Sv3%2B") && !link.contains("lantern"), "{link}");
    // It hits one time in two, wounds one in two, and is unsaved one in three.
    assert!(site.get(&site.browser().await, link).await.text().contains("8.3%"));
}

#[tokio::test]
async fn a_saved_41kr_list_is_offered_for_41krs_odds_and_no_others() {
    let site = Site::new();
    let ann = site.browser().await;
    let saved = site.submit(&ann, "/lists", &[("sample", "comet")]).await;
    let unit = format!("{}.4", saved.header("location").trim_start_matches("/lists/"));
    assert!(site.get(&ann, "/odds/41kr-shoot").await.text().contains(&unit));
    assert!(!site.get(&ann, "/odds/shoot").await.text().contains(&unit));
    let picked = site.get(&ann, &format!("/odds/41kr-shoot?firers-from={unit}&target=9x+T3")).await;
    // Three riders hit four times in six, for a hit and a half each, and wound five times in six.
    assert!(site.get(&ann, picked.header("location")).await.text().contains("<b>2.50</b>"));
}

#[tokio::test]
async fn a_bad_word_is_marked_in_its_line_and_is_never_markup() {
    let site = Site::new();
    let page = site
        .get(&site.browser().await, "/odds/shoot?firers=BS3&weapons=S4+%3Cb%3E&target=T4")
        .await;
    assert!(page.text().contains("<pre>S4 <mark>&lt;b&gt;</mark></pre>"));
}

#[tokio::test]
async fn advice_goes_only_to_the_seat_that_is_asked_and_only_while_it_is() {
    let (site, mut setup) = (Site::new(), two_players("6th", &["challenges"]));
    setup["one_combat"] = json!(true);
    setup["lists"] = json!(true);
    let game = site.create(setup).await;
    let (seat, prompt) = loop {
        let (seat, prompt) = site.next_prompt(&game).await.unwrap();
        if prompt["advised"] == true {
            break (seat, prompt);
        }
        site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await;
    };
    let path = format!("/api/games/{}/advice/{}", game.id, prompt["id"].as_str().unwrap());
    let advice = site.get(&game.seats[seat], &path).await.json();
    assert_eq!(advice["outlooks"][1]["title"], "A Duel, to the death");
    assert_eq!(site.get(&game.seats[1 - seat], &path).await.status, 409);
    assert_eq!(site.get(&Client::default(), &path).await.status, 401);
    site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await;
    assert_eq!(site.get(&game.seats[seat], &path).await.status, 409);
}

async fn answer(site: &Site, path: &str) -> String {
    let page = site.get(&site.browser().await, path).await.text();
    page.split_once(r#"id="answer""#).unwrap().1.to_owned()
}

#[tokio::test]
async fn rules_or_an_edition_that_do_not_exist_are_an_error() {
    let (site, ask) = (Site::new(), "/odds/shoot?firers=BS3&weapons=S4&target=T4");
    let refused = site.get(&site.browser().await, &format!("{ask}&rules=clob")).await;
    assert!(refused.status == 422 && refused.text().contains("as-written and club"));
    assert!(answer(&site, &format!("{ask}&rules=club")).await.contains("25.0%"));
    for unknown in ["edition=5th", "facing=top"] {
        let answer = answer(&site, &format!("{ask}&{unknown}")).await;
        assert!(answer.contains("notice bad") && !answer.contains("<table"), "{unknown}");
    }
}

#[tokio::test]
async fn what_cannot_be_worked_out_is_said_and_the_rest_is_answered() {
    let ask = "/odds/shoot?firers=BS3&weapons=Rifle:+S4;Lance:+AP2+S?&target=T4&target-2=Idol:+T?";
    let answer = answer(&Site::new(), ask).await;
    assert!(answer.contains("25.0%") && !answer.contains("notice bad"), "{answer}");
    assert!(answer.contains("Lance has no number for its Strength, so it is left out."));
    assert!(answer.contains("Idol has no number for its Toughness."));
}

#[tokio::test]
async fn several_targets_are_headed_by_their_units_and_told_apart_in_any_edition() {
    let (site, lists) = (Site::new(), [import::samples(), import::samples_41kr()]);
    for (topic, sample) in ["shoot", "41kr-shoot"].into_iter().zip(lists.map(|it| &it[0])) {
        let picks =
            format!("target-from={0}.1&target-2-from={0}.2&target-4-from={0}.2", sample.key);
        let ask = format!("/odds/{topic}?firers=BS3&weapons=S9&{picks}");
        let link = site.get(&site.browser().await, &ask).await;
        let answer = answer(&site, link.header("location")).await;
        let units: Vec<_> = sample.roster.cards.iter().flat_map(army::Card::all_units).collect();
        let (once, twice) = (&units[1].name, &units[2].name);
        for heading in [once.clone(), format!("{twice} (target 2)"), format!("{twice} (target 4)")]
        {
            assert!(answer.contains(&format!(">{heading}</th>")), "{heading}: {answer}");
        }
    }
}

/// Six blows hit a vehicle that stood still, and each takes a Hull Point off its rear on a 6.
#[tokio::test]
async fn a_squad_can_strike_a_vehicle_that_does_not_strike_back() {
    let ask = "/odds/combat?first=6x+WS4+S4+T4+I4+A1+Ld8&second=Front14+Rear10+HP9";
    let answer = answer(&Site::new(), ask).await;
    assert!(answer.contains("<b>0.00</b></td><td><b>1.00</b>"), "{answer}");
}
