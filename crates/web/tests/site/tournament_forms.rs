//! A tournament's forms, sent with no script.

use serde_json::json;

use crate::{
    event::{ANN, CY, Event, FOUR, ORGANISER},
    site::{Client, Site},
};

/// Sends a form that must be taken. Its fields are written as a query is.
async fn send(event: &Event<'_>, phone: &Client, rest: &str, form: &str) {
    let fields: Vec<_> = form.split('&').filter_map(|field| field.split_once('=')).collect();
    let reply = event.site.submit(phone, &event.page(rest), &fields).await;
    assert_eq!(reply.status, 303, "{form}: {}", reply.text());
}

#[tokio::test]
async fn the_settings_page_sets_the_rules_and_the_scoring_and_keeps_them_later() {
    let site = Site::new();
    let event = Event::new(&site, json!({}), &FOUR).await;
    let desk = event.phone(ORGANISER).await;
    let running = "name=League&rounds=2&minutes=&lists=league";
    let playing = "edition=6th&module=engagement&points=1,000&win=5&draw=2&bye=4&tie-break=vp";
    send(&event, &desk, "/settings", &format!("{running}&{playing}&preset=club")).await;
    send(&event, &desk, "/settings", &format!("{running}&{playing}&preset=")).await;
    for form in ["do=pair", "do=publish&orders=rescue&deployment=&note=Play by Friday"] {
        send(&event, &desk, "/desk", form).await;
    }
    send(&event, &desk, "/settings", &running.replace('2', "3")).await;

    let mut settings = event.view(ANN).await["settings"].take();
    assert_eq!(settings["house"].take()["engagement"]["single_objective"], "4-per-marker");
    let scoring = json!({ "win": 5, "draw": 2, "bye": 4, "first_tie_break": "vp" });
    assert_eq!(
        settings,
        json!({
            "name": "League", "rounds": 3, "minutes": null, "lists": "open_between_rounds", "entries_open": false,
            "edition": "6th", "modules": ["engagement"], "points": 1000, "house": null, "scoring": scoring,
        })
    );
    let hall = site.get(&site.browser().await, &event.page("")).await.text();
    for words in [
        "5 for a win, 4 for a bye",
        "no rules for pairing",
        "Rescue. Play by Friday",
        "Entries are closed",
    ] {
        assert!(hall.contains(words), "{words}");
    }
    let results = site.get(&desk, &event.page("/files/results.csv")).await.text();
    assert!(results.contains("win 5, draw 2, bye 4, tie-break vp"), "{results}");
}

#[tokio::test]
async fn the_desk_seats_a_late_arrival_and_manages_each_player() {
    let site = Site::new();
    let event = Event::new(&site, json!({}), &FOUR[..3]).await;
    let (desk, cy) = (event.phone(ORGANISER).await, event.phone(CY).await);
    let steps = [
        ("/draft", "player=Ann&opponent=Bo&player=Cy&opponent="),
        ("/desk", "do=publish"),
        ("/desk", "do=take-back"),
        ("/desk", "do=publish"),
        ("/desk", "minutes=-5"),
        ("/desk", "do=enter&name=Dee"),
        ("/desk", "do=enter&name=Mistake"),
        ("/players/4", "do=rename&name=Di&club=Owls"),
        ("/players/5", "do=remove"),
        ("/desk", "do=add-table&player=3&player=4"),
        ("/players/1", "do=penalise&points=1"),
        ("/players/1", "do=pardon"),
        ("/players/3", "do=penalise&points=2&reason=Slow play"),
        ("/rounds/1/1", "vp-1=5&vp-2=0&winner=1"),
    ];
    for (rest, form) in steps {
        send(&event, &desk, rest, form).await;
    }
    assert_eq!(event.view(ANN).await["clock"], json!({ "stopped": 145 * 60 }));
    let page = site.get(&cy, &event.page("")).await.text();
    assert!(page.contains("Table 2") && page.contains("You have a 2-point penalty: Slow play"));
    send(&event, &cy, "", "do=score&round=1&table=2&vp-1=3&vp-2=4&winner=draw").await;
    assert_eq!(event.standings().await, ["Ann 3", "Di 1", "Bo 0", "Cy -1"]);

    let has_dropped = async || event.view(ANN).await["players"][2]["dropped"].take();
    send(&event, &cy, "", "do=drop").await;
    assert_eq!(has_dropped().await, true);
    send(&event, &desk, "/players/3", "do=readmit").await;
    assert_eq!(has_dropped().await, false);
}

#[tokio::test]
async fn a_refused_form_comes_back_as_it_was_typed() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let organiser = event.phone(ORGANISER).await;
    let twice = [("player", "Ann"), ("opponent", "Cy"), ("player", "cY"), ("opponent", "Di")];
    let upset = [("round", "1"), ("table", "1"), ("vp-1", "340"), ("vp-2", "910"), ("winner", "1")];
    let cases = [
        (
            event.page(""),
            &[("do", "join"), ("name", "BO"), ("club", "Owls")][..],
            "Bo has entered already",
            "Owls",
        ),
        (event.page("/draft"), &twice, "Cy is in the round twice", "cY"),
        (event.page("/rounds/1/1"), &upset, "Ann has fewer VP than the loser", "910"),
        (
            "/tournaments/new".into(),
            &[("name", "Cup"), ("rounds", "some")],
            "Give the rounds",
            "some",
        ),
    ];
    for (path, form, said, kept) in cases {
        let page = site.submit(&organiser, &path, form).await;
        assert!(page.status == 422 && page.text().contains(said), "{}", page.text());
        assert!(page.text().contains(&format!("value=\"{kept}\"")), "{kept}");
    }
    let conceded = [&upset[..], &[("conceded", "on")]].concat();
    site.submit(&organiser, &event.page("/rounds/1/1"), &conceded).await;
    assert_eq!(event.standings().await[0], "Ann 3");
}
