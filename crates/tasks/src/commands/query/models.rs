//! The few questions that every answer rests on, put to whatever a domain offers.
//!
//! A literal is one of the input's numbers with a sign, as in DIMACS.

use hornpac_core::{Answer, Cancel, Oracle, Rule, VarSet};
use hornpac_formats::Vocabulary;
use hornpac_sat::solver::{Lit, Number, Projection, Solver};
use itertools::Itertools;

use crate::domain::{Objects, Partial, Statements, Verdict};
use crate::input::Input;
use crate::runtime::{Result, invalid};

/// Answers questions about literals. Sets are over the variables, without their negations.
pub(super) trait Models {
    /// A model with `premise` that lacks some of `conclusion`, where `None` is false.
    fn refute(&mut self, premise: &[i32], conclusion: Option<&[i32]>) -> Result<Option<VarSet>>;

    /// What all models of `choices` agree on, or `None` if there is no model.
    fn forced(&mut self, choices: &[i32]) -> Result<Option<Forced>>;

    /// A model of `choices` of which no part is one too, or `None` if they have no model.
    fn product(&mut self, choices: &[i32]) -> Result<Option<VarSet>>;

    fn set_cancel(&mut self, _cancel: &Cancel) {}

    /// A model with `premise` that has none of `heads`.
    fn refute_clause(&mut self, premise: &[i32], heads: &[i32]) -> Result<Option<VarSet>> {
        self.refute(&violation(premise, heads), None)
    }

    /// Whether there is such a model.
    fn can_fail(&mut self, premise: &[i32], heads: &[i32]) -> Result<bool> {
        Ok(self.refute_clause(premise, heads)?.is_some())
    }

    /// The number of rows that have all of `literals`, if the models are listed.
    fn support(&self, _literals: &[i32]) -> Option<usize> {
        None
    }
}

/// The variables that are true in all of some models, and those that are true in none.
#[derive(Clone)]
pub(super) struct Forced {
    pub(super) on: VarSet,
    pub(super) off: VarSet,
}

pub(super) fn for_input(input: &Input, cancel: &Cancel) -> Result<Box<dyn Models>> {
    let (variables, cancel) = (input.vocabulary().without_negations(), cancel.clone());
    Ok(if input.domain.statements().is_some() {
        Box::new(Clauses { input: input.clone(), variables, cancel, solver: None })
    } else if let Some(objects) = input.domain.objects() {
        Box::new(Rows { objects: objects.clone(), variables })
    } else {
        let mut oracle = input.domain.oracle()?;
        oracle.set_cancel(&cancel);
        Box::new(Implications { oracle, input: input.clone(), variables })
    })
}

fn violation(premise: &[i32], heads: &[i32]) -> Vec<i32> {
    premise.iter().copied().chain(heads.iter().map(|head| -head)).collect()
}

/// A rule over literals, for the rows of a table. A missing cell shows neither literal.
pub(super) struct RowTest {
    premise: Vec<(usize, bool)>,
    heads: Vec<(usize, bool)>,
    needs_all: bool,
}

impl RowTest {
    /// With `needs_all` the conclusion is all of `heads`, and else any of them.
    pub(super) fn new(
        variables: &Vocabulary,
        premise: &[i32],
        heads: &[i32],
        needs_all: bool,
    ) -> Self {
        let placed = |literals: &[i32]| {
            literals.iter().map(|&literal| (position(variables, literal), literal > 0)).collect()
        };
        Self { premise: placed(premise), heads: placed(heads), needs_all }
    }

    fn applies(&self, row: &Partial<'_>) -> bool {
        self.premise.iter().all(|&(variable, value)| row.has(variable) == Some(value))
    }

    pub(super) fn judge(&self, row: &Partial<'_>) -> Verdict {
        let heads =
            self.heads.iter().map(|&(variable, value)| row.has(variable).map(|own| own == value));
        if !self.applies(row) {
            Verdict::Keeps
        } else if self.needs_all {
            Verdict::of_all(heads)
        } else {
            Verdict::of_any(heads)
        }
    }
}

/// The position of a literal's variable.
pub(super) fn position(variables: &Vocabulary, literal: i32) -> usize {
    variables.numbers().partition_point(|&number| number < literal.unsigned_abs() as usize)
}

/// A formula. Its solver is built when it is first needed.
struct Clauses {
    input: Input,
    variables: Vocabulary,
    cancel: Cancel,
    solver: Option<(Solver, Projection)>,
}

fn statements(input: &Input) -> &Statements {
    input.domain.statements().expect("the domain has offered them before")
}

impl Clauses {
    /// The solver, its variables, and `literals` in its terms.
    fn load(&mut self, literals: &[i32]) -> (&mut Solver, &Projection, Vec<Lit>) {
        let (solver, projection) = self.solver.get_or_insert_with(|| {
            let mut solver = Solver::new();
            solver.set_cancel(&self.cancel);
            let numbers = self.variables.numbers().iter();
            let mut projection =
                Projection::new(numbers.map(|&number| (Number(number), solver.new_variable())));
            for clause in statements(&self.input).cnf.clauses() {
                let clause = projection.import(&mut solver, clause);
                solver.add_clause(clause);
            }
            (solver, projection)
        });
        let literals = projection.import(solver, literals);
        (solver, projection, literals)
    }
}

impl Models for Clauses {
    fn refute(&mut self, premise: &[i32], conclusion: Option<&[i32]>) -> Result<Option<VarSet>> {
        let violations = match conclusion {
            Some(heads) => heads.iter().map(|head| [premise, &[-head]].concat()).collect(),
            None => vec![premise.to_vec()],
        };
        for violation in violations {
            let (solver, projection, literals) = self.load(&violation);
            if solver.solve_sparsely(&literals)? {
                let model = projection.literals().iter().copied().filter(|&lit| solver.holds(lit));
                return Ok(Some(projection.set_of(model)));
            }
        }
        Ok(None)
    }

    fn forced(&mut self, choices: &[i32]) -> Result<Option<Forced>> {
        let (solver, projection, choices) = self.load(choices);
        let candidates = projection.literals().iter().flat_map(|&lit| [lit, !lit]);
        Ok(solver.implied(&choices, candidates)?.map(|implied| Forced {
            on: projection.set_of(implied.iter().copied()),
            off: projection.set_of(implied.iter().map(|&lit| !lit)),
        }))
    }

    fn product(&mut self, choices: &[i32]) -> Result<Option<VarSet>> {
        let (solver, projection, choices) = self.load(choices);
        Ok(solver.minimal_model(&choices, projection.literals())?.map(|on| projection.set_of(on)))
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
        if let Some((solver, _)) = &mut self.solver {
            solver.set_cancel(cancel);
        }
    }

    fn can_fail(&mut self, premise: &[i32], heads: &[i32]) -> Result<bool> {
        let (solver, _, literals) = self.load(&violation(premise, heads));
        Ok(solver.solve(&literals)?)
    }
}

/// Listed models. Each question is one pass over them.
struct Rows {
    objects: Objects,
    variables: Vocabulary,
}

impl Rows {
    fn with(&self, literals: &[i32]) -> impl Iterator<Item = Partial<'_>> {
        let test = RowTest::new(&self.variables, literals, &[], true);
        self.objects.partial_rows().filter(move |row| test.applies(row))
    }

    /// The first row that does not show the rule.
    fn against(&self, test: &RowTest) -> Option<VarSet> {
        let row = self.objects.partial_rows().find(|row| test.judge(row) != Verdict::Keeps);
        row.map(|row| row.present.clone())
    }
}

impl Models for Rows {
    fn refute(&mut self, premise: &[i32], conclusion: Option<&[i32]>) -> Result<Option<VarSet>> {
        let heads = conclusion.unwrap_or_default();
        Ok(self.against(&RowTest::new(&self.variables, premise, heads, conclusion.is_some())))
    }

    fn refute_clause(&mut self, premise: &[i32], heads: &[i32]) -> Result<Option<VarSet>> {
        Ok(self.against(&RowTest::new(&self.variables, premise, heads, false)))
    }

    fn forced(&mut self, choices: &[i32]) -> Result<Option<Forced>> {
        let mut rows = self.with(choices).peekable();
        let Some(first) = rows.peek() else { return Ok(None) };
        let (mut on, mut possible) = (first.present.clone(), first.present.clone());
        for row in rows {
            on.intersect_with(row.present);
            possible.union_with(row.present);
            if let Some(unknown) = row.unknown {
                possible.union_with(unknown);
            }
        }
        Ok(Some(Forced { on, off: possible.complement() }))
    }

    fn product(&mut self, choices: &[i32]) -> Result<Option<VarSet>> {
        Ok(self.with(choices).map(|row| row.present).min_by_key(|row| row.len()).cloned())
    }

    fn support(&self, literals: &[i32]) -> Option<usize> {
        Some(self.with(literals).count())
    }
}

/// An oracle and nothing else, which knows about Horn clauses only.
struct Implications {
    oracle: Box<dyn Oracle>,
    input: Input,
    variables: Vocabulary,
}

impl Implications {
    fn positions(&self, literals: &[i32], are_positive: bool) -> Vec<usize> {
        let wanted = literals.iter().filter(|&&literal| (literal > 0) == are_positive);
        wanted.map(|&literal| position(&self.variables, literal)).unique().collect()
    }

    /// The rule that no model has all of `literals`.
    fn denial(&self, literals: &[i32]) -> Result<Rule> {
        match self.positions(literals, false).into_iter().at_most_one() {
            Ok(head) => Ok(Rule::clause(self.positions(literals, true), head)),
            Err(_) => Err(self.cannot("this one leaves a choice between two variables")),
        }
    }

    fn cannot(&self, reason: &str) -> crate::runtime::Error {
        let name = self.input.name();
        invalid!("{name} only answers questions about Horn rules, and {reason}")
    }

    /// An oracle's set without any negations.
    fn cut(&self, set: &VarSet) -> VarSet {
        let variables = self.variables.len();
        VarSet::of(variables, set.iter().take_while(|&position| position < variables))
    }
}

impl Models for Implications {
    fn refute(&mut self, premise: &[i32], conclusion: Option<&[i32]>) -> Result<Option<VarSet>> {
        let rules = match conclusion {
            None => vec![self.denial(premise)?],
            Some(heads) if premise.iter().chain(heads).all(|&literal| literal > 0) => {
                vec![Rule::new(self.positions(premise, true), self.positions(heads, true))]
            }
            Some(heads) => {
                heads.iter().map(|head| self.denial(&[premise, &[-head]].concat())).try_collect()?
            }
        };
        for rule in rules {
            if let Answer::Refuted(model) = self.oracle.implies(&rule)? {
                return Ok(Some(self.cut(&model)));
            }
        }
        Ok(None)
    }

    fn forced(&mut self, choices: &[i32]) -> Result<Option<Forced>> {
        if choices.iter().any(|&literal| literal < 0) {
            return Err(self.cannot("these do not tell what follows from a negation"));
        }
        let set = VarSet::of(self.oracle.variables(), self.positions(choices, true));
        let Some(closure) = self.oracle.closure(&set)? else { return Ok(None) };
        let off = self.oracle.conflicts(&set, &closure.complement())?;
        Ok(Some(Forced { on: self.cut(&closure), off: self.cut(&off) }))
    }

    fn product(&mut self, _: &[i32]) -> Result<Option<VarSet>> {
        Err(self.cannot("these do not tell which product is a smallest one"))
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.oracle.set_cancel(cancel);
    }
}
