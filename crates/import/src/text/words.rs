//! What ordinary words give away about a line. No unit of any army is named here.

use crate::spelling;

/// Whether `word`, in lower case, is one of the words in `list`.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether any word of `text` is in `list`.
pub(crate) fn mentions(text: &str, list: &str) -> bool {
    spelling::words(text).iter().any(|word| is_in(list, word))
}

pub(super) const POINTS: &str = "pts pt points point p pnts punkte pkt pkte puntos ptos punti \
    pontos punten punktów poäng очков";
pub(super) const EACH: &str = "each ea apiece per ppm je chacun chacune cada";
/// What follows the size of a squad: "10 strong".
pub(super) const HEADS: &str = "man men model models strong mann modelle figurines miniaturas";
/// What leads from a unit to what it has.
pub(super) const WITH: &str = "with w including incl inc includes plus mit avec con";
/// Words after which a small number is part of a name: "Level 2".
pub(super) const NUMBERED: &str = "level lvl lv ml mastery mk mark no stufe platoon list";
pub(super) const TOTAL: &str = "total tot totals totale totaal totalt subtotal sum summe \
    zwischensumme gesamt gesamtpunkte gesamtkosten razem итого";
pub(super) const TRANSPORT: &str =
    "transport transports dt transporter transportfahrzeug transporte trasporto";
/// The headings, without spaces, of what list builders print after a list.
pub(super) const APPENDIX: &str = "selectionrules forcerules rosterrules profilesummary \
    rulessummary optionfootnotes validationreport compositionreport";
pub(super) const LIST: &str =
    "warhammer 40k list army roster liste armeeliste lista armee armée ejército";
/// What stands for a unit that is the same as the one above, without spaces.
pub(super) const DITTO: &str =
    "same sameagain sameasabove asabove ditto dito idem another anotherone identical";
/// What stands under the heading of a slot that is not filled, without spaces.
pub(super) const NOTHING: &str = "none na nothing nil empty keine aucun ninguno";
/// What players count at the foot of a list, other than its cost, without spaces.
pub(super) const STATISTICS: &str = "killpoints kp totalkillpoints scoringunits scoring \
    totalmodels totalmodelcount modelcount bodycount totalunits warpcharges";
/// What marks models that are bought on top of a squad's first few.
pub(super) const MORE: &str = "additional extra more zusätzliche weitere";
/// Several squads that fill one slot.
pub(super) const PLATOON: &str = "platoon tercio zug peloton pelotón";

const SQUADS: &str = "squad squads mob mobs unit units team teams pack packs brood broods \
    squadron squadrons section sections battery escouade escuadra squadra unité unidad retinue \
    council coven cohort maniple troupe swarm";
const LEADERS: &str = "sergeant sgt sarge serg leader champion champ elder boss nob exarch \
    superior justicar sergent sargento sergente";
/// The ends of words that name weapons and wargear.
const GEAR: &str = "gun cannon launcher pistol rifle bolter flamer melta fist claw klaw hammer \
    sword axe maul blade sabre lance spear staff weapon shield armour armor grenade bomb missile \
    banner standard icon bike pack sponson cloak upgrade mortar";
/// Words that sentences have and the names of units lack.
const CHAT: &str = "i im ive id my me we our you your he she they them their it its this that \
    these those here there is are was were be been am will would should could can cant dont have \
    has had do does not so but if because what which how any some just also maybe think thinking \
    hi hello hey thanks thank cheers thoughts comments please edit posted posts joined wrote \
    said sent tl tldr both might comes welcome leaves spare left remaining hallo ich meine ist danke bonjour voici merci hola \
    gracias";

/// Whether the name is that of a body of models: "Warden Squad".
pub(super) fn is_squad(name: &str) -> bool {
    let is_one = |word: &String| is_in(SQUADS, word) || word.ends_with("trupp");
    !mentions(name, "jump") && spelling::words(name).iter().any(is_one)
}

/// Whether the name stands for several models: "Wardens", "Warden Squad", "Sons of the Marsh".
pub(crate) fn is_many(name: &str) -> bool {
    let words = spelling::words(name);
    let noun = words.iter().take_while(|word| !is_in("of on in the", word)).last();
    let is_plural = |noun: &String| {
        let ends = |endings: &[&str]| endings.iter().any(|end| noun.ends_with(end));
        ends(&["s", "z", "men", "ae"]) && !ends(&["ss", "us", "is", "os"])
    };
    is_squad(name) || noun.is_some_and(is_plural)
}

pub(crate) fn is_leader(name: &str) -> bool {
    mentions(name, LEADERS)
}

/// Whether it names a weapon or wargear, which "Warden w/ rifle" does not.
pub(crate) fn is_gear(name: &str) -> bool {
    let words = spelling::words(name).into_iter();
    let last = words.take_while(|word| !is_in("w with", word)).last().unwrap_or_default();
    GEAR.split(' ').any(|end| last.trim_end_matches('s').ends_with(end))
}

/// How many of its words belong in a sentence.
pub(super) fn chat_words(text: &str) -> usize {
    // The I of "Squad I" is a numeral.
    let text = text.trim_end_matches(" I").replace(['\'', '’'], "");
    spelling::words(&text).iter().filter(|word| is_in(CHAT, word)).count()
}
