//! Format 1 stored a sentence for each award, for the verdict and for each fault of a list. They
//! are kept as they are.

use serde_json::{Value, json};

use crate::stored::{Unmigrated, Written, migrate::items};

#[expect(clippy::unnecessary_wraps, reason = "every step of a migration has this signature")]
pub(super) fn mark_as_written(game: &mut Written) -> Result<(), Unmigrated> {
    let mark = |award: &mut Value| {
        if let Some(reason) = award.get_mut("reason") {
            *reason = json!({ "written": reason });
        }
    };
    for fact in game.facts() {
        fact.pointer_mut("/score/awarded").map(mark);
        items(fact, "/forces/irregular/faults")
            .for_each(|fault| *fault = json!({ "written": fault }));
        items(fact, "/score/ended/awards").for_each(mark);
        if let Some(Value::Object(verdict)) = fact.pointer_mut("/score/ended") {
            let text = verdict.remove("text");
            verdict.insert("grounds".into(), json!({ "written": text }));
        }
    }
    Ok(())
}
