//! Packed files that tapes and `dd` have filled up with zeros.

use std::io::{self, BufRead, Read};

/// Unpacks one member of a file after the other, and skips the zeros that follow each.
pub(crate) struct Members<Packed, Decoder> {
    /// `None` after the last.
    current: Option<Decoder>,
    open: fn(Packed) -> Decoder,
    close: fn(Decoder) -> Packed,
}

impl<Packed, Decoder> Members<Packed, Decoder> {
    pub(crate) fn new(
        packed: Packed,
        open: fn(Packed) -> Decoder,
        close: fn(Decoder) -> Packed,
    ) -> Self {
        Self { current: Some(open(packed)), open, close }
    }
}

impl<Packed: BufRead, Decoder: Read> Read for Members<Packed, Decoder> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.current {
            let length = decoder.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if let Some(mut packed) = self.current.take().map(self.close)
                && skip_zeros(&mut packed)?
            {
                self.current = Some((self.open)(packed));
            }
        }
        Ok(0)
    }
}

/// Whether anything comes after them.
fn skip_zeros(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = packed.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => packed.consume(zeros),
        }
    }
}
