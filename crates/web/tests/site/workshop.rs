//! Rule sets, and the form that writes a rule.

use rules::HouseRules;
use rules::house::Sort;

use crate::site::{Client, Site};

async fn keep(site: &Site, phone: &Client, fields: &[(&str, &str)]) -> String {
    let kept = site.submit(phone, "/workshop/rule", &[fields, &[("save", "")]].concat()).await;
    assert_eq!(kept.status, 303, "{}", kept.text());
    kept.header("location").to_owned()
}

async fn rules(site: &Site, phone: &Client, set: &str, query: &str) -> HouseRules {
    let file = site.get(phone, &format!("{set}/files/rules.toml{query}")).await.text();
    HouseRules::default().with_file(&file).unwrap()
}

fn names(rules: &HouseRules) -> Vec<String> {
    rules.own_definitions().into_iter().map(|it| it.name).collect()
}

const AIM: [(&str, &str); 2] = [("name", "Steady Aim"), ("effect-1", "to_hit")];
const TARGETER: [(&str, &str); 4] =
    [("sort", "special-rule"), ("name", "Targeter"), ("effect-1", "to_hit"), ("if-1", "shooting")];

#[tokio::test]
async fn each_save_is_a_version_and_an_earlier_one_can_be_brought_back() {
    let site = Site::new();
    let ann = site.browser().await;
    let set = keep(&site, &ann, &AIM).await;
    assert_eq!(keep(&site, &ann, &TARGETER).await, set);
    assert_eq!(names(&rules(&site, &ann, &set, "").await), ["Steady Aim", "Targeter"]);
    assert_eq!(names(&rules(&site, &ann, &set, "?version=1").await), ["Steady Aim"]);
    site.submit(&ann, &set, &[("version", "1")]).await;
    assert_eq!(names(&rules(&site, &ann, &set, "").await), ["Steady Aim"]);
    assert_eq!(names(&rules(&site, &ann, &set, "?version=2").await).len(), 2);
}

#[tokio::test]
async fn a_club_mate_s_change_goes_to_a_copy_of_their_own() {
    let site = Site::new();
    let (ann, bo) = (site.browser().await, site.browser().await);
    let hers = keep(&site, &ann, &AIM).await;
    let id = hers.rsplit('/').next().unwrap();
    let his = keep(&site, &bo, &[&TARGETER[..], &[("set", id)]].concat()).await;
    assert_eq!(names(&rules(&site, &bo, &his, "").await), ["Steady Aim", "Targeter"]);
    assert_eq!(names(&rules(&site, &bo, &hers, "").await), ["Steady Aim"]);
}

#[tokio::test]
async fn a_rule_with_no_name_or_no_effect_is_refused() {
    let site = Site::new();
    let refused = site.submit(&site.browser().await, "/workshop/rule", &[("save", "")]).await;
    assert_eq!(refused.status, 422);
    assert!(["Give it a name", "Choose what it does"].iter().all(|it| refused.text().contains(it)));
}

#[tokio::test]
async fn the_form_opens_every_sort_and_every_built_in_order_and_mission_without_a_fault() {
    let site = Site::new();
    let (ann, examples) = (site.browser().await, HouseRules::preset("examples").unwrap());
    for sort in Sort::ALL {
        let step = if sort == Sort::SpecialRule { 10 } else { 1 };
        let copies = examples
            .definitions(sort)
            .into_iter()
            .step_by(step)
            .map(|it| format!("&set=examples&copy={}", it.id));
        for query in copies.chain([String::new()]) {
            let page = site.get(&ann, &format!("/workshop/rule?sort={}{query}", sort.key())).await;
            assert_eq!(page.status, 200);
            assert!(
                !page.text().contains("notice bad"),
                "{query}: {}",
                page.after("notice bad\"><p>")
            );
        }
    }
}

#[tokio::test]
async fn never_mind_is_kept_until_it_is_taken_back() {
    let site = Site::new();
    let ann = site.browser().await;
    for (field, is_listed) in [("rule", true), ("unmute", false)] {
        site.submit(&ann, "/workshop/muted", &[(field, "Venom")]).await;
        assert_eq!(site.get(&ann, "/workshop").await.text().contains("Venom"), is_listed);
    }
}
