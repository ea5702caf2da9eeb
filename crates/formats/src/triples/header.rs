//! Which columns of a table hold the subject, the predicate and the object.

use itertools::Itertools;

use crate::{Error, Result, excerpt, split_names};

/// What headers call the three roles. An earlier word wins, and the first two are unmistakable.
const ROLES: [&str; 3] = [
    "subject head s h subj sub from src source node1 entity1 start",
    "predicate relation p r pred rel relationship property metaedge edge relationtype edgetype label type",
    "object tail o t obj to dst target destination node2 entity2 end",
];

/// The columns of the roles, if `cells` name all three.
pub(super) fn roles(cells: &[&str]) -> Option<[usize; 3]> {
    roles_by(cells, usize::MAX)
}

/// Whether `cells` can be nothing but the header of triples.
pub(crate) fn names_roles_plainly(cells: &[&str]) -> bool {
    roles_by(cells, 2).is_some()
}

fn roles_by(cells: &[&str], words: usize) -> Option<[usize; 3]> {
    let plain = |cell: &&str| {
        let word = cell.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "");
        let stem = ["id", "name", "entity"].iter().find_map(|end| word.strip_suffix(end));
        stem.filter(|stem| stem.len() > 2).unwrap_or(&word).to_owned()
    };
    let cells = cells.iter().map(plain).collect_vec();
    let column = |role: &str| {
        role.split(' ').take(words).find_map(|word| cells.iter().position(|cell| cell == word))
    };
    ROLES.into_iter().filter_map(column).collect_array()
}

/// The columns in `list`, and whether any goes by its name in the `first` row.
pub(super) fn chosen(list: &str, first: &[&str]) -> Result<([usize; 3], bool)> {
    let (mut columns, mut is_by_name) = (Vec::new(), false);
    for name in split_names(list)? {
        let by_number = name.parse().ok().filter(|number| (1..=first.len()).contains(number));
        is_by_name |= by_number.is_none();
        let by_name = || first.iter().position(|cell| cell.eq_ignore_ascii_case(&name));
        let column = by_number.map(|number: usize| number - 1).or_else(by_name);
        let unknown = || Error::new(format!("--columns: there is no column {}", excerpt(&name)));
        columns.push(column.ok_or_else(unknown)?);
    }
    let three = columns.iter().copied().collect_array().filter(|_| columns.iter().all_unique());
    let expected =
        "--columns needs three columns: those of the subject, the predicate and the object";
    Ok((three.ok_or_else(|| Error::new(expected))?, is_by_name))
}
