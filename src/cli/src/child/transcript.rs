//! Keeps the start and the end of an output of any length.

use std::collections::VecDeque;

const HEAD_BYTES: usize = 256 * 1024;
const TAIL_BYTES: usize = 768 * 1024;

#[derive(Default)]
pub struct Transcript {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    left_out: u64,
}

impl Transcript {
    pub fn push(&mut self, bytes: &[u8]) {
        let (for_head, for_tail) = bytes.split_at(bytes.len().min(HEAD_BYTES - self.head.len()));
        self.head.extend_from_slice(for_head);
        self.tail.extend(for_tail);
        let excess = self.tail.len().saturating_sub(TAIL_BYTES);
        self.tail.drain(..excess);
        self.left_out += excess as u64;
    }

    pub fn text(&mut self) -> String {
        let gap = match self.left_out {
            0 => String::new(),
            count => format!("\n[{count} bytes left out]\n"),
        };
        String::from_utf8_lossy(&[&self.head, gap.as_bytes(), self.tail.make_contiguous()].concat()).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_output_keeps_its_start_and_its_end() {
        let mut transcript = Transcript::default();
        transcript.push(b"first");
        (0..64).for_each(|_| transcript.push(&[b'.'; 64 * 1024]));
        transcript.push(b"last\xff");
        let text = transcript.text();
        assert!(text.starts_with("first.") && text.ends_with(".last\u{fffd}"));
        assert!(text.contains("[3145738 bytes left out]"));
        assert!(text.len() < HEAD_BYTES + TAIL_BYTES + 100);
    }
}
