//! A quick reference for 41kR, for both sides of one sheet.

mod back;
mod front;

use rules::HouseRules;

use crate::{Fit, Paper, Pdf, PrintError, Sheet, page::Layout, pdf, sheet::lay_out, text::Fonts};

/// The most of a club's name that is printed, so that it can't push a side onto another page.
const LONGEST_NAME: usize = 60;

/// Two pages, with every number taken from these rules: moving and shooting, then Orders,
/// hand-to-hand and psykers.
pub fn quick_reference(rules: &HouseRules, paper: Paper) -> Result<Pdf, PrintError> {
    pdf::write("41kR quick reference", paper, both_sides(&Fonts::load()?, rules, paper))
}

fn both_sides(fonts: &Fonts, rules: &HouseRules, paper: Paper) -> Layout {
    let as_written = HouseRules::default();
    let name: String = match rules.name == as_written.name && rules.kr != as_written.kr {
        true => "With house rules".into(),
        false => rules.name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect(),
    };
    let side = |title: &str, blocks| {
        let footer = format!("{name}. Numbers such as KR-13 are those of Sandtable's rulebook.");
        let sheet = Sheet { title: title.into(), blocks, footer, ..Sheet::default() };
        lay_out(fonts, &sheet, paper, Fit::OnePage)
    };
    let mut layout = side("41kR: moving and shooting", front::blocks(&rules.kr));
    let back = side(
        "41kR: Orders, melee and psykers",
        [back::blocks(&rules.kr), back::own_rules(rules)].concat(),
    );
    layout.pages.extend(back.pages);
    layout.warnings.extend(back.warnings);
    layout
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_two_pages_on_any_paper() {
        let mut long_named = HouseRules::preset("club").unwrap();
        long_named.name = "Wargamers\n".repeat(500);
        for rules in [HouseRules::default(), long_named] {
            for paper in Paper::ALL {
                let layout = both_sides(&Fonts::load().unwrap(), &rules, paper);
                assert_eq!((layout.pages.len(), layout.warnings.len()), (2, 0));
            }
        }
    }

    #[test]
    fn it_follows_the_rules_in_force() {
        let settings =
            ["41kr.to_hit.open.1=11/12", "41kr.break_percent=40", r#"41kr.banned=["volley-fire"]"#];
        let rules = HouseRules::default().with_settings(&settings).unwrap().kr;
        let front = format!("{:?}", front::blocks(&rules));
        assert!(front.contains("11/12") && front.contains("losing 40%"));
        let back = format!("{:?}", back::blocks(&rules));
        assert!(back.contains("Blind") && !back.contains("Volley"));
    }
}
