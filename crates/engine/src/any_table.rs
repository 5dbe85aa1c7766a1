//! One type that stands for every kind of table.

use std::cell::RefCell;

use dice::{Dice, Roll, Tally};

use crate::{Hand, Question, Table};

/// A [`Table`] of any kind, behind a pointer.
///
/// A rule is compiled once for each type of table that it meets. Steps that are run through this
/// meet only one, which keeps the program small and quick to build.
pub struct AnyTable<'a, Wait>(&'a mut dyn Pointed<Wait>);

impl<'a, Wait> AnyTable<'a, Wait> {
    pub fn new(table: &'a mut impl Table<Wait = Wait>) -> Self {
        Self(table)
    }
}

impl<Wait> Dice for AnyTable<'_, Wait> {
    type Wait = Wait;

    #[inline]
    fn throw(&mut self, roll: Roll) -> Result<Tally, Wait> {
        self.0.throw(roll)
    }

    #[inline]
    fn about(&mut self, subject: u32, caption: impl FnOnce() -> String) {
        let mut caption = Some(caption);
        self.0.about(subject, &mut || caption.take().map(|it| it()).unwrap_or_default());
    }
}

impl<Wait> Table for AnyTable<'_, Wait> {
    fn ask<A>(&mut self, question: Question<'_, A>) -> Result<A, Wait> {
        let answers = RefCell::default();
        let given = self.0.ask(question.numbering(&answers))?;
        Ok(answers.into_inner().swap_remove(given))
    }

    fn offer<A>(&mut self, question: Question<'_, A>) -> Option<A> {
        let answers = RefCell::default();
        let given = self.0.offer(question.numbering(&answers))?;
        Some(answers.into_inner().swap_remove(given))
    }

    fn hand(&mut self, hand: Hand) -> Hand {
        self.0.hand(hand)
    }

    fn wait(&mut self) -> Result<(), Wait> {
        self.0.wait()
    }
}

/// A table with no generic methods, which a pointer can't have. Every answer is a number.
trait Pointed<Wait> {
    fn throw(&mut self, roll: Roll) -> Result<Tally, Wait>;
    fn about(&mut self, subject: u32, caption: &mut dyn FnMut() -> String);
    fn ask(&mut self, question: Question<'_, usize>) -> Result<usize, Wait>;
    fn offer(&mut self, question: Question<'_, usize>) -> Option<usize>;
    fn hand(&mut self, hand: Hand) -> Hand;
    fn wait(&mut self) -> Result<(), Wait>;
}

impl<T: Table> Pointed<T::Wait> for T {
    fn throw(&mut self, roll: Roll) -> Result<Tally, T::Wait> {
        Dice::throw(self, roll)
    }

    fn about(&mut self, subject: u32, caption: &mut dyn FnMut() -> String) {
        Dice::about(self, subject, caption);
    }

    fn ask(&mut self, question: Question<'_, usize>) -> Result<usize, T::Wait> {
        Table::ask(self, question)
    }

    fn offer(&mut self, question: Question<'_, usize>) -> Option<usize> {
        Table::offer(self, question)
    }

    fn hand(&mut self, hand: Hand) -> Hand {
        Table::hand(self, hand)
    }

    fn wait(&mut self) -> Result<(), T::Wait> {
        Table::wait(self)
    }
}
