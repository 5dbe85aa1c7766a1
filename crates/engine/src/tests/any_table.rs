//! A table behind a pointer answers as it would without one.

use std::cell::RefCell;

use dice::Script;
use serde_json::{Value, json};

use crate::{AnyTable, Ask, Autoplay, Input, Policy, Preview, Question, Request, Stall, Table};

struct Always(u8);

impl Policy for Always {
    fn answer(&mut self, _: &Request) -> Value {
        json!(self.0)
    }

    fn take(&mut self, _: &Request) -> Option<Value> {
        Some(json!(self.0))
    }
}

fn stars() -> Question<'static, String> {
    Ask::default().with(Input::number(1..=5_u8, 2).map(|count| "*".repeat(count.into())))
}

#[test]
fn a_legal_answer_comes_back_in_the_questions_own_type() {
    let mut table = Autoplay { dice: &mut Script::new([]), policy: Always(3) };
    let mut table = AnyTable::new(&mut table);
    assert_eq!(table.ask(stars()).unwrap(), "***");
    assert_eq!(table.offer(stars()).unwrap(), "***");
}

#[test]
fn an_illegal_answer_is_refused() {
    let mut table = Autoplay { dice: &mut Script::new([]), policy: Always(6) };
    let mut table = AnyTable::new(&mut table);
    assert!(matches!(table.ask(stars()), Err(Stall::Refused(_))));
    assert_eq!(table.offer(stars()), None);
}

#[test]
fn a_preview_leaves_the_answers_read_before_and_after_it_alone() {
    let answers = RefCell::default();
    let question = stars().previewed(|text| Preview { models: Vec::new(), text });
    let question = question.numbering(&answers);
    let before = question.read(&json!(1)).unwrap();
    assert_eq!(question.preview(&json!(4)).unwrap().text, "****");
    let after = question.read(&json!(2)).unwrap();
    assert_eq!([&answers.borrow()[before], &answers.borrow()[after]], ["*", "**"]);
}
