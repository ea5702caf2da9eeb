//! The two questions that every answer rests on, put to whatever a domain offers.
//!
//! A literal is one of the input's numbers with a sign, as in DIMACS.

use hornpac_core::{Answer, Cancel, Oracle, Rule, VarSet};
use hornpac_formats::Vocabulary;
use hornpac_sat::solver::{Lit, Number, Projection, Solver};
use hornpac_table::Table;
use itertools::Itertools;

use crate::domain::Statements;
use crate::error::{Result, invalid};
use crate::input::Input;

/// Answers questions about literals. Sets are over the variables, without their negations.
pub(super) trait Reasoner {
    /// A model with `premise` that lacks some of `conclusion`, where `None` is false.
    fn refute(&mut self, premise: &[i32], conclusion: Option<&[i32]>) -> Result<Option<VarSet>>;

    /// What all models of `choices` agree on, or `None` if there is no model.
    fn forced(&mut self, choices: &[i32]) -> Result<Option<Forced>>;

    /// Whether some model has all of `literals`.
    fn is_possible(&mut self, literals: &[i32]) -> Result<bool> {
        Ok(self.refute(literals, None)?.is_some())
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

pub(super) fn for_input(input: &Input, cancel: &Cancel) -> Result<Box<dyn Reasoner>> {
    let (variables, cancel) = (input.vocabulary().without_negations(), cancel.clone());
    Ok(if input.domain.statements().is_some() {
        Box::new(Clauses { input: input.clone(), variables, cancel, solver: None })
    } else if let Some(objects) = input.domain.objects() {
        Box::new(Rows { table: objects.table.clone(), variables })
    } else {
        let mut oracle = input.domain.oracle()?;
        oracle.set_cancel(&cancel);
        Box::new(Implications { oracle, input: input.clone(), variables })
    })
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

impl Reasoner for Clauses {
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

    fn is_possible(&mut self, literals: &[i32]) -> Result<bool> {
        let (solver, _, literals) = self.load(literals);
        Ok(solver.solve(&literals)?)
    }
}

/// Listed models. Each question is one pass over them.
struct Rows {
    table: Table,
    variables: Vocabulary,
}

impl Rows {
    fn test(&self, literals: &[i32]) -> impl Fn(&&VarSet) -> bool + use<> {
        let wanted = literals.iter().map(|&lit| (position(&self.variables, lit), lit > 0));
        let wanted = wanted.collect_vec();
        move |row| wanted.iter().all(|&(variable, value)| row.contains(variable) == value)
    }

    fn with(&self, literals: &[i32]) -> impl Iterator<Item = &VarSet> {
        self.table.rows().iter().filter(self.test(literals))
    }
}

impl Reasoner for Rows {
    fn refute(&mut self, premise: &[i32], conclusion: Option<&[i32]>) -> Result<Option<VarSet>> {
        let concludes = conclusion.map(|literals| self.test(literals));
        let row = self.with(premise).find(|row| !concludes.as_ref().is_some_and(|test| test(row)));
        Ok(row.cloned())
    }

    fn forced(&mut self, choices: &[i32]) -> Result<Option<Forced>> {
        let mut rows = self.with(choices);
        let Some(first) = rows.next() else { return Ok(None) };
        let (mut on, mut seen) = (first.clone(), first.clone());
        for row in rows {
            on.intersect_with(row);
            seen.union_with(row);
        }
        Ok(Some(Forced { on, off: seen.complement() }))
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

    fn cannot(&self, reason: &str) -> crate::Error {
        let name = self.input.name();
        invalid!("{name} only answers questions about Horn rules, and {reason}")
    }

    /// An oracle's set without any negations.
    fn cut(&self, set: &VarSet) -> VarSet {
        let variables = self.variables.len();
        VarSet::of(variables, set.iter().take_while(|&position| position < variables))
    }
}

impl Reasoner for Implications {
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
}
