//! Pairs each call of the interface with the source's function, or says why it does not fit.

use gridproof_spec::{Call, Interface, Nodes};

use crate::{
    Error,
    code::{Code, words},
    language::Language,
    outline::{Class, Function, Outline},
    suggest,
    value_type::ValueType,
};

/// The calls that a driver makes, each with the source's function that takes it.
pub enum CallPlan<'a> {
    Function(Callee<'a>),
    Class { constructor: Callee<'a>, methods: Vec<Callee<'a>> },
}

/// A line of the spec, and the function that it calls.
pub struct Callee<'a> {
    pub call: &'a Call,
    pub function: Function,
}

impl<'a> CallPlan<'a> {
    pub fn new(interface: &'a Interface, outline: &Outline, code: &Code) -> Result<Self, Error> {
        match interface {
            Interface::Function(call) => {
                let mut named: Vec<&Function> = callable(outline, call).collect();
                // The judge's class comes first. In a script, a later definition replaces others.
                if !code.language.is_compiled() {
                    named.reverse();
                }
                named.sort_by_key(|function| {
                    (function.owner() != Some("Solution"), function.owners.len())
                });
                let callee = choose(call, &named, code)?;
                callee.map(Self::Function).ok_or_else(|| missing(call, "function", outline, code))
            }
            Interface::Class { constructor, methods } => {
                if !outline.defines(&constructor.name) {
                    return Err(missing(constructor, "class", outline, code));
                }
                let member = |call| member(call, &constructor.name, outline, code);
                let methods = methods.iter().map(member).collect::<Result<_, _>>()?;
                Ok(Self::Class { constructor: member(constructor)?, methods })
            }
        }
    }

    /// Refuses a script whose signature has LeetCode's `Node`, a class that differs from problem to
    /// problem. It would be handed a `TreeNode` and crash. In other languages the build fails.
    pub fn check_nodes(&self, outline: &Outline, code: &Code) -> Result<(), Error> {
        if code.language.is_compiled() {
            return Ok(());
        }
        for Callee { function, .. } in self.callees() {
            let parameters = function.parameters.iter().map(|parameter| &parameter.type_name);
            let mut names = parameters.chain([&function.returns]).flat_map(|text| words(text));
            let is_judges =
                |name: &&str| matches!(*name, "Node" | "_Node") && !outline.defines(name);
            if let Some(class) = names.find(is_judges) {
                let cause = format!(
                    "`{}` uses the judge's `{class}`, and only `TreeNode` and `ListNode` can be \
                     passed or returned",
                    function.name
                );
                return Err(Error { cause, spec_lines: None });
            }
        }
        Ok(())
    }

    pub fn callees(&self) -> Vec<&Callee<'a>> {
        match self {
            Self::Function(callee) => vec![callee],
            Self::Class { constructor, methods } => {
                [constructor].into_iter().chain(methods).collect()
            }
        }
    }

    /// Whether some argument is made of these nodes.
    pub fn passes(&self, nodes: Nodes) -> bool {
        let mut arguments = self.callees().into_iter().flat_map(|callee| &callee.call.arguments);
        arguments.any(|argument| argument.nodes == Some(nodes))
    }

    /// Whether the source gets LeetCode's implicit imports. Programmers, which calls `solution`,
    /// has none, so there a source may use the library's names for things of its own.
    pub fn is_for_leetcode(&self) -> bool {
        !matches!(self, Self::Function(callee) if callee.call.name == "solution")
    }
}

/// Whether the source has something of the name that the interface calls.
pub fn is_defined(interface: &Interface, outline: &Outline) -> bool {
    match interface {
        Interface::Function(call) => callable(outline, call).next().is_some(),
        Interface::Class { constructor, .. } => outline.defines(&constructor.name),
    }
}

/// The functions that have the call's name. One with no parameters is left out if the call has
/// arguments: such a `solution()` is a whole program's helper, which reads the input itself.
fn callable<'a>(outline: &'a Outline, call: &Call) -> impl Iterator<Item = &'a Function> {
    outline.functions.iter().filter(|function| {
        function.name == call.name && (!function.parameters.is_empty() || call.arguments.is_empty())
    })
}

/// The constructor or the method of `class` that `call` names.
fn member<'a>(
    call: &'a Call,
    class: &str,
    outline: &Outline,
    code: &Code,
) -> Result<Callee<'a>, Error> {
    let is_named =
        |function: &&Function| function.name == call.name && function.owner() == Some(class);
    let named: Vec<&Function> = outline.functions.iter().filter(is_named).collect();
    if let Some(callee) = choose(call, &named, code)? {
        return Ok(callee);
    }
    // A script may inherit a method, or assign it while it runs.
    let is_default_constructor = call.name == class && call.arguments.is_empty();
    let may_exist = !code.language.is_compiled() && code.words().contains(call.name.as_str());
    if is_default_constructor || may_exist {
        let owners = vec![Class { name: class.into(), ..Class::default() }];
        let function = Function { name: call.name.clone(), owners, ..Function::default() };
        return Ok(Callee { call, function });
    }
    let kind = if call.name == class { "constructor" } else { "method" };
    Err(missing(call, kind, outline, code))
}

/// The first overload that fits. If there are some and none fits, the error is the first one's.
fn choose<'a>(
    call: &'a Call,
    overloads: &[&Function],
    code: &Code,
) -> Result<Option<Callee<'a>>, Error> {
    let Some(first) = overloads.first() else { return Ok(None) };
    let fits = |function: &&&Function| mismatch(call, function, code.language).is_none();
    if let Some(&function) = overloads.iter().find(fits) {
        return Ok(Some(Callee { call, function: function.clone() }));
    }
    let cause = mismatch(call, first, code.language).unwrap_or_default();
    Err(Error {
        cause: format!("`{}` does not fit its call: {cause}", call.name),
        spec_lines: Some(suggest::call_line(first)),
    })
}

/// Why `function` cannot take the arguments of `call`, if it cannot.
fn mismatch(call: &Call, function: &Function, language: Language) -> Option<String> {
    // C and Rust have one signature, which their compilers check. C's also takes the grid's sides.
    if matches!(language, Language::C | Language::Rust) {
        return None;
    }
    let parameters = &function.parameters;
    let passed = call.arguments.len();
    let needed = parameters.iter().filter(|parameter| !parameter.is_optional).count();
    let takes_any = parameters.iter().any(|parameter| parameter.is_rest);
    if passed < needed || passed > parameters.len() && !takes_any {
        let noun = if needed == 1 { "argument" } else { "arguments" };
        return Some(format!("it takes {needed} {noun}, and is passed {passed}"));
    }
    call.arguments.iter().zip(parameters).find_map(|(argument, parameter)| {
        let passed = ValueType::of_argument(argument)?;
        if ValueType::of_type(&parameter.type_name)?.takes(passed) {
            return None;
        }
        Some(format!(
            "its `{}` is `{}`, and the argument `{}` is {}",
            parameter.name,
            parameter.type_name,
            argument.name,
            passed.in_words()
        ))
    })
}

fn missing(call: &Call, kind: &str, outline: &Outline, code: &Code) -> Error {
    let names: Vec<&str> = call.arguments.iter().map(|argument| argument.name.as_str()).collect();
    let mut message =
        format!("it has no {kind} `{}({})` for the judge to call", call.name, names.join(", "));
    if outline.is_only_functions(code) {
        message += ", and no `main` program that reads standard input";
    }
    Error { cause: message, spec_lines: suggest::spec_lines(outline) }
}
