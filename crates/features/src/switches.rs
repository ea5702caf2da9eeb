//! A solver in which each statement can be switched off.
//!
//! The switches are the leaves of a binary tree, and a node that is on holds all below it on. So
//! "all but one" takes only the siblings along one path as assumptions. Neighbouring statements
//! share most of that path, and the solver keeps what it has propagated for it.

use hornpac_core::{Cancel, Result};
use hornpac_sat::solver::{Lit, Projection, Solver};
use itertools::Itertools;

use crate::{Claim, Grouped};

/// Tells which statements of a formula are needed for a claim.
#[derive(Debug)]
pub struct Switches<'a> {
    formula: Grouped<'a>,
    solver: Solver,
    projection: Projection,
    /// The statements, ascending.
    statements: Vec<usize>,
    /// True if a node is on. Node i has the children 2i and 2i + 1, and the second half are leaves.
    nodes: Vec<Lit>,
}

impl<'a> Switches<'a> {
    /// Switches for all statements.
    pub fn new(formula: Grouped<'a>, cancel: &Cancel) -> Self {
        Self::of(formula, (0..formula.count()).collect(), cancel)
    }

    fn of(formula: Grouped<'a>, statements: Vec<usize>, cancel: &Cancel) -> Self {
        let (mut solver, mut projection) = (Solver::new(), Projection::default());
        solver.set_cancel(cancel);
        // The solver starts from a model with few true variables, which should have all switches on.
        let nodes =
            (0..2 * statements.len()).map(|_| !solver.new_variable().positive()).collect_vec();
        for child in 2..nodes.len() {
            solver.add_clause([!nodes[child / 2], nodes[child]]);
        }
        for (&index, &switch) in statements.iter().zip(&nodes[statements.len()..]) {
            let statement = formula.statement(index);
            for clause in statement.clauses() {
                let mut literals = projection.import(&mut solver, formula.cnf.clause(clause));
                literals.extend(statement.assertions.contains(&clause).then_some(!switch));
                solver.add_clause(literals);
            }
        }
        Self { formula, solver, projection, statements, nodes }
    }

    /// Whether a statement follows from all the others.
    pub fn is_redundant(&mut self, statement: usize) -> Result<bool> {
        let leaf = self.statements.len() + statement;
        let siblings =
            (0..leaf.ilog2()).rev().map(|height| self.nodes[(leaf >> height) ^ 1]).collect_vec();
        for claim in self.formula.claims(statement) {
            let violation = self.projection.import(&mut self.solver, &claim.violation());
            if self.solver.solve(&[&siblings[..], &violation].concat())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Statements that prove all `claims` and of which none can be dropped, ascending. `None` if a
    /// claim does not hold. With `except`, that statement is not used, and the claims may be its own.
    pub fn reason(
        &mut self,
        claims: &[Claim],
        except: Option<usize>,
    ) -> Result<Option<Vec<usize>>> {
        let usable = (0..self.statements.len()).filter(|&it| Some(it) != except).collect_vec();
        let Some(core) = self.core(&usable, claims)? else { return Ok(None) };
        Self::minimize(self.formula, core, claims, except, self.solver.cancel()).map(Some)
    }

    /// [`reason`](Self::reason) among `statements`, which are known to prove the claims.
    pub fn minimize(
        formula: Grouped<'a>,
        statements: Vec<usize>,
        claims: &[Claim],
        except: Option<usize>,
        cancel: &Cancel,
    ) -> Result<Vec<usize>> {
        // The exception stays off. It is there for its definitions.
        let all = statements.into_iter().chain(except).sorted_unstable().dedup().collect_vec();
        let mut untried = all.iter().positions(|&it| Some(it) != except).collect_vec();
        let (mut few, mut needed) = (Self::of(formula, all, cancel), Vec::new());
        while let Some(place) = untried.pop() {
            match few.core(&[&untried[..], &needed].concat(), claims)? {
                Some(core) => untried.retain(|other| core.binary_search(other).is_ok()),
                None => needed.push(place),
            }
        }
        Ok(needed.into_iter().rev().map(|place| few.statements[place]).collect())
    }

    /// Some of the statements at these places that prove all `claims`, ascending.
    fn core(&mut self, places: &[usize], claims: &[Claim]) -> Result<Option<Vec<usize>>> {
        let leaves = &self.nodes[self.statements.len()..];
        let mut assumptions = places.iter().map(|&place| leaves[place]).collect_vec();
        let (mut used, mut core) = (Vec::new(), Vec::new());
        for claim in claims {
            assumptions.truncate(places.len());
            assumptions.extend(self.projection.import(&mut self.solver, &claim.violation()));
            if self.solver.solve(&assumptions)? {
                return Ok(None);
            }
            self.solver.core(&assumptions, &mut core)?;
            used.extend(core.iter().filter_map(|lit| leaves.binary_search(lit).ok()));
        }
        Ok(Some(used.into_iter().sorted_unstable().dedup().collect()))
    }
}
