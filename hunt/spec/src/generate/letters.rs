//! Rewrites a string that has been drawn, so that it meets the rules on its characters.

use super::{Builder, Built};
use crate::{
    model::{Kind, Lookup, Node, Part, Range, Sweep, VarId, last_passing},
    row::{Row, swept_range},
    table::Table,
};

/// How often a counted character occurs in a string, and how often it should.
struct LetterQuota {
    letter: char,
    now: usize,
    target: usize,
}

impl Builder<'_> {
    /// Changes `text` so that each character that a `count` names occurs an allowed number of
    /// times.
    pub(super) fn with_counted_letters(&mut self, var: VarId, text: String) -> Built<String> {
        let mut quotas = self.letter_quotas(var, &text)?;
        if quotas.iter().all(|quota| quota.now == quota.target) {
            return Ok(text);
        }
        let mut free = self.model.vars[var].pattern.as_ref().map_or(Vec::new(), |it| it.letters());
        free.retain(|&letter| quotas.iter().all(|quota| quota.letter != letter));
        let mut letters: Vec<char> = text.chars().collect();
        let mut positions: Vec<usize> = (0..letters.len()).collect();
        self.random.shuffle(&mut positions);
        for at in positions {
            let own = quotas.iter().position(|quota| quota.letter == letters[at]);
            if own.is_some_and(|own| quotas[own].now <= quotas[own].target) {
                continue;
            }
            if let Some(lacking) = quotas.iter_mut().find(|quota| quota.now < quota.target) {
                lacking.now += 1;
                letters[at] = lacking.letter;
            } else if own.is_some() && !free.is_empty() {
                letters[at] = self.random.pick(&free);
            } else {
                continue;
            }
            if let Some(own) = own {
                quotas[own].now -= 1;
            }
        }
        Ok(String::from_iter(letters))
    }

    /// Picks a target for each counted character: the allowed number that is nearest to its count
    /// in `text`.
    fn letter_quotas(&mut self, var: VarId, text: &str) -> Built<Vec<LetterQuota>> {
        let model = self.model;
        let mark = self.solver.mark();
        let mut quotas = Vec::new();
        for &count in &model.lists[model.vars[var].list].derived {
            let Kind::Letters { of, letter } = model.vars[count].kind else { continue };
            if of != var {
                continue;
            }
            let now = text.matches(letter).count();
            let range = self.solver.ranges[count];
            let target =
                self.assign_near(count, range.nearest(now as i128) as i64).or_else(|_| {
                    // Two counts that must be equal leave one value, far from both ends of the
                    // range.
                    let greatest = last_passing(range.lo, range.hi, |least| {
                        self.solver.suppose(count, Range::at_least(least), |_| ()).is_some()
                    });
                    self.assign_near(count, greatest as i64)
                })?;
            quotas.push(LetterQuota { letter, now, target: target as usize });
        }
        self.solver.undo(mark);
        Ok(quotas)
    }

    /// A word for a string, if a `count` of words demands one or rules out some.
    pub(super) fn required_word(&mut self, var: VarId) -> Option<String> {
        let model = self.model;
        let mut barred = Vec::new();
        for &id in &model.lists[model.vars[var].list].derived {
            match (&model.vars[id].kind, self.solver.ranges[id].single()) {
                (Kind::IsWord { of, word }, Some(1)) if *of == var => return Some(word.clone()),
                (Kind::IsWord { of, word }, Some(0)) if *of == var => barred.push(word),
                _ => {}
            }
        }
        let mut words: Vec<String> = match &model.vars[var].pattern.as_ref()?.root {
            _ if barred.is_empty() => return None,
            Node::Class(letters) => letters.iter().map(char::to_string).collect(),
            Node::Either(words) => words.iter().map(Node::only_match).collect::<Option<_>>()?,
            _ => return None,
        };
        words.retain(|word| !barred.contains(&word));
        words.get(self.random.below(words.len())).cloned()
    }

    /// Repairs the string `var`, which has just been written into row `at`, for rules such as
    /// `S[i] != S[i+1]`. Wherever such a rule fails, the last character that it names is replaced.
    pub(super) fn repair_letters(
        &mut self,
        var: VarId,
        table: &mut Table,
        at: usize,
        outer: Option<&Row>,
    ) {
        let model = self.model;
        let own = &model.vars[var];
        let Ok(length) = self.values.get(var) else { return };
        for &derived in &model.lists[own.list].derived {
            let (Kind::Sweep(sweep), Some(pattern)) = (&model.vars[derived].kind, &own.pattern)
            else {
                continue;
            };
            let positions = match sweep.indices[..] {
                _ if !sweep.needs.contains(&var) => continue,
                [] => 0..=0,
                [index] => swept_range(model, index, &self.values),
                _ => continue,
            };
            let letters = pattern.letters();
            for position in positions {
                if let [index] = sweep.indices[..] {
                    self.values.set(index, position);
                }
                let mut first = None;
                for tried in 0..letters.len() {
                    let row = Row { list: own.list, table, at, outer };
                    if row.holds_here(model, sweep, &mut self.values) {
                        break;
                    }
                    let Some(last) = self.last_position(var, sweep) else { break };
                    let first = *first.get_or_insert_with(|| self.random.below(letters.len()));
                    let text = &mut table.columns[own.slot].texts[at];
                    set_letter(text, length, last, letters[(first + tried) % letters.len()]);
                }
            }
            sweep.forget(&mut self.values);
        }
    }

    /// The greatest position, from 0, at which a sweep now looks into the row's own `var`.
    fn last_position(&self, var: VarId, sweep: &Sweep) -> Option<usize> {
        let position = |&lookup: &VarId| match &self.model.vars[lookup].kind {
            Kind::Lookup(Lookup { of, path, part: Part::Letter(position), .. })
                if *of == var && path.is_empty() =>
            {
                position.count(&self.values)?.checked_sub(1)
            }
            _ => None,
        };
        sweep.lookups.iter().filter_map(position).max()
    }
}

/// `length` is the number of characters in `text`.
fn set_letter(text: &mut String, length: i128, position: usize, letter: char) {
    let is_ascii = text.len() as i128 == length;
    let found = if is_ascii {
        text.get(position..).and_then(|rest| rest.chars().next()).map(|old| (position, old))
    } else {
        text.char_indices().nth(position)
    };
    if let Some((start, old)) = found {
        text.replace_range(start..start + old.len_utf8(), letter.encode_utf8(&mut [0; 4]));
    }
}
