//! The names and numbers that users know variables by.

mod lists;

use std::ops::Range;
use std::sync::Arc;

use hornpac_core::{Rule, VarSet};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::excerpt;
use crate::syntax::{NEGATION, quote, quote_if_needed, quoted};
use crate::{Error, Result, Source, cell, limits, printable, split_names};

/// All variables of an input, in its own order.
#[derive(Clone, Debug, Default)]
struct Names {
    unique: Vec<String>,
    /// Whether the input gave the name, as opposed to it being the number.
    given: Vec<bool>,
    /// The numbers of the variables whose given name had to be made unique.
    renamed: FxHashSet<usize>,
    numbers: FxHashMap<String, usize>,
    /// The input's own variables, if the second half of these names are their negations.
    negated: Option<Arc<Names>>,
    /// The numbers of the variables that only the input's clauses have, and not its file.
    hidden: Range<usize>,
    /// What a person sees in place of the first names, and may type as well.
    labels: Vec<String>,
}

/// A choice among an input's variables. In rules and sets they count from 0, in the input's order;
/// the input's own *numbers* count from 1.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    all: Arc<Names>,
    numbers: Vec<usize>,
    is_unquoted: bool,
}

impl Vocabulary {
    /// All of these variables. One without a name is called by its number, and where several would
    /// share a name, the named ones become `name@number`.
    pub fn new(names: impl IntoIterator<Item = Option<String>>) -> Self {
        let name_or_number = |(number, name): (usize, Option<String>)| {
            (name.is_some(), name.unwrap_or_else(|| number.to_string()))
        };
        let (given, mut unique): (Vec<bool>, Vec<String>) =
            (1..).zip(names).map(name_or_number).unzip();
        let index =
            |names: &[String]| names.iter().cloned().zip(1..).collect::<FxHashMap<String, usize>>();
        let (mut numbers, mut renamed) = (index(&unique), FxHashSet::default());
        while numbers.len() < unique.len() {
            let last_of = |place: usize| numbers[&unique[place]] - 1;
            let clashes = (0..unique.len()).filter(|&place| last_of(place) != place);
            for place in clashes.flat_map(|place| [place, last_of(place)]).unique().collect_vec() {
                if given[place] {
                    unique[place] += &format!("@{}", place + 1);
                    renamed.insert(place + 1);
                }
            }
            numbers = index(&unique);
        }
        Self {
            is_unquoted: false,
            numbers: (1..=unique.len()).collect(),
            all: Arc::new(Names { unique, given, renamed, numbers, ..Names::default() }),
        }
    }

    /// Variables that all have names.
    pub fn of(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(names.into_iter().map(|name| Some(name.into())))
    }

    /// The same choice, in an input that has `count` unnamed variables more.
    pub(crate) fn with_hidden(&self, count: usize) -> Self {
        let mut all = Names::clone(&self.all);
        all.hidden = all.unique.len() + 1..all.unique.len() + 1 + count;
        for number in all.hidden.clone() {
            let mut name = number.to_string();
            while all.numbers.contains_key(&name) {
                name.push('\'');
            }
            all.numbers.insert(name.clone(), number);
            all.unique.push(name);
            all.given.push(false);
        }
        Self { all: Arc::new(all), ..self.clone() }
    }

    /// The same choice, where each name of the input is what `rename` makes of it. Fails if two
    /// become the same.
    pub fn renamed(&self, rename: impl Fn(&str) -> String) -> Result<Self> {
        let mut all = Names::clone(&self.all);
        all.numbers.clear();
        for (number, name) in (1..).zip(&mut all.unique) {
            if all.given[number - 1] {
                *name = rename(name);
            }
            if let Some(earlier) = all.numbers.insert(name.clone(), number) {
                let [first, second] =
                    [earlier, number].map(|number| excerpt(self.name_of_number(number)));
                return Err(Error::new(format!(
                    "{first} and {second} would both be {}",
                    excerpt(name)
                )));
            }
        }
        Ok(Self { all: Arc::new(all), ..self.clone() })
    }

    /// The variables of a list such as `a, "b, c", d`.
    pub fn parse(list: &str) -> Result<Self> {
        Self::distinct(split_names(list)?)
    }

    /// The variables of a file that has a name on each line.
    pub fn read(source: &Source) -> Result<Self> {
        let name =
            |(line, text): (usize, &str)| source.check_intact(line, text).map(|()| text.into());
        source.read(|| Self::distinct(source.lines().map(name).try_collect()?))
    }

    fn distinct(names: Vec<String>) -> Result<Self> {
        if let Some(name) = names.iter().duplicates().next() {
            return Err(Error::new(format!("{} is listed twice", excerpt(name))));
        }
        if names.is_empty() || names.len() > limits::VARIABLES {
            return Err(Error::new(format!("expected 1 to {} names", limits::VARIABLES)));
        }
        Ok(Self::new(names.into_iter().map(Some)))
    }

    /// The number of chosen variables.
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Whether none is chosen.
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// The input's numbers of the chosen variables, ascending.
    pub fn numbers(&self) -> &[usize] {
        &self.numbers
    }

    /// A variable's unique name. Panics if it is out of range.
    pub fn name(&self, variable: usize) -> &str {
        self.name_of_number(self.numbers[variable])
    }

    /// The name of any of the input's variables. Panics if it has none with this number.
    pub fn name_of_number(&self, number: usize) -> &str {
        &self.all.unique[number - 1]
    }

    /// The names of the chosen variables.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|variable| self.name(variable))
    }

    /// Whether the input named this variable.
    pub fn is_named(&self, variable: usize) -> bool {
        self.all.given[self.numbers[variable] - 1]
    }

    /// Whether this variable's name is or holds its number, for want of a name of its own.
    pub fn goes_by_number(&self, variable: usize) -> bool {
        !self.is_named(variable) || self.all.renamed.contains(&self.numbers[variable])
    }

    /// All of the input's variables.
    #[must_use]
    pub fn whole(&self) -> Self {
        self.choose(1..=self.all.unique.len())
    }

    /// All variables that the input's file has. A feature model's clauses can have more.
    #[must_use]
    pub fn stated(&self) -> Self {
        let own = self.all.negated.as_ref().unwrap_or(&self.all);
        let is_stated =
            |number: &usize| !own.hidden.contains(&((number - 1) % own.unique.len() + 1));
        self.choose((1..=self.all.unique.len()).filter(is_stated))
    }

    /// These variables of a formula, and after them `not a` for each `a`. A name that the input has
    /// stays its own, and the negation that would share it becomes `not a@number`.
    #[must_use]
    pub fn with_negations(&self) -> Self {
        let plain = self.without_negations();
        let Names { unique, given, renamed, numbers, .. } = &*plain.all;
        let (n, mut unique, mut numbers) = (unique.len(), unique.clone(), numbers.clone());
        for place in 0..n {
            let mut name = format!("not {}", unique[place]);
            while numbers.contains_key(&name) {
                name += &format!("@{}", place + 1);
            }
            numbers.insert(name.clone(), n + place + 1);
            unique.push(name);
        }
        let renamed = renamed.iter().flat_map(|number| [*number, n + number]).collect();
        let negated = Some(Arc::clone(&plain.all));
        let all = Arc::new(Names {
            unique,
            given: given.repeat(2),
            renamed,
            numbers,
            negated,
            ..Names::default()
        });
        let negations = plain.numbers.iter().map(|number| n + number);
        Self { all, numbers: plain.numbers.iter().copied().chain(negations).collect(), ..*self }
    }

    /// Whether it comes from [`with_negations`](Self::with_negations).
    pub fn has_negations(&self) -> bool {
        self.all.negated.is_some()
    }

    /// The input's own variables of which it has a literal.
    #[must_use]
    pub fn without_negations(&self) -> Self {
        let Some(plain) = &self.all.negated else { return self.clone() };
        let variables =
            (0..self.len()).map(|variable| self.literal(variable).unsigned_abs() as usize);
        Self {
            all: Arc::clone(plain),
            numbers: variables.sorted_unstable().dedup().collect(),
            ..*self
        }
    }

    /// A variable as a DIMACS literal of the input. Panics if it is out of range.
    pub fn literal(&self, variable: usize) -> i32 {
        let own = self.all.negated.as_ref().map_or(usize::MAX, |plain| plain.unique.len());
        match self.numbers[variable] {
            number if number > own => -((number - own) as i32),
            number => number as i32,
        }
    }

    /// A rule as DIMACS clauses of the input, one for each head.
    pub fn clauses(&self, rule: &Rule) -> impl Iterator<Item = Vec<i32>> {
        let denied = rule.premise().iter().map(|&variable| -self.literal(variable));
        rule.heads()
            .map(move |head| denied.clone().chain(head.map(|own| self.literal(own))).collect())
    }

    /// The chosen members of a set of the input's variables.
    pub fn cut(&self, set: &VarSet) -> VarSet {
        if self.len() == set.variables() {
            return set.clone();
        }
        VarSet::of(self.len(), set.iter().filter_map(|v| self.numbers.binary_search(&(v + 1)).ok()))
    }

    /// The variable with exactly this name, if it is chosen.
    pub fn get(&self, name: &str) -> Option<usize> {
        self.numbers.binary_search(self.all.numbers.get(name)?).ok()
    }

    /// The variable with exactly this name. The error suggests a similar one.
    pub fn named(&self, name: &str) -> Result<usize> {
        let is_known = self.all.numbers.contains_key(name);
        self.get(name)
            .ok_or_else(|| if is_known { Self::outside(name) } else { self.unknown(name) })
    }

    /// The variable with this name or, failing that, number. The error suggests a similar name.
    pub fn find(&self, name: &str) -> Result<usize> {
        let number = self.number_of(name)?;
        self.numbers.binary_search(&number).map_err(|_| Self::outside(name))
    }

    /// Variables in the text syntax: `a, b`.
    pub fn show_list(&self, variables: impl IntoIterator<Item = usize>) -> String {
        let show = |name| {
            if self.is_unquoted { printable(name).into_owned() } else { quote(name).to_string() }
        };
        variables.into_iter().map(|variable| show(self.label(variable))).join(", ")
    }

    /// The same variables, where text shows these `labels` of all the input's variables. Names and labels
    /// are both found, and whatever is stored keeps the names.
    #[must_use]
    pub fn labelled(&self, labels: Vec<String>) -> Self {
        let mut all = Names::clone(&self.all);
        for (number, label) in (1..).zip(&labels) {
            all.numbers.entry(label.clone()).or_insert(number);
        }
        Self { all: Arc::new(Names { labels, ..all }), ..self.clone() }
    }

    /// What text shows for a variable. Panics if it is out of range.
    pub fn label(&self, variable: usize) -> &str {
        self.all.labels.get(self.numbers[variable] - 1).map_or(self.name(variable), String::as_str)
    }

    /// The same variables, shown without quotes. That is for names that are expressions, such as
    /// `parent(x,y)`, which only their logic reads back.
    #[must_use]
    pub fn unquoted(self) -> Self {
        Self { is_unquoted: true, ..self }
    }

    /// The names as one text, which is the same in every version of hornpac.
    pub fn fingerprint(&self) -> String {
        self.names().map(quote_if_needed).join(", ")
    }

    /// [`find`](Self::find), or else the one variable that has this name in another letter case.
    pub fn find_in_any_case(&self, name: &str) -> Result<usize> {
        self.find(name).or_else(|error| {
            let wanted = name.to_lowercase();
            let is_alike = |&variable: &usize| {
                let (name, label) = (self.name(variable), self.label(variable));
                let unquoted = if label == name { name.into() } else { label.replace('\'', "") };
                [name, label, &unquoted].map(str::to_lowercase).contains(&wanted)
            };
            match (0..self.len()).filter(is_alike).collect_vec()[..] {
                [] => Err(error),
                [only] => Ok(only),
                ref several => Err(Error::new(format!(
                    "{} could be any of {}",
                    excerpt(name),
                    self.show_list(several.iter().copied())
                ))),
            }
        })
    }

    /// A rule in the text syntax: `a, b -> c`, `-> c` or `a -> false`.
    pub fn show(&self, rule: &Rule) -> String {
        let premise = self.show_list(rule.premise().iter().copied());
        format!(
            "{premise}{}-> {}",
            if premise.is_empty() { "" } else { " " },
            self.show_conclusion(rule)
        )
    }

    /// A rule as a JSON object with a `premise` and a `conclusion`, which is `null` for false.
    pub fn json(&self, rule: &Rule) -> serde_json::Value {
        let names = |side: &[usize]| side.iter().map(|&variable| self.name(variable)).collect_vec();
        serde_json::json!({"premise": names(rule.premise()), "conclusion": rule.conclusion().map(names)})
    }

    /// A rule's premise and conclusion as cells of CSV that stay text in a spreadsheet.
    pub fn cells(&self, rule: &Rule) -> [String; 2] {
        let list = |side: &[usize]| side.iter().map(|&variable| self.in_cell(variable)).join(", ");
        let conclusion = match rule.conclusion() {
            None | Some([]) => self.show_conclusion(rule),
            Some(side) => list(side),
        };
        [list(rule.premise()), conclusion].map(|side| cell::escape(&side).into_owned())
    }

    /// CSV has no note to say that `not a` is a negation, so that is `¬a`, and no name looks like it.
    fn in_cell(&self, variable: usize) -> String {
        let literal = self.literal(variable);
        let name = self.name_of_number(literal.unsigned_abs() as usize);
        if literal > 0 {
            return if name.starts_with(NEGATION) {
                quoted(name)
            } else {
                self.show_list([variable])
            };
        }
        let is_taken = self.all.numbers.contains_key(&format!("{NEGATION}{name}"));
        format!("{NEGATION}{}", if is_taken { quoted(name).into() } else { quote(name) })
    }

    fn show_conclusion(&self, rule: &Rule) -> String {
        match rule.conclusion() {
            None => "false".into(),
            Some([]) => "true".into(),
            Some(conclusion) => self.show_list(conclusion.iter().copied()),
        }
    }

    /// The input's variables with these numbers. Using one that it does not have panics.
    #[must_use]
    pub fn choose(&self, numbers: impl IntoIterator<Item = usize>) -> Self {
        let numbers = numbers.into_iter().sorted_unstable().dedup().collect();
        Self { all: Arc::clone(&self.all), numbers, ..*self }
    }

    fn number_of(&self, name: &str) -> Result<usize> {
        // Among items 3 and 7, "2" is an item that does not occur, not the second one.
        let is_free = |number: &usize| {
            let own = number.checked_sub(1).and_then(|place| self.all.unique.get(place));
            own.is_some_and(|own| own.parse::<usize>().map_or(true, |numeral| numeral == *number))
        };
        let by_number = || name.parse().ok().filter(is_free);
        self.all.numbers.get(name).copied().or_else(by_number).ok_or_else(|| self.unknown(name))
    }

    /// If so, a numeral in a file of rules is a name, and no variable's number.
    pub(crate) fn has_numerals_for_names(&self) -> bool {
        let mut names = self.all.unique.iter().zip(&self.all.given);
        names.any(|(name, &given)| given && name.parse::<usize>().is_ok())
    }

    pub(crate) fn outside(name: &str) -> Error {
        let name = excerpt(name);
        Error::new(format!("{name} is outside the vocabulary; see --project and --exclude"))
    }

    pub(crate) fn unknown(&self, name: &str) -> Error {
        Error::new(format!("no variable is called {}{}", excerpt(name), self.suggestion(name)))
    }

    /// The end of a message about an unknown name.
    pub(crate) fn suggestion(&self, name: &str) -> String {
        let wanted: String = name.to_lowercase().chars().take(100).collect();
        let likeness = |candidate: &String| {
            let candidate = candidate.to_lowercase();
            let bonus = if wanted.len() > 2 && candidate.contains(&wanted) { 0.5 } else { 0.0 };
            strsim::normalized_levenshtein(&wanted, &candidate) + bonus
        };
        let best = self
            .all
            .unique
            .iter()
            .rev()
            .map(|c| (likeness(c), c))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let best = best.filter(|&(score, _)| score >= 0.5);
        best.map(|(_, c)| format!("; did you mean `{}`?", printable(c))).unwrap_or_default()
    }
}
