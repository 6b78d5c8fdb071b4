//! Builds a solution or a reference as the spec asks: as a function to call, or as a whole program.

use std::sync::Arc;

use gridproof_driver::call_to_write;

use super::Setup;
use crate::{
    BuildOptions, Error, Target,
    program::{Program, source_of},
    run::Judge,
};

/// Builds one of the problem's programs, in any role. A helper, such as a generator or a checker,
/// is always a whole program.
pub(crate) fn build_program(
    target: &Target,
    judge: &Judge,
    options: &BuildOptions,
    setup: &Setup,
) -> Result<Arc<Program>, Error> {
    let stop = &setup.interrupt;
    if judge.role.is_helper() {
        return Program::build(target, judge, options, stop);
    }
    if let Some(interface) = &setup.interface {
        let advice = |error: &gridproof_driver::Error| match &error.spec_lines {
            Some(lines) => {
                format!(". For this source, the spec would have:\n{}", indented_spec(lines))
            }
            None => String::new(),
        };
        return Program::build_function(target, interface, advice, judge, options, stop);
    }
    if let Some((path, source)) = source_of(target)?
        && let Some(lines) = call_to_write(path, &source)
    {
        return Err(Error::Build(format!(
            "{}: it is a function for the judge to call, and has no `main` that reads the input. \
             To call it, write this in input.spec, in place of the input's lines:\n{}",
            path.display(),
            indented_spec(&lines)
        )));
    }
    Program::build(target, judge, options, stop)
}

/// Indents the lines of a suggested spec for a message. If they declare no list, it adds how to
/// declare one, since a signature without types does not show its lists.
fn indented_spec(lines: &str) -> String {
    let reminder =
        if lines.contains('[') { "" } else { "\nAn argument that is a list needs a size: `a[n]`." };
    format!("    {}{reminder}", lines.replace('\n', "\n    "))
}
