//! Menus of the armies that a bot could be given, and of the bots.

use army::Roster;
use host::SavedList;
use rules::Bot;

use crate::{Fault, guard::Device};

/// How many of a device's lists are offered, from the latest.
const MOST_LISTS: usize = 20;

/// The samples, and then a device's own lists.
pub(super) struct Armies(Vec<SavedList>);

impl Armies {
    pub(super) fn of(device: &Device) -> Result<Self, Fault> {
        let [second, later] = [true, false]
            .map(|is_second| device.host.latest_lists(&device.secret, is_second, MOST_LISTS));
        Ok(Self(second?.into_iter().chain(later?).collect()))
    }

    fn rosters(&self) -> impl Iterator<Item = (&str, &Roster)> {
        let samples = import::samples_41kr()
            .iter()
            .chain(import::samples())
            .map(|sample| (sample.key, &sample.roster));
        samples.chain(self.0.iter().map(|list| (list.id.as_str(), list.roster())))
    }

    pub(super) fn find(&self, id: &str) -> Option<&Roster> {
        self.rosters().find(|(key, _)| *key == id).map(|(_, roster)| roster)
    }

    pub(super) fn id_of(&self, army: &Roster) -> Option<&str> {
        self.rosters().find(|(_, roster)| *roster == army).map(|(id, _)| id)
    }

    pub(super) fn options(&self) -> impl Iterator<Item = (String, String)> {
        self.rosters().map(|(id, roster)| {
            (
                id.to_owned(),
                format!(
                    "{} ({})",
                    roster.name,
                    if roster.is_second_edition() { "41kR" } else { "4th, 6th" }
                ),
            )
        })
    }
}

pub(super) fn bots() -> impl Iterator<Item = (String, String)> {
    Bot::ALL.into_iter().map(|bot| (bot.key().to_owned(), format!("The {} bot", bot.key())))
}
