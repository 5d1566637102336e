//! Finds the function that a student meant for each name in the rubric.

use strsim::jaro_winkler;

use crate::engine::feedback::{Mistake, NAME, PLACE};
use crate::rubric::PartRubric;
use crate::runtime::{Function, Outline, Scope};
use crate::text::names::{folded, is_close, typos};

const MOST_GUESSES: usize = 8;
const MOST_CLASSES: usize = 3;

/// The function with this name, or with this name respelled. `others` are the rubric's other names.
pub fn by_name(outline: &Outline, entry: &str, part: &PartRubric, others: &[String]) -> Option<Function> {
    let (wanted, count) = (&*part.function, part.argument_count());
    let lost =
        outline.faults.iter().any(|fault| fault.at.file == entry && fault.loses.iter().any(|name| name == wanted));
    let respelled = |function: &Function| {
        let distance = typos(&function.name, wanted);
        let nearest = others.iter().all(|other| other == wanted || typos(&function.name, other) > distance);
        !lost && function.scope != Scope::Alias && is_close(&function.name, wanted) && nearest
    };
    // Reversed, because of two definitions with one name Python keeps the later.
    let candidates = outline.functions.iter().rev().filter(|function| function.name == wanted || respelled(function));
    let found = candidates.min_by_key(|function| {
        (
            function.name != wanted,
            typos(&function.name, wanted),
            // A helper may share its name, in a language that tells functions apart by their parameters.
            function.signature.is_some() && part.driver.is_none() && !function.accepts(count),
            function.scope > Scope::Alias && function.owner != part.class,
            function.signature.is_none() && function.at.file != entry,
            function.scope,
        )
    })?;
    let original = outline.functions.iter().rfind(|function| {
        found.scope == Scope::Alias && function.scope == Scope::Module && function.name == found.defined_as
    });
    Some(original.map_or(found.clone(), |original| Function {
        parameters: original.parameters.clone(),
        fewest: original.fewest,
        most: original.most,
        ..found.clone()
    }))
}

/// Functions worth trying for a name that nothing resembles, likeliest first.
pub fn guesses(outline: &Outline, part: &PartRubric, taken: &[String]) -> Vec<Function> {
    let wanted = &part.function;
    let free = |function: &&Function| {
        let is_in_class = function.owner.is_some() && function.owner == part.class && function.name != "__init__";
        let needs_no_arguments = |class| {
            let is_constructor = |other: &&Function| other.name == "__init__" && other.owner.as_ref() == Some(class);
            outline.functions.iter().find(is_constructor).is_none_or(|constructor| constructor.parameters.is_empty())
        };
        let is_plain_method = part.driver.is_none()
            && !function.name.starts_with('_')
            && function.owner.as_ref().is_some_and(needs_no_arguments);
        (function.scope == Scope::Module || is_in_class || is_plain_method)
            && function.most != Some(0)
            && !taken.contains(&function.defined_as)
    };
    let mut functions: Vec<Function> = outline.functions.iter().filter(free).cloned().collect();
    let likeness = |function: &Function| jaro_winkler(&folded(&function.name), &folded(wanted));
    functions.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)).then_with(|| a.name.cmp(&b.name)));
    functions.sort_by_key(|function| function.scope != Scope::Module && function.owner != part.class);
    functions.truncate(MOST_GUESSES);
    let constructors =
        outline.functions.iter().filter(|function| function.name == "__init__" && !function.parameters.is_empty());
    let class = |constructor: &Function| {
        let name = constructor.owner.clone()?;
        let method = outline
            .functions
            .iter()
            .find(|function| function.owner == constructor.owner && !function.name.starts_with('_'))?;
        let (defined_as, count) = (method.defined_as.clone(), constructor.parameters.len());
        let (scope, fewest, most) = (Scope::Class, 1, Some(count));
        let class = Function { name, defined_as, scope, owner: None, fewest, most, ..constructor.clone() };
        (!taken.contains(&class.defined_as)).then_some(class)
    };
    functions.extend(constructors.filter_map(class).take(MOST_CLASSES));
    functions
}

/// How the function that was found falls short of the one asked for.
pub fn slips(function: &Function, part: &PartRubric) -> Vec<Mistake> {
    let (name, wanted) = (&function.name, &*part.function);
    if function.scope == Scope::Class {
        let message =
            format!("There is no {wanted}. The class {name} was built on the maze, and its methods were marked.");
        return vec![
            PLACE
                .says(message)
                .versus(format!("a function {wanted}"), format!("a class {name}"))
                .at(Some(&function.at)),
        ];
    }
    let renamed = (name != wanted)
        .then(|| NAME.says(format!("There is no {wanted}, so {name} was marked in its place.")).versus(wanted, name));
    let misplaced = match (&function.owner, function.scope) {
        (Some(class), _) if let Some(wanted) = &part.class => (class != wanted).then(|| {
            NAME.says(format!("There is no class {wanted}, so {class} was used in its place.")).versus(wanted, class)
        }),
        (Some(_), _) if function.language().grammar().has_only_methods => None,
        (Some(class), _) => {
            let message = format!("{name} is a method of {class}, and the handout asks for a plain function.");
            Some(PLACE.says(message).versus("a function at the top level", format!("a method of {class}")))
        }
        (None, Scope::Nested) => Some(
            PLACE
                .says(format!("{name} is defined inside another function."))
                .versus("a function at the top level", "a function inside another"),
        ),
        _ => None,
    };
    [renamed, misplaced].into_iter().flatten().map(|mistake| mistake.at(Some(&function.at))).collect()
}
