//! The SAT solver, behind the two questions that a proof asks of it.

use super::{Bit, Cell, Evaluator, Plane, bit::Node};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, Var, lbool};
use rustc_hash::FxHashMap;

/// A prover that has learnt this many clauses gives up, and its test fails. The limit counts work,
/// so that a slow machine decides as a quick one does.
const MOST_LEARNT: u64 = 5_000_000;

#[derive(Default)]
struct Budget {
    learnt: u64,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.learnt += u64::from(kind == ClauseKind::Learnt);
    }

    fn stop(&self) -> bool {
        self.learnt > MOST_LEARNT
    }
}

pub struct Prover {
    solver: Solver<Budget>,
    assumption: Bit,
    /// By the number of a node. A node is encoded when a question first needs it.
    variables: FxHashMap<usize, Var>,
    inputs: Vec<Bit>,
}

/// Inputs that the solver found.
pub struct Model(Evaluator);

impl Prover {
    /// Panics if the assumption cannot be met, since every claim would then hold.
    pub fn assuming(assumption: Bit) -> Self {
        let mut prover = Self {
            solver: Solver::new(Default::default(), Budget::default()),
            assumption,
            variables: FxHashMap::default(),
            inputs: Vec::new(),
        };
        let literal = prover.encode(assumption);
        prover.add(&[literal]);
        assert!(prover.find(Bit::TRUE).is_some(), "the assumption cannot be met");
        prover
    }

    /// Proves the claims in turn, each with the help of those before, or gives inputs that break one.
    pub fn prove(&mut self, claims: impl IntoIterator<Item = Bit>) -> Result<(), Model> {
        let mut proved = 0;
        for claim in claims {
            if let Some(model) = self.find(!claim) {
                return Err(model);
            }
            let literal = self.encode(claim);
            self.add(&[literal]);
            proved += 1;
        }
        assert!(proved > 0, "there was no claim");
        Ok(())
    }

    /// Inputs that meet the assumption and the goal, if there are any.
    pub fn find(&mut self, goal: Bit) -> Option<Model> {
        let literal = self.encode(goal);
        let answer = self.solver.solve_limited(&[literal]);
        if answer == lbool::FALSE {
            return None;
        }
        assert!(answer == lbool::TRUE, "the solver gave up: nothing is proved");
        let mut values = Evaluator::default();
        for &input in &self.inputs {
            if self.solver.value_var(self.variables[&input.number()]) == lbool::TRUE {
                values.set(input, 0);
            }
        }
        values.run();
        assert!(
            values.get(self.assumption, 0) && values.get(goal, 0),
            "the solver's model is false"
        );
        Some(Model(values))
    }

    /// Tseitin's encoding: a variable for each node, and three clauses for each gate.
    fn encode(&mut self, bit: Bit) -> Lit {
        // Depth first, on a stack of our own: a chain of gates can be thousands long.
        let mut stack = vec![bit];
        while let Some(&top) = stack.last() {
            if self.literal(top).is_some() {
                stack.pop();
                continue;
            }
            match top.node() {
                Node::False => {
                    let node = self.new_variable(top);
                    self.add(&[!node]);
                }
                Node::Input(name, index) => {
                    self.new_variable(top);
                    self.inputs.push(Bit::input(name, index));
                }
                Node::And(a, b) => {
                    let (Some(a), Some(b)) = (self.literal(a), self.literal(b)) else {
                        stack.extend([a, b]);
                        continue;
                    };
                    let gate = self.new_variable(top);
                    self.add(&[!gate, a]);
                    self.add(&[!gate, b]);
                    self.add(&[gate, !a, !b]);
                }
            }
        }
        self.literal(bit).unwrap()
    }

    fn literal(&self, bit: Bit) -> Option<Lit> {
        Some(Lit::new(*self.variables.get(&bit.number())?, !bit.is_negated()))
    }

    /// The literal of the bit's node, not negated.
    fn new_variable(&mut self, bit: Bit) -> Lit {
        let variable = self.solver.new_var_default();
        self.variables.insert(bit.number(), variable);
        Lit::new(variable, true)
    }

    fn add(&mut self, clause: &[Lit]) {
        let is_consistent = self.solver.add_clause_reuse(&mut clause.to_vec());
        assert!(is_consistent, "the assumption cannot be met");
    }
}

impl Model {
    /// The formula must be older than the model.
    pub fn holds(&self, bit: Bit) -> bool {
        self.0.get(bit, 0)
    }

    pub fn cells(&self, plane: &Plane) -> Vec<Cell> {
        plane.get(&self.0, 0)
    }
}
