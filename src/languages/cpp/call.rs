//! Generates the `main` that calls a C++ function. The compiler works out the types, and `harness.hpp` fills them.

use crate::languages::c::signature::Declared;
use crate::runtime::Callee;

pub fn main(declared: &Declared, Callee { function, gives_back_arguments, .. }: &Callee) -> Option<String> {
    let (steps, count) = (declared.full_name(), declared.parameters.len());
    let (full_name, (name, scopes)) = (steps.join("::"), steps.split_last()?);
    let is_static = declared.result_type().split_whitespace().any(|word| word == "static");
    let callee = match function.owner.is_some() && !is_static {
        true => format!("mazegrade::held(new {}())->{name}", scopes.join("::")),
        false => full_name.clone(),
    };

    // Of the functions that share its name, these pick the one with this many parameters.
    let types: Vec<String> = (0..count).map(|place| format!("mg_P{place}")).collect();
    let (classes, types) = (types.iter().map(|name| format!(", class {name}")).collect::<String>(), types.join(", "));
    let picked = format!("mazegrade::parameters<{types}> *mg_parameters");
    let pickers = format!(
        "template <class mg_R{classes}> {picked}(mg_R (*)({types}));\n\
         template <class mg_R, class mg_C{classes}> {picked}(mg_R (mg_C::*)({types}));\n\
         template <class mg_R, class mg_C{classes}> {picked}(mg_R (mg_C::*)({types}) const);\n"
    );

    let has_no_default =
        declared.parameters.iter().filter(|parameter| parameter.declaration.field("default_value").is_none());
    let call_with = |given: usize| {
        let arguments: Vec<String> =
            (0..given).map(|place| format!("mazegrade::argument<mg_types, {place}>()")).collect();
        format!("        if (mg_count() == {given}) {callee}({}), mazegrade::result(); else\n", arguments.join(", "))
    };
    let calls: String = (has_no_default.count()..=count).map(call_with).collect();
    let give_back = |place| format!("if ({place} < mg_count()) mazegrade::give_back<mg_types, {place}>(); ");
    let giving_back = match gives_back_arguments {
        true => format!("mg_give_json(\"[\"); {}mg_end_arguments();", (0..count).map(give_back).collect::<String>()),
        false => String::new(),
    };
    Some(format!(
        "{pickers}signed main() {{\n    typedef decltype(mg_parameters(&{full_name})) mg_types;\n    \
         while (mg_next_call()) {{\n{calls}        mg_refuse();\n        mg_end_call();\n        {giving_back}\n    }}\n}}\n"
    ))
}
