//! A solver in which each statement can be switched off.
//!
//! The switches are the leaves of a binary tree, and a node that is on holds all below it on. So a
//! long run of statements takes only a few assumptions. Neighbouring statements share most of
//! those, and the solver keeps what it has propagated for them.

use hornpac_core::{Cancel, Result};
use hornpac_sat::solver::{Lit, Projection, Solver};
use itertools::Itertools;

use crate::rotation::{Role, Rotation};
use crate::{Claim, Grouped, Statement};

const ROOT: usize = 1;

/// Tells which statements of a formula are needed for a claim. Each method must be given the formula
/// that it was made from.
#[derive(Debug)]
pub struct Switches {
    solver: Solver,
    projection: Projection,
    /// The statements, ascending.
    statements: Vec<usize>,
    /// True if a node is on. Node i has the children 2i and 2i + 1, and the second half are leaves.
    nodes: Vec<Lit>,
}

/// A search for redundant statements, from the last to the first.
struct Pruning<'a> {
    formula: Grouped<'a>,
    /// The nodes that hold on all other statements that are still there.
    others: Vec<Lit>,
    removed: Vec<usize>,
}

impl Switches {
    /// Switches for all statements.
    pub fn new(formula: Grouped<'_>, cancel: &Cancel) -> Self {
        Self::of(formula, (0..formula.count()).collect(), &[], cancel)
    }

    /// Sets the signal that ends its calls.
    pub fn set_cancel(&mut self, cancel: &Cancel) {
        self.solver.set_cancel(cancel);
    }

    /// The signal that it listens to.
    pub fn cancel(&self) -> &Cancel {
        self.solver.cancel()
    }

    /// Switches for some `statements`, beside `fixed` ones that always hold.
    fn of(formula: Grouped<'_>, statements: Vec<usize>, fixed: &[usize], cancel: &Cancel) -> Self {
        let (mut solver, mut projection) = (Solver::new(), Projection::default());
        solver.set_cancel(cancel);
        let leaves = statements.len().next_power_of_two();
        // The solver starts from a model with few true variables, which should have all switches on.
        let nodes = (0..2 * leaves).map(|_| !solver.new_variable().positive()).collect_vec();
        for child in 2..nodes.len() {
            solver.add_clause([!nodes[child / 2], nodes[child]]);
        }
        for (&index, &switch) in statements.iter().zip(&nodes[leaves..]) {
            let statement = formula.statement(index);
            for clause in statement.clauses() {
                let mut literals = projection.import(&mut solver, formula.cnf.clause(clause));
                if statement.assertions.contains(&clause) {
                    literals.push(!switch);
                }
                solver.add_clause(literals);
            }
        }
        for clause in fixed.iter().flat_map(|&index| formula.statement(index).clauses()) {
            let literals = projection.import(&mut solver, formula.cnf.clause(clause));
            solver.add_clause(literals);
        }
        Self { solver, projection, statements, nodes }
    }

    /// Candidates that can all be removed together, after which no other can, ascending. Of two that
    /// say the same, it is the later.
    pub fn redundant(
        &mut self,
        formula: Grouped<'_>,
        is_candidate: &dyn Fn(usize) -> bool,
    ) -> Result<Vec<usize>> {
        // What all the others do not give is needed in any case, and needs no switch from then on.
        let (mut doubtful, mut needed) = (Vec::new(), Vec::new());
        for statement in 0..self.statements.len() {
            if is_candidate(statement)
                && self.follow(&formula.claims(statement), &self.all_but(statement))?
            {
                doubtful.push(statement);
            } else {
                needed.push(statement);
            }
        }
        if doubtful.len() < 2 {
            return Ok(doubtful);
        }
        let mut pruning = Pruning { formula, others: Vec::new(), removed: Vec::new() };
        Self::of(formula, doubtful, &needed, self.solver.cancel()).prune(ROOT, &mut pruning)?;
        pruning.removed.reverse();
        Ok(pruning.removed)
    }

    /// The siblings along the path to a statement, which hold all others on.
    fn all_but(&self, place: usize) -> Vec<Lit> {
        let leaf = self.nodes.len() / 2 + place;
        (0..leaf.ilog2()).rev().map(|height| self.nodes[(leaf >> height) ^ 1]).collect()
    }

    /// Removes what is redundant below `node`, and returns nodes that hold the rest on.
    fn prune(&mut self, node: usize, pruning: &mut Pruning<'_>) -> Result<Vec<Lit>> {
        let (removed_before, outside) = (pruning.removed.len(), pruning.others.len());
        let mut kept = Vec::new();
        if let Some(place) = node.checked_sub(self.nodes.len() / 2) {
            if let Some(&statement) = self.statements.get(place)
                && self.follow(&pruning.formula.claims(statement), &pruning.others)?
            {
                pruning.removed.push(statement);
            }
        } else {
            let (earlier, later) = (2 * node, 2 * node + 1);
            pruning.others.push(self.nodes[earlier]);
            kept = self.prune(later, pruning)?;
            pruning.others.truncate(outside);
            pruning.others.extend(&kept);
            kept.extend(self.prune(earlier, pruning)?);
            pruning.others.truncate(outside);
        }
        Ok(if pruning.removed.len() == removed_before { vec![self.nodes[node]] } else { kept })
    }

    /// Whether all `claims` hold while these `nodes` are on.
    fn follow(&mut self, claims: &[Claim], nodes: &[Lit]) -> Result<bool> {
        for claim in claims {
            let violation = self.projection.import(&mut self.solver, &claim.violation());
            if self.solver.solve(&[nodes, &violation].concat())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Statements that prove all `claims` and of which none can be dropped, ascending. `None` if a
    /// claim does not hold. The `removed` statements, ascending, are not used, and the claims may
    /// be one of theirs.
    pub fn reason(
        &mut self,
        formula: Grouped<'_>,
        claims: &[Claim],
        removed: &[usize],
    ) -> Result<Option<Vec<usize>>> {
        let is_usable = |statement: &usize| removed.binary_search(statement).is_err();
        let usable = (0..self.statements.len()).filter(is_usable).collect_vec();
        let Some(core) = self.core(&usable, claims)? else { return Ok(None) };

        // The few that are left get a solver of their own, with the definitions that the claims need.
        let defining =
            removed.iter().copied().filter(|&statement| formula.defines(statement, claims));
        let statements = core.into_iter().chain(defining).sorted_unstable().collect_vec();
        let role = |statement| if is_usable(statement) { Role::Untried } else { Role::Dropped };
        let mut roles = statements.iter().map(role).collect_vec();
        let mut few = Self::of(formula, statements, &[], self.solver.cancel());
        few.minimize(formula, claims, &mut roles)?;
        let needed = roles.iter().positions(|&role| role == Role::Needed);
        Ok(Some(needed.map(|place| few.statements[place]).collect()))
    }

    /// Drops from last to first each untried statement without which `claims` still hold.
    fn minimize(
        &mut self,
        formula: Grouped<'_>,
        claims: &[Claim],
        roles: &mut [Role],
    ) -> Result<()> {
        let mut import = |clause: &[i32]| self.projection.import(&mut self.solver, clause);
        let violations = claims.iter().map(|claim| import(&claim.violation())).collect_vec();
        let clauses = self.statements.iter().enumerate().flat_map(|(place, &statement)| {
            let Statement { definitions, assertions } = formula.statement(statement);
            definitions
                .map(|clause| (None, clause))
                .chain(assertions.map(move |at| (Some(place), at)))
        });
        let rotation =
            Rotation::new(clauses.map(|(place, at)| (place, import(formula.cnf.clause(at)))));
        while let Some(place) = roles.iter().rposition(|&role| role == Role::Untried) {
            roles[place] = Role::Dropped;
            let others = roles.iter().positions(|&role| role != Role::Dropped).collect_vec();
            if let Some(core) = self.core(&others, claims)? {
                for other in others.into_iter().filter(|other| core.binary_search(other).is_err()) {
                    roles[other] = Role::Dropped;
                }
                continue;
            }
            roles[place] = Role::Needed;
            let holds = |lit| self.solver.holds(lit);
            if let Some(violation) = violations.iter().find(|all| all.iter().copied().all(holds)) {
                rotation.spread(holds, violation, roles);
            }
        }
        Ok(())
    }

    /// Some of the statements at these places that prove all `claims`, ascending.
    fn core(&mut self, places: &[usize], claims: &[Claim]) -> Result<Option<Vec<usize>>> {
        let leaves = &self.nodes[self.nodes.len() / 2..];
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
