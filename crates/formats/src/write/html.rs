//! HTML pages that load nothing, and read without their scripts. The templates escape every text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Document;
use crate::printable;

const RULES_STYLE: &str = "
table { width: 100%; table-layout: fixed }
th.support { width: 4.5em }
@media (max-width: 30em) { table { font-size: 13px } th, td { padding: 3px 4px } }
";

/// A page with hornpac's style.
#[derive(Clone, Copy, Debug, Default)]
pub struct Page<'a> {
    /// What it is, and of which input.
    pub title: &'a str,
    /// Further CSS.
    pub style: &'a str,
    /// HTML that comes first.
    pub opening: &'a str,
    /// HTML that can be filtered by a name, and what its elements of the class `counted` are. An element
    /// of the class `item` stays if it has one of the class `key` whose text matches.
    pub filtered: Option<(&'a str, &'a str)>,
    /// Further JavaScript, for a page that can be filtered.
    pub script: &'a str,
}

impl Page<'_> {
    /// The whole file.
    pub fn render(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) (PreEscaped(self.style)) }
                }
                body {
                    h1 { (self.title) }
                    (PreEscaped(self.opening))
                    @if let Some((content, counted)) = self.filtered {
                        div #filter hidden data-counts=(counted) {
                            input type="search" placeholder="Filter by name" aria-label="Filter by name" autocomplete="off";
                            output.faint {}
                        }
                        (PreEscaped(content))
                        script { (PreEscaped(include_str!("filter.js"))) (PreEscaped(self.script)) }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

impl Document {
    pub(super) fn page(&self) -> String {
        let side = |variables: Option<&[usize]>| -> Markup {
            html! { @match variables {
                None => td { i { "false" } },
                Some([]) => td { i { "true" } },
                Some(variables) => td.key { (self.vocabulary.show_list(variables.iter().copied())) },
            } }
        };
        let opening = html! { @for line in self.heading() { p { (printable(&line)) } } };
        let table = html! { table {
            tr { th { "premise" } th { "conclusion" } @if self.supports.is_some() { th.support { "support" } } }
            @for (place, rule) in self.rules.iter().enumerate() { tr.item.counted {
                (side(Some(rule.premise()))) (side(rule.conclusion()))
                @if let Some(support) = self.support(place) { td { (support) } }
            } }
        } };
        let title = self.input.as_ref().map(|input| format!("Rules of {}", printable(input)));
        let page = Page {
            title: title.as_deref().unwrap_or("Rules"),
            style: RULES_STYLE,
            opening: &opening.0,
            filtered: Some((&table.0, "rules")),
            ..Page::default()
        };
        page.render()
    }
}
