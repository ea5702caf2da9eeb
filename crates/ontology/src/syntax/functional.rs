//! Reading OWL's functional syntax into trees.

use std::iter::Peekable;
use std::sync::Arc;

use hornpac_formats::namespace::{BASE, PREFIXES};
use hornpac_formats::{Error, Literal, Result, Source, excerpt, valid_iri};
use rustc_hash::FxHashMap;

use super::tokens::{bracketed, tokens, unquoted};
use super::tree::Node;
use super::{Content, DEEPEST, OwlFile, is_keyword, too_deep};

/// Those of OWL 2, and of the rules that the OWL API writes.
const KEYWORDS: &str = "\
    SubClassOf Declaration Class AnnotationAssertion Annotation ObjectSomeValuesFrom \
    ObjectIntersectionOf ClassAssertion ObjectPropertyAssertion DataPropertyAssertion \
    NamedIndividual ObjectProperty DataProperty AnnotationProperty Datatype EquivalentClasses \
    DisjointClasses DisjointUnion ObjectUnionOf ObjectComplementOf ObjectOneOf ObjectAllValuesFrom \
    ObjectHasValue ObjectHasSelf ObjectMinCardinality ObjectMaxCardinality ObjectExactCardinality \
    DataSomeValuesFrom DataAllValuesFrom DataHasValue DataMinCardinality DataMaxCardinality \
    DataExactCardinality DataIntersectionOf DataUnionOf DataComplementOf DataOneOf \
    DatatypeRestriction DatatypeDefinition ObjectInverseOf ObjectPropertyChain SubObjectPropertyOf \
    EquivalentObjectProperties DisjointObjectProperties InverseObjectProperties \
    ObjectPropertyDomain ObjectPropertyRange FunctionalObjectProperty \
    InverseFunctionalObjectProperty ReflexiveObjectProperty IrreflexiveObjectProperty \
    SymmetricObjectProperty AsymmetricObjectProperty TransitiveObjectProperty SubDataPropertyOf \
    EquivalentDataProperties DisjointDataProperties DataPropertyDomain DataPropertyRange \
    FunctionalDataProperty HasKey SameIndividual DifferentIndividuals \
    NegativeObjectPropertyAssertion NegativeDataPropertyAssertion SubAnnotationPropertyOf \
    AnnotationPropertyDomain AnnotationPropertyRange DLSafeRule Body Head Variable ClassAtom \
    ObjectPropertyAtom DataPropertyAtom DataRangeAtom BuiltInAtom SameIndividualAtom \
    DifferentIndividualsAtom";

struct Parser<'a> {
    source: &'a Source,
    tokens: Peekable<std::vec::IntoIter<(usize, &'a str)>>,
    prefixes: FxHashMap<&'a str, &'a str>,
    /// That of the last token.
    line: usize,
}

pub(super) fn read(source: &Source) -> Result<OwlFile> {
    let tokens = tokens(source.text()).into_iter().peekable();
    let mut parser = Parser { source, tokens, prefixes: PREFIXES.into_iter().collect(), line: 1 };
    parser.file().map_err(|error| error.or_on_line(parser.line))
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Result<OwlFile> {
        let (mut iris, mut imports, mut axioms) = (Vec::new(), Vec::new(), Vec::new());
        let mut opened = None;
        while let Some(word) = self.next() {
            match word {
                "Prefix" => self.prefix()?,
                "Import" => {
                    self.expect("(")?;
                    let iri = self.next().unwrap_or_default();
                    imports.push(self.iri(iri)?.to_string());
                    self.expect(")")?;
                }
                "Ontology" if opened.is_none() => {
                    opened = Some(self.line);
                    self.expect("(")?;
                    while let Some(iri) = self.next_if(|word| word.contains([':', '<'])) {
                        iris.push(self.iri(iri)?.to_string());
                    }
                }
                ")" if opened.is_some() => opened = None,
                _ => axioms.push((self.line, self.node(word, 0)?)),
            }
        }
        if let Some(line) = opened {
            return Err(Error::new("`Ontology` is not closed").on_line(line));
        }
        Ok(OwlFile {
            name: self.source.name().into(),
            content: Content::Axioms(axioms),
            prefixes: self.prefixes.iter().map(|(&name, &iri)| (name.into(), iri.into())).collect(),
            iris,
            imports,
        })
    }

    fn prefix(&mut self) -> Result<()> {
        self.expect("(")?;
        let name = self.next().unwrap_or_default();
        self.expect("=")?;
        let namespace = self.next().and_then(bracketed);
        let namespace = namespace.ok_or_else(|| Error::new("expected an IRI in angle brackets"))?;
        self.source.check_intact(self.line, namespace)?;
        self.prefixes.insert(name.trim_end_matches(':'), namespace);
        self.expect(")")
    }

    /// The node that starts with `word`.
    fn node(&mut self, word: &'a str, depth: usize) -> Result<Node> {
        if word.starts_with('"') {
            return self.literal(word);
        }
        if word.bytes().all(|sign| sign.is_ascii_digit()) {
            return Ok(Node::Literal(Literal::new(word, String::new()).into()));
        }
        // The lists in `HasKey` have no keyword.
        if word == "(" {
            return self.operands("List", depth);
        }
        if word.contains([':', '<']) || self.next_if(|next| next == "(").is_none() {
            return self.iri(word).map(Node::Name);
        }
        let keyword = KEYWORDS.split(' ').find(|&keyword| keyword == word);
        self.operands(keyword.ok_or_else(|| unknown(word))?, depth)
    }

    fn operands(&mut self, keyword: &'static str, depth: usize) -> Result<Node> {
        if depth > DEEPEST {
            return Err(too_deep());
        }
        let (line, mut operands) = (self.line, Vec::new());
        loop {
            let unclosed = || Error::new(format!("`{keyword}` is not closed")).on_line(line);
            match self.next().ok_or_else(unclosed)? {
                ")" => return Ok(Node::call(keyword, operands)),
                word => {
                    if !matches!(operands.first(), Some(Node::Name(iri)) if is_keyword(iri, "comment"))
                    {
                        self.source.check_intact(self.line, word)?;
                    }
                    match self.node(word, depth + 1)? {
                        Node::Call("Annotation", _) => {}
                        operand => operands.push(operand),
                    }
                }
            }
        }
    }

    fn literal(&mut self, word: &str) -> Result<Node> {
        let text = unquoted(word, '"').ok_or_else(|| Error::new("a quote is not closed"))?;
        let tag = match self.next_if(|next| next.starts_with(['@', '^'])) {
            Some("^^") => {
                let datatype = self.next().unwrap_or_default();
                self.iri(datatype)?.to_string()
            }
            Some(tag) if tag.starts_with('^') => self.iri(tag.trim_start_matches('^'))?.to_string(),
            language => language.unwrap_or_default().into(),
        };
        Ok(Node::Literal(Literal::new(text, tag).into()))
    }

    fn iri(&self, word: &str) -> Result<Arc<str>> {
        let whole = match (bracketed(word), word.split_once(':')) {
            (Some(iri), Some(_)) => iri.into(),
            (Some(relative), None) => format!("{BASE}{relative}"),
            (None, Some(("_", _))) => return Ok(word.into()),
            (None, Some((prefix, local))) => {
                let undeclared =
                    || Error::new(format!("the prefix of {} is not declared", excerpt(word)));
                format!("{}{local}", self.prefixes.get(prefix).ok_or_else(undeclared)?)
            }
            (None, None) => {
                let found = excerpt(word);
                return Err(Error::new(format!(
                    "expected a name such as `:A` or `<IRI>`, not {found}"
                )));
            }
        };
        Ok(valid_iri(&whole).into())
    }

    fn next(&mut self) -> Option<&'a str> {
        self.next_if(|_| true)
    }

    fn next_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let (line, word) = self.tokens.next_if(|(_, word)| is_wanted(word))?;
        self.line = line;
        Some(word)
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        let found = self.next().filter(|&word| word == sign);
        found.map(drop).ok_or_else(|| Error::new(format!("expected `{sign}`")))
    }
}

fn unknown(word: &str) -> Error {
    let likeness = |keyword: &&str| {
        strsim::normalized_levenshtein(&keyword.to_lowercase(), &word.to_lowercase())
    };
    let nearest = KEYWORDS.split(' ').max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest
        .filter(|keyword| likeness(keyword) > 0.7)
        .map(|keyword| format!("; did you mean `{keyword}`?"));
    Error::new(format!("{} is no keyword of OWL{}", excerpt(word), hint.unwrap_or_default()))
}
