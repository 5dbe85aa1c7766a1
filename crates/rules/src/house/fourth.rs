//! The settings of 4th edition's standard missions.

use serde_json::json;

use super::{
    Chart, Inch, Needs, Percent, Within,
    schema::{choices, settings},
};

settings! {
    pub struct Fourth {
        pub missions: [Mission; 5] = [
            "cleanse", "secure-and-control", "seek-and-destroy", "recon", "take-and-hold",
        ] => "4E-3", "4th-edition missions", "a 6 is a choice";
        pub levels: [Level; 6] = ["alpha", "alpha", "gamma", "gamma", "omega", "omega"]
            => "4E-3", "Mission levels";
        pub turns: Within<1, 20> = 6 => "4E-4", "Turns in 4th edition";
        pub omega_goes_on: Vec<Needs> = [4, 5, 6]
            => "4E-5", "Rolls for further turns at Omega", "unconfirmed";
        pub reserves: [Needs; 3] = [4, 3, 2] => "4E-5", "4th-edition Reserves, from turn 2";
        pub night_on_first_turn: Within<0, 6> = 1
            => "4E-5", "Highest roll for night on turn 1", "unconfirmed";
        pub night_on_last_turn: Needs = 6
            => "4E-5", "Roll for night on the last turn", "unconfirmed";
        pub extra_loot: Within<0, 6> = 2 => "4E-4", "Loot counters beyond the D3";
        pub weakened_percent: Percent = 50 => "4E-6", "VP for a weakened unit, of its cost";
        pub draw_percent: Percent = 10
            => "4E-6", "Lead needed to win, of the points", "unconfirmed";
        pub cover_saves: [Within<4, 6>; 4] = [5, 4, 4, 4]
            => "4E-9", "Cover saves on screen in 4th edition", "a wood, a ruin, a crater and rubble";
        pub chart: Chart = json!({
            "hq": [1, 2], "troops": [2, 6], "elites": [0, 3], "fast_attack": [0, 3],
            "heavy_support": [0, 3],
        }) => "MR-1", "4th-edition chart";
        pub zones: FourthZones => "4E-4", "Deployment zones";
    }

    pub struct FourthZones {
        pub cleanse: ZoneSize = json!({ "depth": 6, "apart": 18 })
            => "", "Zones in Cleanse", "its depth is the gap from the centre";
        pub secure_and_control: ZoneSize = json!({ "depth": 12, "apart": 0 })
            => "", "Zones in Secure and Control";
        pub seek_and_destroy: ZoneSize = json!({ "depth": 15, "apart": 24 })
            => "", "Zones in Seek and Destroy";
        pub recon: ZoneSize = json!({ "depth": 15, "apart": 18 })
            => "", "Zones in Recon", "unconfirmed";
        pub take_and_hold: ZoneSize = json!({ "depth": 12, "apart": 0 })
            => "", "Zones in Take and Hold";
    }

    #[derive(Copy)]
    pub struct ZoneSize {
        pub depth: Inch => "", "depth";
        pub apart: Inch => "", "gap from the enemy";
    }
}

choices! {
    /// Its text is what is counted at the end.
    #[derive(schemars::JsonSchema)]
    #[schemars(rename = "StandardMission")]
    pub enum Mission {
        Cleanse = "cleanse", "Cleanse", "table quarters held";
        SecureAndControl = "secure-and-control", "Secure and Control", "loot counters held";
        SeekAndDestroy = "seek-and-destroy", "Seek and Destroy", "scoring units left";
        Recon = "recon", "Recon", "scoring units wholly in the enemy zone";
        TakeAndHold = "take-and-hold", "Take and Hold", "scoring units within 12\" of the centre";
    }

    #[derive(schemars::JsonSchema)]
    pub enum Level {
        Alpha = "alpha", "Alpha", "No special rules. The objective alone decides.";
        Gamma = "gamma", "Gamma", "Infiltrate, Deep Strike, Dusk & Dawn, Victory Points.";
        Omega = "omega", "Omega", "As Gamma, with Escalation, Concealment and Random Game Length.";
    }
}
