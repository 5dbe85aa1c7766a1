//! A club's rules file, however it was typed and saved.

use rules::HouseRules;

const CLEAN: &str = r#"name = "Café Nights"

[master_roster]
tactical_rerolls = 2

[fog_bank]
facing = "d12"
random_turn_order = true

[fourth.chart]
hq = [1, 1]
lord_of_war = [0, 1]

[41kr]
banned = ["overwatch"]
"#;

fn read(file: impl AsRef<[u8]>) -> Result<HouseRules, String> {
    let text = import::sheet::decode(file.as_ref()).ok_or("not text")?.text;
    HouseRules::from_preset_or_file(&text).map_err(|problems| problems.to_string())
}

#[test]
fn any_encoding_and_line_end_gives_the_same_rules() {
    let clean = read(CLEAN);
    assert_eq!(clean.as_ref().map(|rules| rules.changes().len()), Ok(6));
    for end in ["\n", "\r\n", "\r"] {
        let text = CLEAN.replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let latin_1: Vec<_> = text.chars().map(|c| c as u8).collect();
        let utf_16 = [u16::to_le_bytes, u16::to_be_bytes]
            .map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
        for file in utf_16.into_iter().chain([latin_1, marked.clone().into_bytes()]) {
            assert_eq!(read(file), clean, "{end:?}");
        }
        // The API is sent text, which nothing has decoded.
        assert_eq!(HouseRules::from_preset_or_file(&marked).ok(), clean.clone().ok(), "{end:?}");
    }
}

#[test]
fn letter_case_spaces_quotes_and_blank_lines_give_the_same_rules() {
    for (clean, typed) in [
        ("[master_roster]", "[ Master_Roster ]"),
        ("[fog_bank]", "[fog-bank]"),
        ("[41kr]", "[41kR]"),
        ("tactical_rerolls = 2", "\t TACTICAL_REROLLS=\"2\"  "),
        ("d12", " D12 "),
        ("overwatch", "Overwatch"),
        ("true", "TRUE # at last"),
        ("true", "\"True\""),
        ("hq", "HQ"),
        ("hq", "Headquarters"),
        ("lord_of_war", "\"Lords of War\""),
        (" = ", "\u{a0}=\u{a0}"),
        ("\n", " \n\n"),
        ("name", "# Thursday's rules\n\nname"),
    ] {
        assert!(read(CLEAN.replace(clean, typed)) == read(CLEAN), "{typed}");
    }
}

#[test]
fn what_cannot_be_mended_is_named_with_its_line() {
    for (clean, typed, said) in [
        ("name", "Thursday's rules\nname", "Line 1: This is not valid TOML"),
        ("rerolls = 2", "rerolls: 2", "Line 4: This is not valid TOML"),
        ("= 2", "= 2.5", "Line 4: master_roster.tactical_rerolls can't be 2.5: give a whole"),
        ("d12", "d13", "Line 7: fog_bank.facing can't be \"d13\": there is no `d13`"),
        ("true", "\"so\"", "Line 8: fog_bank.random_turn_order can't be \"so\": give true"),
        ("[1, 1]", "[1; 1]", "Line 11: This is not valid TOML"),
    ] {
        let refusal = read(CLEAN.replace(clean, typed)).err().unwrap_or_default();
        assert!(refusal.starts_with(said), "{refusal}");
    }
}

#[test]
fn a_file_of_nonsense_gets_only_its_first_faults() {
    let file: String = (0..900).map(|n| format!("key{n} = 1\n")).collect();
    assert_eq!(read(file).err().unwrap_or_default().lines().count(), 20);
}
