//! A choice of words, each with its spelling, its name and its meaning.

/// One of the words of a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word {
    /// As rules files and stored games spell it.
    pub key: &'static str,
    pub name: &'static str,
    /// What it means, where the rules need to say.
    pub text: &'static str,
}

/// Declares choices of words. A word is `Variant = key, name, text;`, where the text is optional.
#[macro_export]
macro_rules! choices {
    ($($(#[$attribute:meta])* pub enum $choice:ident {$(
        $(#[$note:meta])* $variant:ident = $key:literal, $name:literal $(, $text:literal)?;
    )*})*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub enum $choice {
            $($(#[$note])* #[serde(rename = $key)] $variant,)*
        }

        impl $choice {
            pub const ALL: [Self; Self::WORDS.len()] = [$(Self::$variant),*];
            pub const WORDS: &[$crate::Word] =
                &[$($crate::Word { key: $key, name: $name, text: concat!($($text)?) }),*];

            pub fn key(self) -> &'static str {
                Self::WORDS[self as usize].key
            }

            pub fn name(self) -> &'static str {
                Self::WORDS[self as usize].name
            }

            pub fn text(self) -> &'static str {
                Self::WORDS[self as usize].text
            }
        }
    )*};
}
