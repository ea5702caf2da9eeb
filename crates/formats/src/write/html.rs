//! HTML pages that load nothing. The templates escape every text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Document;
use crate::printable;

const STYLE: &str = "
body { font: 15px/1.45 sans-serif; color: #222; background: #fff; margin: 2em auto; padding: 0 1em; max-width: 1200px }
h1, h2, code { overflow-wrap: anywhere }
h2 { margin-top: 2em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 3px 7px; text-align: left; border-bottom: 1px solid #ddd }
";

/// A page around `body`, which is HTML, with hornpac's style and then `style`.
pub fn html_page(title: &str, style: &str, body: &str) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) (PreEscaped(style)) }
            }
            body { h1 { (title) } (PreEscaped(body)) }
        }
    };
    page.into_string() + "\n"
}

impl Document {
    pub(super) fn page(&self) -> String {
        let vocabulary = &self.vocabulary;
        let side = |variables: Option<&[usize]>| -> Markup {
            html! { td { @match variables {
                None => i { "false" },
                Some([]) => i { "true" },
                Some(variables) => (vocabulary.show_list(variables.iter().copied())),
            } } }
        };
        let markup = html! {
            @for line in self.heading() { p { (printable(&line)) } }
            table {
                tr { th { "premise" } th { "conclusion" } @if self.supports.is_some() { th { "support" } } }
                @for (place, rule) in self.rules.iter().enumerate() { tr {
                    (side(Some(rule.premise()))) (side(rule.conclusion()))
                    @if let Some(support) = self.support(place) { td { (support) } }
                } }
            }
        };
        html_page("Rules", "", &markup.into_string())
    }
}
