//! A data structure against its model.

use super::{Comparison, Difference, IntoStrategy, Subject};
use std::fmt::Debug;

/// Compares a data structure with a naive model of it, on lists of operations.
///
/// Both start as their `Default`. Each function applies one operation and returns what it saw. The
/// structure stops at the first step that differs, and the report shows that step.
///
/// ```
/// use gridproof_engine::{auto, compare_steps};
/// use std::collections::BTreeSet;
///
/// #[derive(Debug, serde::Serialize, serde::Deserialize)]
/// enum Op {
///     Insert(u8),
///     Remove(u8),
/// }
///
/// compare_steps(
///     auto::<Vec<Op>>(),
///     |model: &mut BTreeSet<u8>, op| match op {
///         Op::Insert(n) => model.insert(n % 64),
///         Op::Remove(n) => model.remove(&(n % 64)),
///     },
///     |bits: &mut u64, op| {
///         let before = *bits;
///         match op {
///             Op::Insert(n) => *bits |= 1 << (n % 64),
///             Op::Remove(n) => *bits &= !(1 << (n % 64)),
///         }
///         *bits != before
///     },
/// )
/// .assert_agree();
/// ```
#[track_caller]
pub fn compare_steps<Op, Model, Structure, A, Marker>(
    operations: impl IntoStrategy<Marker, Value = Vec<Op>>,
    reference: impl Fn(&mut Model, &Op) -> A + Send + Sync + 'static,
    fast: impl Fn(&mut Structure, &Op) -> A + Send + Sync + 'static,
) -> Comparison<Vec<Op>, Vec<A>>
where
    Op: Debug + 'static,
    Model: Default,
    Structure: Default,
    A: PartialEq + Debug + 'static,
{
    let run_model = move |operations: &Vec<Op>| {
        let mut model = Model::default();
        operations.iter().map(|operation| reference(&mut model, operation)).collect()
    };
    let run_structure = move |operations: &Vec<Op>, expected: &Vec<A>| {
        let mut structure = Structure::default();
        let mut answers = Vec::with_capacity(operations.len());
        for (operation, expected) in operations.iter().zip(expected) {
            answers.push(fast(&mut structure, operation));
            if answers.last() != Some(expected) {
                break;
            }
        }
        answers
    };
    let show = |operations: &Vec<Op>, expected: &Vec<A>, got: &Vec<A>| {
        let Some(step) = expected.iter().zip(got).position(|(expected, got)| expected != got)
        else {
            return Difference::whole(operations, expected, got);
        };
        let number = step + 1;
        let count = operations.len();
        let operation = &operations[step];
        Difference {
            remark: Some(format!(
                "Those are the answers to step {number} of {count}: {operation:?}"
            )),
            ..Difference::whole(operations, &expected[step], &got[step])
        }
    };
    Comparison::new(Subject::new(
        operations,
        run_model,
        run_structure,
        |_, expected, got| expected == got,
        show,
    ))
}
