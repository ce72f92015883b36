//! The Node binding. It converts values and catches panics; the core decides.
