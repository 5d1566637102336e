//! Marks a function that is right in Python 2 for what it does there, at a cost.

use super::bind::{Adaptation, Cost};
use super::feedback::{DIVISION, Mistake, PYTHON_2, of_ending};
use crate::runtime::{Dialect, Termination};

/// What to try, if `ending` is a crash that Python 2 would not have had.
pub fn adaptations(who: &str, ending: &Termination) -> Vec<Adaptation> {
    let is_float = matches!(ending, Termination::Raised { error, message, .. } if error == "TypeError" && message.contains("float"));
    let names = of_ending(who, ending).filter(|mistake| *mistake.kind == PYTHON_2);
    let names = names.map(|mistake| mistake.versus("a name that Python 3 has", "one that only Python 2 has"));
    let cause =
        if is_float { format!("{who} {ending}.") } else { format!("{who} also divides whole numbers with `/`.") };
    let division = DIVISION.says(format!(
        "{cause} In Python 3 `/` always gives a float. It works when `/` gives a whole number, as in Python 2, and was marked that way."
    ));
    let division = division.versus("a whole number", "a float");
    let ported = |dialect, mistakes: Vec<Mistake>| Adaptation {
        dialect: Some(dialect),
        cost: Cost::Ported(mistakes),
        subtle: true,
        ..Adaptation::default()
    };
    match names {
        Some(names) => {
            vec![ported(Dialect::Names, vec![names.clone()]), ported(Dialect::Division, vec![names, division])]
        }
        None => is_float.then(|| ported(Dialect::Division, vec![division])).into_iter().collect(),
    }
}
