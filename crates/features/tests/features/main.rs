//! Random feature models and formulas against brute force.

mod encoding;
mod generate;
mod products;
mod reasons;
