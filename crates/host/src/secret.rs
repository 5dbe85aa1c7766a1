//! Tokens, cookies and invitations.

use std::fmt;

use sha2::{Digest, Sha256};

/// Text that gives its holder some right. It is stored only as a hash, and never printed.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// Whatever somebody presents as a secret.
    pub fn presented(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub(crate) fn from_bytes(bytes: impl IntoIterator<Item = u8>) -> Self {
        Self(bytes.into_iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// The text, to be sent to its owner and nobody else.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// Another secret, which only the holder of this one can work out.
    pub fn derive(&self, purpose: &str) -> Self {
        let hash =
            Sha256::new().chain_update(purpose).chain_update([0]).chain_update(&self.0).finalize();
        Self::from_bytes(hash.into_iter().take(16))
    }

    /// What stands for it in the database.
    pub fn hash(&self) -> [u8; 32] {
        Sha256::digest(&self.0).into()
    }
}

/// Compares hashes, so that the time taken tells nothing of the text.
impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}
