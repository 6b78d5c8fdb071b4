//! A board's rows and columns.

use std::{fmt, str::FromStr};

/// Rows by columns, written `RxC`. A `marbles` size includes the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
}

impl Size {
    /// Rows by columns.
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides = text.split_once(['x', 'X', '×']);
        let size =
            sides.and_then(|(rows, cols)| Some(Self::new(rows.parse().ok()?, cols.parse().ok()?)));
        size.ok_or_else(|| "expected rows and columns, such as 4x5".into())
    }
}

/// A size as reports count it. Up to 20 by 20 it is exact. Beyond, each side is the range of one
/// 64-bit word (`2-64x65-128`), and the longest legal side, 1000, stands alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SizeClass([(u16, u16); 2]);

impl From<Size> for SizeClass {
    fn from(Size { rows, cols }: Size) -> Self {
        let exact = rows <= 20 && cols <= 20;
        Self([rows, cols].map(|side| match side.min(1000) as u16 {
            side if exact || side == 1000 => (side, side),
            side => {
                ((side.saturating_sub(1) / 64 * 64 + 1).max(2), side.next_multiple_of(64).min(999))
            }
        }))
    }
}

impl fmt::Display for SizeClass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [rows, cols] =
            self.0.map(
                |(least, most)| {
                    if least == most { least.to_string() } else { format!("{least}-{most}") }
                },
            );
        write!(f, "{rows}x{cols}")
    }
}
