//! A rule set as a device has opened it: one of its own, somebody else's, a preset, or one in a link.

use host::StoredRules;
use rules::HouseRules;

use crate::guard::Device;
use crate::{Address, Fault};

const LONGEST_NAME: usize = 60;

pub(in crate::pages) struct OpenSet {
    pub(super) id: String,
    pub(in crate::pages) rules: HouseRules,
    /// A preset has none, and nor has one in a link.
    pub(super) stored: Option<StoredRules>,
    pub(super) is_own: bool,
}

impl OpenSet {
    pub(super) fn address_of(id: &str) -> Address {
        Address::WORKSHOP.join("sets").join(id)
    }

    /// A version of a set, or else its latest.
    pub(in crate::pages) fn open(
        device: &Device,
        id: &str,
        version: Option<u32>,
    ) -> Result<Self, Fault> {
        if let Some(rules) =
            super::link::unpacked(id).transpose()?.or_else(|| HouseRules::preset(id))
        {
            return Ok(Self { id: id.into(), rules, stored: None, is_own: false });
        }
        let stored = device.host.rule_set(id, version)?;
        let (rules, is_own) =
            (HouseRules::default().with_file(&stored.file)?, stored.belongs_to(&device.secret));
        Ok(Self { id: id.into(), rules, stored: Some(stored), is_own })
    }

    /// Its version's number, unless that is the latest.
    pub(super) fn older_version(&self) -> Option<u32> {
        self.stored.as_ref().filter(|it| it.number < it.versions.len() as u32).map(|it| it.number)
    }

    /// An address for this version of it.
    pub(super) fn at_this_version(&self, address: Address) -> Address {
        self.older_version().map_or(address.clone(), |number| address.with("version", number))
    }

    /// Keeps some rules as its next version, or as a new set if it is not the device's own.
    pub(super) fn save(
        &self,
        device: &Device,
        rules: &HouseRules,
        note: &str,
    ) -> Result<Address, Fault> {
        Self::keep(device, self.is_own.then_some(&self.id), rules, note)
    }

    /// It gives the set's address.
    pub(in crate::pages) fn keep(
        device: &Device,
        id: Option<&str>,
        rules: &HouseRules,
        note: &str,
    ) -> Result<Address, Fault> {
        let mut rules = rules.clone();
        let name = rules.name.trim().chars().filter(|it| !it.is_control()).take(LONGEST_NAME);
        rules.name = name.collect();
        if rules.name.is_empty() || rules.name == HouseRules::default().name {
            rules.name = "Our house rules".into();
        }
        // What is kept must open again.
        let file = rules.file();
        HouseRules::default().with_file(&file)?;
        Ok(Self::address_of(&device.host.save_rules(
            &device.secret,
            id,
            [&rules.name, note, &file],
        )?))
    }
}
