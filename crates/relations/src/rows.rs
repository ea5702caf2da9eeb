//! The table of a graph, without listing its tuples.

use hornpac_core::{Cancel, Error, Result, VarSet};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::atoms::Atoms;
use crate::graph::{Edges, Graph};

const MOST_ROWS: usize = 5_000_000;

/// Up to three different individuals, as the types of the edges among them. Only `[i][j]` with
/// `i <= j` is filled in.
type Shape = [[u32; 3]; 3];

/// The distinct sets of atoms that tuples have, in disjoint copies of `graph` and an isolated
/// individual. Their implications are what follows from the valid rules that are connected and have
/// each variable of the head in the body. `atoms` must be over the graph's predicates.
pub fn rows(graph: &Graph, atoms: &Atoms, cancel: &Cancel) -> Result<Vec<VarSet>> {
    let edges = graph.edges(cancel)?;
    let loops =
        (0..edges.neighbours.len() as u32).map(|node| edges.between(node, node)).collect_vec();
    let singles = loops.iter().copied().chain([0]).unique().collect_vec();
    let linked = (0u32..).zip(&edges.neighbours).flat_map(|(a, list)| {
        list.iter().filter(move |&&(b, _)| b != a).map(move |&(b, edge)| (a, edge, b))
    });
    let linked = linked
        .map(|(a, edge, b)| (loops[a as usize], edge, loops[b as usize]))
        .unique()
        .collect_vec();
    let pairs =
        || linked.iter().copied().chain(iproduct!(&singles, &singles).map(|(&a, &b)| (a, 0, b)));

    let unconnected = (linked.len() + singles.len().pow(2))
        .saturating_mul(if atoms.variables() == 3 { singles.len() } else { 1 });
    check_size(unconnected)?;
    let mut table = Table { atoms, edges: &edges, rows: FxHashSet::default(), cancel };
    table.add(1, singles.iter().map(|&a| [[a, 0, 0], [0; 3], [0; 3]]))?;
    table.add(2, pairs().map(|(a, edge, b)| [[a, edge, 0], [0, b, 0], [0; 3]]))?;
    if atoms.variables() == 3 {
        table.add(
            3,
            iproduct!(pairs(), &singles)
                .map(|((a, edge, b), &c)| [[a, edge, 0], [0, b, 0], [0, 0, c]]),
        )?;
        table.add(3, connected_triples(&edges, &loops, cancel)?.into_iter())?;
    }
    Ok(table.rows.into_iter().sorted_by_cached_key(|row| row.iter().collect_vec()).collect())
}

/// Triangles are listed. A path is there if two groups of alike neighbours have more pairs than triangles.
fn connected_triples(edges: &Edges, loops: &[u32], cancel: &Cancel) -> Result<FxHashSet<Shape>> {
    let (mut shapes, mut triangles) = (FxHashSet::default(), FxHashMap::default());
    for (centre, list) in (0u32..).zip(&edges.neighbours) {
        let others = || list.iter().filter(|&&(other, _)| other != centre);
        let shape = |(to_a, a), (to_b, b), across| {
            [[loops[centre as usize], to_a, to_b], [0, a, across], [0, 0, b]]
        };
        triangles.clear();
        for &(a, to_a) in others() {
            cancel.check()?;
            for (b, to_b, across) in
                edges.common(centre, a).filter(|&(b, _, _)| b != centre && b != a)
            {
                let groups = ((to_a, loops[a as usize]), (to_b, loops[b as usize]));
                *triangles.entry(groups).or_insert(0) += 1;
                if centre < a && a < b {
                    shapes.insert(shape(groups.0, groups.1, across));
                }
            }
        }
        let groups = others()
            .map(|&(a, edge)| (edge, loops[a as usize]))
            .sorted_unstable()
            .dedup_with_count()
            .collect_vec();
        for (place, &(size, first)) in groups.iter().enumerate() {
            for &(other_size, second) in &groups[place..] {
                let pairs = size * (other_size - usize::from(first == second));
                if pairs > triangles.get(&(first, second)).copied().unwrap_or(0) {
                    shapes.insert(shape(first, second, 0));
                }
            }
            check_size(shapes.len())?;
        }
    }
    Ok(shapes)
}

struct Table<'a> {
    atoms: &'a Atoms,
    edges: &'a Edges,
    rows: FxHashSet<VarSet>,
    cancel: &'a Cancel,
}

impl Table<'_> {
    /// Adds a row for each assignment onto the `size` individuals of each shape.
    fn add(&mut self, size: usize, shapes: impl Iterator<Item = Shape>) -> Result<()> {
        let maps = self
            .atoms
            .assignments(size)
            .filter(|map| map.iter().unique().count() == size)
            .collect_vec();
        for shape in shapes {
            self.cancel.check()?;
            for map in &maps {
                let mut row = VarSet::empty(self.atoms.len());
                for (u, v) in
                    iproduct!(0..map.len(), 0..map.len()).filter(|&(u, v)| map[u] <= map[v])
                {
                    for &label in &self.edges.types[shape[map[u]][map[v]] as usize] {
                        row.insert(
                            self.atoms
                                .number((label / 2, if label % 2 == 0 { [u, v] } else { [v, u] })),
                        );
                    }
                }
                self.rows.insert(row);
            }
            check_size(self.rows.len())?;
        }
        Ok(())
    }
}

fn check_size(rows: usize) -> Result<()> {
    if rows > MOST_ROWS {
        return Err(Error::Invalid(format!(
            "its tuples are of more than {MOST_ROWS} kinds, which is the limit; choose fewer predicates with --predicates, or try --closed"
        )));
    }
    Ok(())
}
