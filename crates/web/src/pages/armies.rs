//! Menus of the armies that a bot could be given, and of the bots.

use army::Roster;
use host::SavedList;
use rules::Bot;

use crate::{Fault, guard::Device};

/// How many of a device's lists are offered, from the latest.
const MOST_LISTS: usize = 20;

/// The 41kR samples, and then those of a device's own lists that are for 2nd edition.
pub(super) struct Armies(Vec<SavedList>);

impl Armies {
    pub(super) fn of(device: &Device) -> Result<Self, Fault> {
        Ok(Self(device.host.latest_lists(&device.secret, true, MOST_LISTS)?))
    }

    fn rosters(&self) -> impl Iterator<Item = (&str, &Roster)> {
        let samples = import::samples_41kr().iter().map(|sample| (sample.key, &sample.roster));
        samples.chain(self.0.iter().map(|list| (list.id.as_str(), list.roster())))
    }

    pub(super) fn find(&self, id: &str) -> Option<&Roster> {
        self.rosters().find(|(key, _)| *key == id).map(|(_, roster)| roster)
    }

    pub(super) fn id_of(&self, army: &Roster) -> Option<&str> {
        self.rosters().find(|(_, roster)| *roster == army).map(|(id, _)| id)
    }

    pub(super) fn options(&self) -> impl Iterator<Item = (String, String)> {
        self.rosters().map(|(id, roster)| (id.to_owned(), roster.name.clone()))
    }
}

pub(super) fn bots() -> impl Iterator<Item = (String, String)> {
    Bot::ALL.into_iter().map(|bot| (bot.key().to_owned(), format!("The {} bot", bot.key())))
}
