//! Generates the `main` that calls a C function.

use super::signature::{Declared, Level, Parameter};
use crate::runtime::Callee;

/// None if the function has a type that no argument or answer can be put in.
pub fn main(function: &Declared, callee: &Callee) -> Option<String> {
    let names: Vec<&str> =
        function.parameters.iter().map(|parameter| Some(parameter.name?.text())).collect::<Option<_>>()?;
    let variables: String = function.parameters.iter().enumerate().map(variable).collect::<Option<_>>()?;
    let call = format!("{}({})", function.full_name().concat(), names.join(", "));
    let result = function.result_type();
    let has =
        |word: &str| result.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|own| own == word);
    let giving = match result.matches('*').count() {
        0 if has("void") => call,
        0 if has("bool") || has("_Bool") => format!("mg_give_truth({call})"),
        0 => format!("mg_give_number({call})"),
        1 if has("char") => format!("mg_give_text({call}, -1)"),
        _ => return None,
    };
    let giving_back = if callee.gives_back_arguments { "mg_give_back_arrays();" } else { "" };
    Some(format!(
        "signed main(void) {{\n    while (mg_next_call()) {{\n{variables}        {giving};\n        \
         mg_end_call();\n        {giving_back}\n    }}\n}}\n"
    ))
}

/// A variable with the parameter's own name and type, since a later parameter's size may be written in terms of it.
fn variable((place, parameter): (usize, &Parameter)) -> Option<String> {
    let (name, declaration) = (parameter.name?, parameter.declaration);
    let start = name.bytes().start - declaration.bytes().start;
    let (before, after) = (&declaration.text()[..start], &declaration.text()[start + name.text().len()..]);
    let (name, value) = (name.text(), format!("mg_argument({place})"));
    let filled = match parameter.levels[..] {
        [] if before.contains("char") => format!("mg_letter({value})"),
        [] => format!("mg_number({value})"),
        [_] => format!("mg_array({value}, sizeof *{name})"),
        [_, Level::Pointer] => format!("mg_array_of_pointers({value}, sizeof **{name})"),
        [_, Level::Array] => format!("mg_array_of_arrays({value}, sizeof *{name}, sizeof **{name})"),
        _ => return None,
    };
    // The comma turns an array's type into a pointer's, as a parameter list does.
    Some(format!(
        "        typedef {before} mg_type_{place} {after};\n        \
         __typeof__(((void)0, *(mg_type_{place} *)0)) {name} = {filled};\n"
    ))
}
