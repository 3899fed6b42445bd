//! Runs the examples that stand beside each form.

use super::forms::FORMS;
use super::records::Records;

/// The examples go through the whole reader. So each fails if another form wins, and also if
/// another fits as well and reads it differently, since that is an error.
#[test]
fn each_form_alone_reads_its_examples() {
    let mut faults = Vec::new();
    for form in FORMS {
        assert!(!form.examples.is_empty(), "{} has no example", form.name);
        for &(text, wanted) in form.examples {
            let records: &mut Records<dyn std::io::Read> =
                &mut Records::new(text.as_bytes(), text.len());
            let got = match records.next(None).unwrap().reading {
                Ok(reading) if reading.form != form.name => reading.form.to_owned(),
                Ok(reading) => reading.layout.grid().unwrap().to_string(),
                Err(error) => error.message().to_owned(),
            };
            if got != wanted || records.next(None).is_some() {
                faults.push(format!("{}: {text:?} gave {got:?}", form.name));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
