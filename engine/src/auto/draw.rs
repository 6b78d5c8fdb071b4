//! Drawing the shape of a case: the lengths of its lists, their runs and copies, and its variants.
//!
//! Each part has some *room*, which bounds its length. A list shares its room among its elements, and
//! a type inside itself gets half, so nested and recursive values stay about as large as flat ones.

use super::{
    build::Source,
    scalars::Scalars,
    tape::{Group, Scalar, Token, TypeName, end_of},
};
use crate::rng::{WyRand, scramble};
use std::ops::Range;

/// A case's room is one of these, each for its share of the cases in percent. Most bugs show on a short
/// case, and the rest on one that passes a block, a node or a buffer. `max_len` caps them all.
const ROOMS: [(usize, usize); 6] =
    [(4, 22), (10, 25), (20, 20), (70, 20), (300, 10), (usize::MAX, 3)];

/// A plain case is what proptest's `any` would make: uniform values, in lists of up to this length.
const PLAIN_ROOM: usize = 100;
const PLAIN_PERCENT: usize = 12;

/// An element of a long list may still hold a list of this length.
const LEAST_ELEMENT_ROOM: usize = 8;

/// Once the tape has this many tokens for each unit of `max_len`, the rest of the case gets no room.
const TOKENS_PER_MAX_LEN: usize = 32;

pub(super) struct Draw {
    rng: WyRand,
    scalars: Scalars,
    is_plain: bool,
    room: usize,
    most_tokens: usize,
    max_len: usize,
    /// Decides the weight of every variant.
    salt: u64,
    /// The chance that a list is made after the last one of its type, in percent.
    imitation: usize,
    /// The chance that a list may have runs, in percent.
    runs: usize,
    tape: Vec<Token>,
    frames: Vec<Frame>,
    /// For each type of list, the last one that was finished.
    last_lists: Vec<FinishedList>,
    /// The variants that were seen to hold their own enum.
    recursive: Vec<Token>,
    /// The tokens that are still to be copied, for an element that repeats an earlier one.
    copy: Range<usize>,
    /// What is added to each integer and character that is copied.
    step: u128,
}

/// A group that is open.
struct Frame {
    /// Where its first token is.
    start: usize,
    /// The room of each of its parts.
    room: usize,
    list: Option<List>,
}

struct List {
    length: usize,
    drawn: usize,
    /// Where the element that was drawn last begins.
    previous: usize,
    pattern: Pattern,
}

enum Pattern {
    Independent,
    /// An element is mostly the one before it, plus `step`.
    Runs {
        percent: usize,
        step: u128,
    },
    /// The elements are those of an earlier list, from `next` on, with about `edits` changes.
    Imitation {
        next: usize,
        edits: usize,
    },
}

#[derive(Clone, Copy)]
struct FinishedList {
    name: TypeName,
    start: usize,
    length: usize,
}

impl Draw {
    pub(super) fn new(mut rng: WyRand, max_len: usize) -> Self {
        let is_plain = rng.percent(PLAIN_PERCENT);
        let room = if is_plain {
            PLAIN_ROOM
        } else {
            ROOMS[rng.weighted(ROOMS.iter().map(|room| room.1))].0
        };
        Self {
            scalars: if is_plain { Scalars::uniform() } else { Scalars::new(&mut rng) },
            is_plain,
            room: room.min(max_len.max(LEAST_ELEMENT_ROOM)),
            most_tokens: max_len.max(PLAIN_ROOM).saturating_mul(TOKENS_PER_MAX_LEN),
            max_len,
            salt: rng.word(),
            imitation: if is_plain { 0 } else { rng.pick(&[0, 0, 30, 100]) },
            runs: if is_plain { 0 } else { rng.pick(&[0, 0, 50, 100]) },
            rng,
            tape: Vec::new(),
            frames: Vec::new(),
            last_lists: Vec::new(),
            recursive: Vec::new(),
            copy: 0..0,
            step: 0,
        }
    }

    pub(super) fn into_tape(self) -> Vec<Token> {
        self.tape
    }

    #[inline]
    fn next_copied(&mut self) -> Option<Token> {
        self.copy.next().map(|position| self.tape[position])
    }

    /// The room of a list or an enum that opens now. If its type is open already, the variants since
    /// then are noted as recursive.
    fn room_for(&mut self, name: TypeName) -> usize {
        let mut room = self.frames.last().map_or(self.room, |frame| frame.room);
        let is_same_type = |frame: &Frame| matches!(self.tape[frame.start], Token::Open(group, open) if group != Group::Tuple && open == name);
        if let Some(outer) = self.frames.iter().rposition(is_same_type) {
            room /= 2;
            for frame in &self.frames[outer..] {
                if !self.recursive.contains(&self.tape[frame.start]) {
                    self.recursive.push(self.tape[frame.start]);
                }
            }
        }
        if self.tape.len() > self.most_tokens { 0 } else { room }
    }

    fn open(&mut self, group: Group, name: TypeName, room: usize, list: Option<List>) {
        self.frames.push(Frame { start: self.tape.len(), room, list });
        self.tape.push(Token::Open(group, name));
    }

    fn length(&mut self, room: usize) -> usize {
        if self.is_plain || room < 2 || self.rng.percent(65) {
            return self.rng.below(room + 1);
        }
        // One of the three greatest powers of two, or next to it.
        let power = 1 << (room.ilog2() as usize).saturating_sub(self.rng.below(3));
        (power - 1 + self.rng.below(3)).min(room)
    }

    fn list(&mut self, name: TypeName, room: usize) -> List {
        let earlier = self.last_lists.iter().find(|list| list.name == name).copied();
        let (length, pattern) = match earlier {
            Some(earlier) if room > 0 && self.rng.percent(self.imitation) => {
                let length =
                    earlier.length.saturating_add_signed(self.rng.pick(&[0, 0, 0, 0, 1, -1]));
                let edits = self.rng.pick(&[0, 1, 1, 2, 4, length]);
                (length, Pattern::Imitation { next: earlier.start + 1, edits })
            }
            _ if self.rng.percent(self.runs) => {
                let percent = self.rng.pick(&[50, 80, 95, 99]);
                let step = self.rng.pick(&[0, 0, 0, 1, 1, -1, 2_i128]) as u128;
                (self.length(room), Pattern::Runs { percent, step })
            }
            _ => (self.length(room), Pattern::Independent),
        };
        List { length: length.min(self.max_len), drawn: 0, previous: 0, pattern }
    }

    /// Some weights are 0, so that a list of operations may, say, only ever grow its subject.
    fn variant(&mut self, name: TypeName, count: u32, room: usize) -> u32 {
        let weight = |index: u32| {
            let token = Token::Open(Group::Variant { index, count }, name);
            if room == 0 {
                return usize::from(!self.recursive.contains(&token));
            }
            if self.is_plain {
                return 1;
            }
            let key = self.salt ^ (name.len() as u64) << 32 ^ u64::from(index);
            [0, 1, 4, 16][scramble(key) as usize % 4]
        };
        self.rng.weighted((0..count).map(weight)) as u32
    }
}

impl Source for Draw {
    #[inline]
    fn scalar(&mut self, scalar: Scalar) -> u128 {
        let value = match (self.next_copied(), scalar) {
            (Some(Token::Scalar(_, value)), Scalar::Bool) => value,
            (Some(Token::Scalar(_, value)), _) => value.wrapping_add(self.step),
            _ => self.scalars.draw(scalar, &mut self.rng),
        };
        let value = scalar.wrap(value);
        self.tape.push(Token::Scalar(scalar, value));
        value
    }

    fn open_tuple(&mut self, name: TypeName) {
        self.next_copied();
        let room = self.frames.last().map_or(self.room, |frame| frame.room);
        self.open(Group::Tuple, name, room, None);
    }

    fn open_list(&mut self, name: TypeName) {
        if self.next_copied().is_some() {
            return self.open(Group::List, name, 0, None);
        }
        let room = self.room_for(name);
        let list = self.list(name, room);
        self.scalars.note_length(list.length, &mut self.rng);
        let element_room = (room / list.length.max(1)).max(room.min(LEAST_ELEMENT_ROOM));
        // Growing the tape copies it, so it gets the space for a few lists at once.
        self.tape.reserve(self.room.saturating_mul(3).saturating_sub(self.tape.len()));
        self.open(Group::List, name, element_room, Some(list));
    }

    #[inline]
    fn has_element(&mut self) -> bool {
        if !self.copy.is_empty() {
            return self.tape[self.copy.start] != Token::Close;
        }
        let Some(Frame { list: Some(list), .. }) = self.frames.last_mut() else { return false };
        if list.drawn == list.length || self.tape.len() > self.most_tokens {
            return false;
        }
        match &mut list.pattern {
            Pattern::Runs { percent, step } if list.drawn > 0 && self.rng.percent(*percent) => {
                self.copy = list.previous..self.tape.len();
                self.step = *step;
            }
            Pattern::Imitation { next, edits } if self.tape[*next] != Token::Close => {
                let element = *next..end_of(&self.tape, *next);
                let is_edit = self.rng.below(list.length) < *edits;
                // An edit puts a new element in this one's place, or in front of it.
                if !is_edit || self.rng.percent(60) {
                    *next = element.end;
                }
                if !is_edit {
                    self.copy = element;
                    self.step = 0;
                }
            }
            _ => {}
        }
        list.drawn += 1;
        list.previous = self.tape.len();
        true
    }

    fn likely_length(&self) -> Option<usize> {
        let list = self.frames.last()?.list.as_ref()?;
        Some(list.length - list.drawn)
    }

    fn open_variant(&mut self, name: TypeName, count: u32) -> u32 {
        let room = self.room_for(name);
        let index = match self.next_copied() {
            Some(Token::Open(Group::Variant { index, .. }, _)) => index.min(count - 1),
            _ => self.variant(name, count, room),
        };
        self.open(Group::Variant { index, count }, name, room, None);
        index
    }

    fn close(&mut self) {
        self.next_copied();
        self.tape.push(Token::Close);
        if let Some(Frame { start, list: Some(list), .. }) = self.frames.pop()
            && let Token::Open(_, name) = self.tape[start]
        {
            self.last_lists.retain(|list| list.name != name);
            self.last_lists.push(FinishedList { name, start, length: list.drawn });
        }
    }
}
