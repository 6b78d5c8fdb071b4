//! How large an input is in each of the ways that can make a program slow.

/// The most scales that a frontier keeps. Past that it forgets the oldest, whose cost must then be
/// measured again.
const MOST_KEPT: usize = 256;

/// How large an input is. Scales are only partly ordered, and two of different kinds are not
/// comparable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scale {
    /// It is not known, as for a sample.
    #[default]
    Unknown,
    /// All that is known of a generator's input is its length.
    Bytes(u64),
    /// The magnitude of each variable that a spec names, or of each measure of a board. The `sizes`
    /// say how long something is, and the `values` are all the others.
    Names { sizes: Vec<u64>, values: Vec<u64> },
}

impl Scale {
    /// Whether this scale is at least as large as `other` in every variable.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bytes(own), Self::Bytes(other)) => own >= other,
            (
                Self::Names { sizes, values },
                Self::Names { sizes: others, values: other_values },
            ) => {
                sizes.iter().zip(others).all(|(own, other)| own >= other)
                    && values.iter().zip(other_values).all(|(own, other)| own >= other)
            }
            _ => false,
        }
    }

    /// Whether none of its sizes is more than four times that of `other`, whatever its values are.
    fn is_near(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Names { sizes, .. }, Self::Names { sizes: others, .. }) => {
                sizes.iter().zip(others).all(|(own, other)| own / 4 <= *other)
            }
            _ => false,
        }
    }
}

/// The Pareto frontier of a set of scales: either its largest members, or its smallest.
#[derive(Default)]
pub(super) struct Frontier(Vec<Scale>);

impl Frontier {
    pub fn has_one_above(&self, scale: &Scale) -> bool {
        self.0.iter().any(|member| member.covers(scale))
    }

    pub fn has_one_below(&self, scale: &Scale) -> bool {
        self.0.iter().any(|member| scale.covers(member))
    }

    pub fn has_one_near(&self, scale: &Scale) -> bool {
        self.0.iter().any(|member| scale.is_near(member))
    }

    pub fn remove_those_above(&mut self, scale: &Scale) {
        self.0.retain(|member| !member.covers(scale));
    }

    pub fn remove_those_below(&mut self, scale: &Scale) {
        self.0.retain(|member| !scale.covers(member));
    }

    /// Adds to a frontier of the largest scales.
    pub fn raise(&mut self, scale: &Scale) {
        if !self.has_one_above(scale) {
            self.remove_those_below(scale);
            self.push(scale);
        }
    }

    /// Adds to a frontier of the smallest scales.
    pub fn lower(&mut self, scale: &Scale) {
        if !self.has_one_below(scale) {
            self.remove_those_above(scale);
            self.push(scale);
        }
    }

    fn push(&mut self, scale: &Scale) {
        if *scale == Scale::Unknown {
            return;
        }
        if self.0.len() == MOST_KEPT {
            self.0.remove(0);
        }
        self.0.push(scale.clone());
    }
}
