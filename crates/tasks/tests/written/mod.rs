//! Results as the tests read them.

use hornpac_formats::Format;
use hornpac_tasks::Findings;

pub fn as_json(findings: &dyn Findings) -> serde_json::Value {
    let mut text = Vec::new();
    findings.write(Format::Json, &mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}
